"""The standings as JSON, for requests and for the socket alike."""

from rest_framework.response import Response

from tournaments.api.replies import Reply, Stamp, kept_reply
from tournaments.api.serializers.standings import StandingsSerializer
from tournaments.models import Tournament
from tournaments.selectors.standings import standings_of


def standings_reply(stamp: Stamp, after_round: int | None = None) -> Reply:
    def build() -> Response:
        tournament = Tournament.objects.get(pk=stamp.pk)
        table = {"tournament": tournament, "standings": standings_of(tournament, after_round), "next": None}
        return Response(StandingsSerializer(table).data)

    return kept_reply(f"standings {stamp.pk} {after_round}", stamp.version, build)
