from django.urls import path

from tournaments.clubs.views import home, night

app_name = "clubs"
urlpatterns = [
    path("clubs/<slug:slug>/", home.home, name="home"),
    path("manage/<slug:slug>/repeat/", night.night, {"is_repeat": True}, "repeat"),
    path("manage/<slug:slug>/entries/tick/", night.night, {"is_repeat": False}, "tick"),
]
