from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema

from tournaments.api.replies import Reply
from tournaments.api.serializers.standings import StandingsQuery, StandingsSerializer
from tournaments.api.standings import standings_file, standings_reply
from tournaments.api.views.base import TournamentEndpoint, reads

CSV_FILE = {(200, "text/csv"): OpenApiTypes.STR}
XLSX_FILE = {(200, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"): OpenApiTypes.BINARY}


@extend_schema(tags=["standings"])
class Standings(TournamentEndpoint):
    @reads("Every entry's rank, now or after a round", StandingsSerializer, StandingsQuery)
    def table(self, after_round: int | None = None, stage: int | None = None) -> Reply:
        return standings_reply(self.current, after_round, stage)

    @reads("The standings as CSV, with a BOM for Excel", CSV_FILE, StandingsQuery, cached=True)
    def csv(self, after_round: int | None = None, stage: int | None = None) -> HttpResponse:
        return standings_file(self.tournament, "csv", after_round, stage)

    @reads("The standings as an Excel workbook", XLSX_FILE, StandingsQuery, cached=True)
    def xlsx(self, after_round: int | None = None, stage: int | None = None) -> HttpResponse:
        return standings_file(self.tournament, "xlsx", after_round, stage)
