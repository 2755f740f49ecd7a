"""A club's ladder. The public's counts public tournaments alone, and that of the club's token all of them."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from accounts.names import is_found_by
from tournaments.api.replies import Reply, cached_reply
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.ladder import (
    LadderQuery,
    PlayerRecordSerializer,
    RungSerializer,
    SeasonQuery,
    SeasonSerializer,
)
from tournaments.api.views.base import reads
from tournaments.api.views.clubs import ClubEndpoint
from tournaments.ladder.selectors import ladder_of, ladder_version, record_of


@extend_schema(tags=["ladder"])
class Ladder(ClubEndpoint):
    @reads("The club's players by rating", RungSerializer(many=True), LadderQuery)
    def list(self, season: str | None = None, search: str = "") -> Reply:
        def build() -> Response:
            rows = ladder_of(self.named_club, self.visitor, season).rows
            found = [row for row in rows if is_found_by(row.person.public_name, search)]
            return self.show_page(RungSerializer, found)

        name = f"{self.visitor.is_authenticated} {self.request.build_absolute_uri()}"
        return cached_reply(name, ladder_version(self.named_club, self.visitor, season), build)

    @reads("The seasons that have a ladder", SeasonSerializer(many=True), PageQuery)
    def seasons(self) -> Response:
        return self.show_page(SeasonSerializer, ladder_of(self.named_club, self.visitor).seasons)

    @reads("A player's rating, matches, partners and hands", PlayerRecordSerializer, SeasonQuery)
    def retrieve(self, season: str | None = None) -> Response:
        record = record_of(self.named_club, self.kwargs["id"], self.visitor, season)
        if record is None:
            raise Http404
        return self.show(PlayerRecordSerializer, record)
