from django.urls import include, path
from rest_framework.routers import SimpleRouter

from tournaments.api.views import pages
from tournaments.api.views.matches import Matches
from tournaments.api.views.standings import Standings
from tournaments.api.views.tournaments import Tournaments

_TOURNAMENT = "tournaments/<slug:slug>"

_router = SimpleRouter(use_regex_path=False)
_router.register("tournaments", Tournaments, "tournament")
_router.register(f"{_TOURNAMENT}/matches", Matches, "match")

_version_1 = [
    path(f"{_TOURNAMENT}/standings/", Standings.as_view({"get": "table"}), name="standings"),
    path(f"{_TOURNAMENT}/standings.csv", Standings.as_view({"get": "csv"}), name="standings-csv"),
    path(f"{_TOURNAMENT}/standings.xlsx", Standings.as_view({"get": "xlsx"}), name="standings-xlsx"),
    *_router.urls,
]

app_name = "api"
urlpatterns = [
    path("api/v1/", include(_version_1)),
    path("clubs/<slug:slug>/api/", pages.tokens, name="tokens"),
    path("clubs/<slug:slug>/api/<int:token_id>/revoke/", pages.revoke, name="revoke-token"),
]
