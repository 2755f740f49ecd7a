from django.urls import URLPattern, URLResolver, include, path, re_path
from rest_framework.routers import SimpleRouter

from tournaments.api.views import pages
from tournaments.api.views.about import About, unknown
from tournaments.api.views.archives import ClubArchive, TournamentArchive
from tournaments.api.views.clubs import Clubs, OwnToken
from tournaments.api.views.draws import Lot, Stages
from tournaments.api.views.entries import Entries
from tournaments.api.views.hands import Hands
from tournaments.api.views.history import History
from tournaments.api.views.ladder import Ladder
from tournaments.api.views.matches import Matches
from tournaments.api.views.members import MemberFiles, Members, Workplaces
from tournaments.api.views.nights import Nights, Singles
from tournaments.api.views.notices import Announcements, Penalties
from tournaments.api.views.outside_bots import OutsideBots
from tournaments.api.views.prizes import Prizes
from tournaments.api.views.publicity import Publicity
from tournaments.api.views.rounds import Bracket, Rounds
from tournaments.api.views.rulings import Rulings
from tournaments.api.views.series import SeriesParts, SeriesSet
from tournaments.api.views.signing_keys import SigningKeys
from tournaments.api.views.standings import Standings
from tournaments.api.views.templates import Templates
from tournaments.api.views.tournaments import Tournaments

_TOURNAMENT = "tournaments/<slug:slug>"
_STAGE = f"{_TOURNAMENT}/stages/<int:number>"
_MATCH = f"{_TOURNAMENT}/matches/<int:pk>"
_SERIES = "clubs/<slug:slug>/series/<slug:series>"

_router = SimpleRouter(use_regex_path=False)
_router.register("clubs", Clubs, "club")
_router.register("clubs/<slug:slug>/members", Members, "member")
_router.register("clubs/<slug:slug>/workplaces", Workplaces, "workplace")
_router.register("clubs/<slug:slug>/templates", Templates, "template")
_router.register("clubs/<slug:slug>/series", SeriesSet, "series")
_router.register("tournaments", Tournaments, "tournament")
_router.register(f"{_TOURNAMENT}/entries", Entries, "entry")
_router.register(f"{_TOURNAMENT}/singles", Singles, "single")
_router.register(f"{_TOURNAMENT}/outside-bots", OutsideBots, "outside-bot")
_router.register(f"{_TOURNAMENT}/rounds", Rounds, "round")
_router.register(f"{_TOURNAMENT}/matches", Matches, "match")
_router.register(f"{_TOURNAMENT}/penalties", Penalties, "penalty")
_router.register(f"{_TOURNAMENT}/announcements", Announcements, "announcement")

