from django.urls import path

from tournaments.scorekeeping import views

app_name = "scorekeeping"
urlpatterns = [
    path("score/<slug:token>/", views.table, name="table"),
    path("score/<slug:token>/final/", views.final_score, name="final_score"),
    path("score/<slug:token>/<slug:name>/", views.step, name="step"),
    path("card/<int:tournament_id>/<int:table>/<slug:signature>/", views.card, name="card"),
]
