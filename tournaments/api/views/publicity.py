from typing import IO

from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from tournaments.api.serializers.publicity import LogoInput, RegulationsSerializer
from tournaments.api.serializers.tournaments import TournamentSerializer
from tournaments.api.views.base import TournamentEndpoint, reads, writes
from tournaments.models import Tournament
from tournaments.regulations import regulations_of
from tournaments.services.logos import store_logo
from tournaments.services.tournaments import update_tournament


@extend_schema(tags=["tournaments"])
class Publicity(TournamentEndpoint):
    @reads("The regulations sheet, in the language of `Accept-Language`", RegulationsSerializer, cached=True)
    def regulations(self) -> Response:
        return self.show(RegulationsSerializer, regulations_of(self.tournament))

    @writes("Give the tournament a logo", LogoInput, TournamentSerializer, slow=True)
    def logo(self, image: IO[bytes]) -> Tournament:
        return update_tournament(self.tournament, by=self.organiser, logo=store_logo(image))
