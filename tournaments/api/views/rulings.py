"""The referee's desk, for a token's organiser."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from core.errors import Refused
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.rulings import (
    RevocationInput,
    RulingInput,
    RulingPreviewSerializer,
    RulingSerializer,
)
from tournaments.api.views.base import TournamentEndpoint, reads, writes
from tournaments.api.views.matches import require_confirmed_if_final, result_from
from tournaments.models import Pairing
from tournaments.referee import selectors
from tournaments.referee.models import Case, Ruling
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import rulings
from tournaments.services.changes import require_referee
from tournaments.services.recording import VoidsMatches


@extend_schema(tags=["rulings"])
class Rulings(TournamentEndpoint):
    @reads("A match's rulings, oldest first", RulingSerializer(many=True), PageQuery, token=True)
    def list(self) -> Response:
        pairing = self._pairing()
        require_referee(self.tournament, self.organiser, pairing)
        return self.show_page(RulingSerializer, selectors.rulings_at(pairing).select_related("case__appeal"))

    @writes("Make a ruling", RulingInput, RulingSerializer, 201)
    def create(self, confirm_voids: bool, confirm_final: bool, **asked: Any) -> Ruling:
        return self._rule(*self._request(**asked), confirm_voids, confirm_final)

    @writes("See what a ruling would do, and change nothing", RulingInput, RulingPreviewSerializer)
    def preview(self, confirm_voids: bool, confirm_final: bool, **asked: Any) -> rulings.Preview:
        request, case = self._request(**asked)
        return rulings.preview(self._pairing(), request, by=self.organiser, case=case, take=True)

    @writes("Revoke one's own ruling, or one that is appealed", RevocationInput, RulingSerializer, 201)
    def revoke(self, reason: str, confirm_voids: bool, confirm_final: bool) -> Ruling:
        ruling = get_object_or_404(selectors.rulings_at(self._pairing()), pk=self.kwargs["ruling"])
        request = self._request(kind=selectors.REVOKE, reason=reason, revokes=ruling.pk)
        return self._rule(*request, confirm_voids, confirm_final)

    def _request(self, case: int | None = None, **fields: Any) -> tuple[RulingRequest, Case | None]:
        """Revoking a ruling decides the open appeal against it, if there is one."""
        cases = selectors.cases().filter(pairing=self._pairing())
        if "result" in fields:
            fields["result"] = result_from(**{k: v for k, v in fields["result"].items() if k != "reason"})
        fields["sides"] = tuple(fields.get("sides", ()))
        request = RulingRequest(**fields)
        if case:
            return request, get_object_or_404(cases, number=case)
        return request, cases.filter(appeal_of__rulings=request.revokes or 0, status__in=Case.OPEN).first()

    def _rule(
        self, request: RulingRequest, case: Case | None, confirm_voids: bool, confirm_final: bool
    ) -> Ruling:
        pairing = self._pairing()
        effect = rulings.preview(pairing, request, by=self.organiser, case=case, take=True)
        if effect.may_change_standings and not (case and case.appeal_of_id):
            require_confirmed_if_final(pairing, confirm_final)
        if effect.voided and not confirm_voids:
            raise VoidsMatches(effect.voided)
        if effect.discards_draw and not confirm_voids:
            raise Refused("voids_matches", _("The next round's draw is discarded."))
        return rulings.rule(pairing, request, by=self.organiser, case=case, basis=effect.basis, take=True)

    def _pairing(self) -> Pairing:
        return get_object_or_404(selectors.tables(), round__tournament=self.tournament, pk=self.kwargs["pk"])
