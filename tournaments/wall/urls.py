from django.urls import include, path

from tournaments.wall.views import files, handouts, lists, screens

_pages = [
    path("", screens.index, name="index"),
    path("projector/", screens.projector, name="projector"),
    path("picture/", screens.picture, name="picture"),
    path("pairings/", lists.pairings, name="pairings"),
    path("fixtures/", lists.fixtures, name="fixtures"),
    path("names/", lists.names, name="names"),
    path("standings/", lists.standings, name="standings"),
    path("cross-table/", lists.cross_table, name="cross_table"),
    path("bracket/", lists.bracket, name="bracket"),
    path("regulations/", lists.regulations, name="regulations"),
    path("prizes/", lists.prizes, name="prizes"),
    path("slips/", handouts.slips, name="slips"),
    path("table-cards/", handouts.table_cards, name="table_cards"),
    path("personal-cards/", handouts.personal_cards, name="personal_cards"),
    path("certificates/", handouts.certificates, name="certificates"),
    path("tournament.xlsx", files.workbook, name="workbook"),
    path("<slug:name>.<slug:extension>", files.export, name="export"),
]

app_name = "wall"
urlpatterns = [path("wall/<slug:slug>/", include(_pages))]
