from django.urls import include, path

from tournaments.series.views import final, importing, organising, showing

_series = [
    path("", showing.table, name="table"),
    path("rows/<slug:row>/", showing.row, name="row"),
    path("picture/", showing.picture, name="picture"),
    path("embed/", showing.embed, name="embed"),
    path("standings.csv", showing.export, {"extension": "csv"}, "csv"),
    path("standings.xlsx", showing.export, {"extension": "xlsx"}, "xlsx"),
    path("final/", final.final, name="final"),
    path("import/", importing.history, name="import"),
    path("settings/", organising.settings, name="settings"),
    path("rows/<slug:row>/adjust/", organising.adjust, name="adjust"),
]

app_name = "series"
urlpatterns = [
    path("clubs/<slug:slug>/series/", showing.index, name="index"),
    path("clubs/<slug:slug>/series/new/", organising.settings, name="new"),
    path("clubs/<slug:slug>/series/<slug:series>/", include(_series)),
]
