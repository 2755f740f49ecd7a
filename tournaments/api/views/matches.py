from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from accounts.people import with_id
from core.errors import Refused
from tournaments.api.serializers.matches import (
    BROAD_OUTCOMES,
    ClearingInput,
    CorrectionInput,
    DeciderInput,
    MatchQuery,
    MatchSerializer,
    MoveInput,
    ResultInput,
)
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.formats.results import NUMBERED_LEVELS, Outcome, Result
from tournaments.formats.scheme import Scheme
from tournaments.models import Pairing, Seat
from tournaments.referee.selectors import final_decision
from tournaments.selectors.pairings import involving, published_pairings, with_people
from tournaments.selectors.scores import TableScores
from tournaments.services import results
from tournaments.services.clearing import clear_result
from tournaments.services.reseating import move_table
from tournaments.wording.errors import refusing

_LOOKUPS = {"round": "round__number", "stage": "stage_number", "table": "table", "group": "group"}


class MatchEndpoint(TournamentEndpoint):
    """For replies that hold matches, whose points depend on the tournament's scoring."""

    def serializer_context(self) -> dict[str, Any]:
        return super().serializer_context() | {"scores": TableScores(self.tournament)}

    def published(self) -> QuerySet[Pairing]:
        return published_pairings(self.tournament)


@extend_schema(tags=["matches"])
class Matches(MatchEndpoint):
    @reads(
        "The matches of published rounds, in order of play",
        MatchSerializer(many=True),
        MatchQuery,
        cached=True,
    )
    def list(
        self, entry: int | None = None, player: UUID | None = None, outcome: str = "", **filters: int
    ) -> Response:
        found = self.published().filter(**{_LOOKUPS[name]: value for name, value in filters.items()})
        if entry:
            found = found.filter(involving(entry))
        if player:
            found = found.filter(
                pk__in=Seat.objects.filter(player__user__in=with_id(player)).values("pairing")
            )
        if outcome:
            exact = [exact for exact, broad in BROAD_OUTCOMES.items() if broad == outcome]
            found = found.filter(result__outcome__in=exact) if exact else found.filter(result=None)
        return self.show_page(MatchSerializer, found, with_people)

    @reads("A match", MatchSerializer, cached=True)
    def retrieve(self) -> Response:
        return self.show(MatchSerializer, self._loaded())

    @writes("Enter a match's first result", ResultInput, MatchSerializer)
    @routed("post")
    def result(self, reason: str, **slip: Any) -> Pairing:
        pairing = self._pairing()
        results.record_result(pairing, result_from(pairing, **slip), by=self.organiser, reason=reason)
        return self._loaded()

    @writes("Correct a result", CorrectionInput, MatchSerializer)
    @routed("post")
    def correction(
        self, reason: str, replaces: int, confirm_voids: bool, confirm_final: bool, **slip: Any
    ) -> Pairing:
        pairing = self._pairing()
        require_confirmed_if_final(pairing, confirm_final)
        results.correct_result(
            pairing,
            result_from(pairing, **slip),
            by=self.organiser,
            reason=reason,
            replaces=replaces,
            confirm_voids=confirm_voids,
        )
        return self._loaded()

    @writes("Clear a result, so that the match has none again", ClearingInput, MatchSerializer)
    @routed("post")
    def clear(self, confirm_final: bool, **clearing: Any) -> Pairing:
        pairing = self._pairing()
        require_confirmed_if_final(pairing, confirm_final)
        clear_result(pairing, by=self.organiser, **clearing)
        return self._loaded()

    @writes("Move a match that has no result to another table", MoveInput, MatchSerializer)
    @routed("post")
    def move(self, table: int, exchange: bool) -> Pairing:
        move_table(self._pairing(), table, by=self.organiser, exchange=exchange)
        return self._loaded()

    @writes("Say which of two level teams won the extra hand", DeciderInput, MatchSerializer)
    @routed("post")
    def decider(self, winner: int, confirm_voids: bool) -> Pairing:
        results.decide_tie(self._pairing(), winner, by=self.organiser, confirm_voids=confirm_voids)
        return self._loaded()

    def _pairing(self) -> Pairing:
        return get_object_or_404(self.published(), pk=self.kwargs["pk"])

    def _loaded(self) -> Pairing:
        return with_people([self._pairing()])[0]


def require_confirmed_if_final(pairing: Pairing, confirm_final: bool) -> None:
    if not confirm_final and final_decision(pairing):
        raise Refused("final", _("An appeal has settled this match. To change it, send confirm_final."))


def result_from(
    pairing: Pairing,
    outcome: str,
    hands: Any = (),
    levels: Any = None,
    hand_points: Any = None,
    boards: Any = (),
    **sides: Any,
) -> Result:
    with refusing():
        return Result(
            Outcome(outcome),
            levels=levels and _levels(pairing.settings.scheme, levels),
            hands=tuple(map(tuple, hands)),
            hand_points=hand_points and tuple(hand_points),
            boards=tuple(boards),
            **sides,
        )


def _levels(scheme: Scheme, given: list[str]) -> tuple[str, str]:
    first, second = (NUMBERED_LEVELS.get(each, each) if scheme.highest_level else each for each in given)
    message = _("%(level)s is not a level.")
    if errors := {
        side: [message % {"level": level}]
        for side, level in enumerate((first, second))
        if level not in scheme.levels
    }:
        raise ValidationError({"levels": errors})
    return first, second
