"""Finished hands of online matches. `games.replay.access` alone decides which may be seen."""

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.response import Response

from games.replay.access import Access, access_to
from games.replay.hands import transcript_of
from games.replay.policies import Visibility
from games.replay.record import export_record
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.hands import HandSerializer, TranscribedHandSerializer
from tournaments.api.views.base import reads
from tournaments.api.views.matches import MatchEndpoint


@extend_schema(tags=["hands"])
class Hands(MatchEndpoint):
    @reads("The finished hands that the public may see", HandSerializer(many=True), PageQuery)
    def list(self) -> Response:
        access = self._access()
        _require(access.may_list_hands)
        shown = [
            hand
            for deal, hand in access.outline.hands.items()
            if access.visibility(deal) >= Visibility.ALL_CARDS
        ]
        return self.show_page(HandSerializer, shown)

    @reads("A finished hand with its cards and moves", TranscribedHandSerializer)
    def retrieve(self) -> Response:
        access, deal = self._access(), self.kwargs["deal"]
        if access.may_list_hands and deal not in access.outline.hands:
            raise Http404
        _require(access.audited_visibility(deal) >= Visibility.ALL_CARDS)
        hand = {"hand": access.outline.hands[deal], "transcript": transcript_of(access.match, deal)}
        return self.show(TranscribedHandSerializer, hand)

    @reads("A finished match's whole record, signed, as verify_record reads it", OpenApiTypes.OBJECT)
    def record(self) -> Response:
        access = self._access()
        _require(access.may_have_record)
        return Response(export_record(access.match))

    def _access(self) -> Access:
        pairing = get_object_or_404(self.published(), pk=self.kwargs["pk"])
        if pairing.match is None:
            raise Http404
        # Anonymous even with a token: its organiser may see live cards, but a script never may.
        return access_to(pairing.match, AnonymousUser())


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied(_("These cards are not public, or not yet."), "cards_withheld")
