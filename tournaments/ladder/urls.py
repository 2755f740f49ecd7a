from django.urls import include, path

from tournaments.ladder import organiser_views, views

_club = [
    path("", views.ladder, name="club"),
    path("players/<uuid:public_id>/", views.player, name="player"),
    path("seasons/", organiser_views.seasons, name="seasons"),
    path("seasons/<int:pk>/", organiser_views.seasons, name="season"),
]

app_name = "ladder"
urlpatterns = [
    path("clubs/<slug:slug>/ladder/", include(_club)),
    path("t/<slug:slug>/seed-by-rating/", organiser_views.seed, name="seed"),
]
