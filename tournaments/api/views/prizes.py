from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from tournaments.api.serializers.prizes import ClubStandingsSerializer, PrizeListSerializer
from tournaments.api.views.base import TournamentEndpoint, reads
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.prizes import prizes_of
from tournaments.wording.prizes import club_rule_text


@extend_schema(tags=["standings"])
class Prizes(TournamentEndpoint):
    @reads("Who gets which prize", PrizeListSerializer, cached=True)
    def winners(self) -> Response:
        found = prizes_of(self.tournament)
        return self.show(
            PrizeListSerializer, {"results": found.prizes, "warnings": found.warnings, "next": None}
        )

    @reads("The clubs' totals, as they stand", ClubStandingsSerializer, cached=True)
    def clubs(self) -> Response:
        method, totals = club_rule_text(self.tournament.club_rule), club_totals_of(self.tournament)
        return self.show(ClubStandingsSerializer, {"method": method, "results": totals, "next": None})
