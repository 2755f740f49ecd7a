"""The standings as JSON, for requests and for the socket alike, and as a file."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.response import Response

from tournaments.api.replies import Reply, cached_reply
from tournaments.api.serializers.standings import StandingsSerializer
from tournaments.api.versions import TournamentVersion
from tournaments.exports import Names, download, standings_table
from tournaments.models import Tournament
from tournaments.selectors.standings import standings_of


def standings_reply(current: TournamentVersion, after_round: int | None = None) -> Reply:
    def build() -> Response:
        tournament = Tournament.objects.get(pk=current.pk)
        table = {"tournament": tournament, "standings": standings_of(tournament, after_round), "next": None}
        return Response(StandingsSerializer(table).data)

    return cached_reply(f"standings {current.pk} {after_round}", current.version, build)


def standings_file(tournament: Tournament, extension: str, after_round: int | None = None) -> HttpResponse:
    table = standings_table(tournament, Names(masked=True), after_round)
    return download([table], _("%(name)s standings") % {"name": tournament.name}, extension)
