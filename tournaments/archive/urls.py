from django.urls import path

from tournaments.archive import services, views

app_name = "archive"
urlpatterns = [
    path("manage/<slug:slug>/archive.zip", views.tournament, {"save": services.tournament_site}, "site"),
    path("manage/<slug:slug>/archive.html", views.tournament, {"save": services.tournament_page}, "page"),
    path("clubs/<slug:slug>/archive.zip", views.club, name="club"),
]
