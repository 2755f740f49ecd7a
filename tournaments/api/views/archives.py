from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema

from tournaments.api.views.base import TournamentEndpoint, reads
from tournaments.api.views.clubs import OwnClubEndpoint
from tournaments.archive import services

_ZIP_FILE = {(200, "application/zip"): OpenApiTypes.BINARY}
_HTML_FILE = {(200, "text/html"): OpenApiTypes.STR}


@extend_schema(tags=["tournaments"])
class TournamentArchive(TournamentEndpoint):
    @reads("Its public pages and JSON as a static site", _ZIP_FILE, token=True)
    def site(self) -> HttpResponse:
        return services.tournament_site(self.tournament).as_download()

    @reads("Its results as one HTML file", _HTML_FILE, token=True)
    def page(self) -> HttpResponse:
        return services.tournament_page(self.tournament).as_download()


@extend_schema(tags=["clubs"])
class ClubArchive(OwnClubEndpoint):
    @reads("The club's public pages and JSON as a static site", _ZIP_FILE, token=True)
    def site(self) -> HttpResponse:
        return services.club_site(self.named_club).as_download()