_version_1: list[URLPattern | URLResolver] = [
    path(f"{_TOURNAMENT}/standings/", Standings.as_view({"get": "table"}), name="standings"),
    path(f"{_TOURNAMENT}/standings.csv", Standings.as_view({"get": "csv"}), name="standings-csv"),
    path(f"{_TOURNAMENT}/standings.xlsx", Standings.as_view({"get": "xlsx"}), name="standings-xlsx"),
    path(f"{_TOURNAMENT}/club-standings/", Prizes.as_view({"get": "clubs"}), name="club-standings"),
    path(f"{_TOURNAMENT}/prizes/", Prizes.as_view({"get": "winners"}), name="prizes"),
    path(f"{_TOURNAMENT}/regulations/", Publicity.as_view({"get": "regulations"}), name="regulations"),
    path(f"{_TOURNAMENT}/logo/", Publicity.as_view({"post": "logo"}), name="logo"),
    path(f"{_TOURNAMENT}/entries/import/", Entries.as_view({"post": "import_list"}), name="entry-import"),
    *_router.urls,
    path(f"{_TOURNAMENT}/history/", History.as_view({"get": "list"}), name="history"),
    path(f"{_TOURNAMENT}/undo/", History.as_view({"post": "undo"}), name="undo"),
    path(f"{_TOURNAMENT}/regulars/", Nights.as_view({"get": "regulars"}), name="regulars"),
    path(f"{_TOURNAMENT}/repeat/", Nights.as_view({"post": "repeat"}), name="repeat"),
    path(f"{_TOURNAMENT}/partners/", Nights.as_view({"post": "partners"}), name="partners"),
    path(f"{_TOURNAMENT}/sign-ups/", Nights.as_view({"get": "sign_ups"}), name="sign-ups"),
    path(f"{_TOURNAMENT}/bracket/", Bracket.as_view({"get": "retrieve"}), name="bracket"),
    path(f"{_TOURNAMENT}/brackets/", Stages.as_view({"get": "brackets"}), name="brackets"),
    path(f"{_TOURNAMENT}/fixtures/", Stages.as_view({"get": "fixtures"}), name="fixtures"),
    path(f"{_TOURNAMENT}/cuts/", Stages.as_view({"get": "cuts"}), name="cuts"),
    path(f"{_TOURNAMENT}/misplaced/", Stages.as_view({"get": "misplaced"}), name="misplaced"),
    path(f"{_STAGE}/groups/", Stages.as_view({"get": "groups", "post": "deal"}), name="stage-groups"),
    path(f"{_STAGE}/cut/", Stages.as_view({"post": "cut"}), name="stage-cut"),
    path(f"{_TOURNAMENT}/lot/", Lot.as_view({"get": "retrieve", "post": "create"}), name="lot"),
    path(f"{_TOURNAMENT}/lot/reveal/", Lot.as_view({"post": "reveal"}), name="lot-reveal"),
    path(f"{_MATCH}/hands/", Hands.as_view({"get": "list"}), name="hand-list"),
    path(f"{_MATCH}/hands/<int:deal>/", Hands.as_view({"get": "retrieve"}), name="hand-detail"),
    path(f"{_MATCH}/rulings/", Rulings.as_view({"get": "list", "post": "create"}), name="ruling-list"),
    path(f"{_MATCH}/rulings/preview/", Rulings.as_view({"post": "preview"}), name="ruling-preview"),
    path(f"{_MATCH}/rulings/<int:ruling>/revoke/", Rulings.as_view({"post": "revoke"}), name="ruling-revoke"),
    path(f"{_MATCH}/record/", Hands.as_view({"get": "record"}), name="record"),
    path("clubs/<slug:slug>/ladder/", Ladder.as_view({"get": "list"}), name="ladder"),
    path("clubs/<slug:slug>/seasons/", Ladder.as_view({"get": "seasons"}), name="seasons"),
    path("clubs/<slug:slug>/players/<uuid:id>/", Ladder.as_view({"get": "retrieve"}), name="player"),
    path(f"{_SERIES}/standings/", SeriesParts.as_view({"get": "table"}), name="series-standings"),
    path(f"{_SERIES}/standings.csv", SeriesParts.as_view({"get": "csv"}), name="series-csv"),
    path(f"{_SERIES}/standings.xlsx", SeriesParts.as_view({"get": "xlsx"}), name="series-xlsx"),
    path(f"{_SERIES}/adjustments/", SeriesParts.as_view({"post": "adjust"}), name="series-adjustments"),
    path(
        f"{_SERIES}/adjustments/<int:pk>/",
        SeriesParts.as_view({"delete": "remove_adjustment"}),
        name="series-adjustment",
    ),
    path(f"{_SERIES}/final/", SeriesParts.as_view({"post": "final"}), name="series-final"),
    path(f"{_SERIES}/import/", SeriesParts.as_view({"post": "import_events"}), name="series-import"),
    path(f"{_SERIES}/events/<int:pk>/", SeriesParts.as_view({"delete": "remove_event"}), name="series-event"),
    path("signing-keys/", SigningKeys.as_view({"get": "list"}), name="signing-keys"),
    path(
        "clubs/<slug:slug>/members/import/",
        MemberFiles.as_view({"post": "import_list"}),
        name="member-import",
    ),
    path("clubs/<slug:slug>/members.csv", MemberFiles.as_view({"get": "csv"}), name="members-csv"),
    path("clubs/<slug:slug>/members.xlsx", MemberFiles.as_view({"get": "xlsx"}), name="members-xlsx"),
    path(f"{_TOURNAMENT}/archive.zip", TournamentArchive.as_view({"get": "site"}), name="archive-site"),
    path(f"{_TOURNAMENT}/archive.html", TournamentArchive.as_view({"get": "page"}), name="archive-page"),
    path("clubs/<slug:slug>/archive.zip", ClubArchive.as_view({"get": "site"}), name="club-archive"),
    path("token/", OwnToken.as_view({"get": "retrieve"}), name="token"),
    path("schema/", About.as_view({"get": "openapi"}), name="schema"),
    path("docs/", pages.docs, name="docs"),
    path("", About.as_view({"get": "index"}), name="index"),
]

app_name = "api"
urlpatterns = [
    path("api/v1/", include(_version_1)),
    re_path("^api/", unknown),
    path("embed/<slug:slug>/", pages.embed, name="embed"),
    path("t/<slug:slug>/standings.csv", pages.private_standings, {"extension": "csv"}, "private-csv"),
    path("t/<slug:slug>/standings.xlsx", pages.private_standings, {"extension": "xlsx"}, "private-xlsx"),
    path("clubs/<slug:slug>/api/", pages.tokens, name="tokens"),
    path("clubs/<slug:slug>/api/<int:token_id>/revoke/", pages.revoke, name="revoke-token"),
]
