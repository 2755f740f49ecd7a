from collections.abc import Sequence

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.draws import (
    CutInput,
    CutSerializer,
    DealingSerializer,
    FixtureRoundSerializer,
    GroupsInput,
    LotSerializer,
    MisplacedSerializer,
    RevealInput,
)
from tournaments.api.serializers.rounds import BracketSerializer, RepeatsInput
from tournaments.api.views.base import TournamentEndpoint, reads, writes
from tournaments.models import Entry, Round
from tournaments.selectors.brackets import brackets_of
from tournaments.selectors.fixtures import fixtures_of
from tournaments.selectors.lots import lot_in_progress
from tournaments.selectors.stages import Dealing, cuts_of, dealing_of, misplaced_in
from tournaments.services import lots, stages
from tournaments.services.lots import no_lot
from tournaments.services.paper import deal_as_written


@extend_schema(tags=["rounds"])
class Stages(TournamentEndpoint):
    @reads("Every knockout's bracket, group by group", BracketSerializer(many=True), PageQuery, cached=True)
    def brackets(self) -> Response:
        return self.show_page(BracketSerializer, brackets_of(self.tournament))

    @reads(
        "The later rounds that are already known", FixtureRoundSerializer(many=True), PageQuery, cached=True
    )
    def fixtures(self) -> Response:
        return self.show_page(FixtureRoundSerializer, fixtures_of(self.tournament))

    @reads("The cuts of the cards that decide places", CutSerializer(many=True), PageQuery, cached=True)
    def cuts(self) -> Response:
        return self.show_page(CutSerializer, cuts_of(self.tournament))

    @reads(
        "The stages whose qualifiers changed after they began",
        MisplacedSerializer(many=True),
        PageQuery,
        token=True,
    )
    def misplaced(self) -> Response:
        return self.show_page(MisplacedSerializer, misplaced_in(self.tournament))

    @reads("The groups dealt by hand, of a stage that has not started", DealingSerializer, token=True)
    def groups(self) -> Response:
        return self.show(DealingSerializer, dealing_of(self.tournament, self.kwargs["number"]))

    @writes("Deal a stage's groups by hand, whole or in part", GroupsInput, DealingSerializer)
    def deal(self, groups: Sequence[Sequence[int]] | None = None, paper: str | None = None) -> Dealing:
        number = self.kwargs["number"]
        if paper is not None and groups is None:
            deal_as_written(self.tournament, number, paper, by=self.organiser)
        elif groups is not None and paper is None:
            stages.set_groups(self.tournament, number, self._entries("groups", groups), by=self.organiser)
        else:
            raise ValidationError(_("Give either %(field)s or paper.") % {"field": "groups"})
        return dealing_of(self.tournament, number)

    @writes("Enter a cut of the cards between level entries", CutInput, None)
    def cut(self, entries: Sequence[int]) -> None:
        (best_first,) = self._entries("entries", [entries])
        stages.record_cut(self.tournament, self.kwargs["number"], best_first, by=self.organiser)

    def _entries(self, field: str, lists: Sequence[Sequence[int]]) -> list[list[Entry]]:
        known = self.tournament.entries.in_bulk()
        if unknown := {pk for ids in lists for pk in ids} - known.keys():
            message = _("This tournament has no entry with the id %(id)s.") % {"id": min(unknown)}
            raise ValidationError({field: message})
        return [[known[pk] for pk in ids] for ids in lists]


@extend_schema(tags=["rounds"])
class Lot(TournamentEndpoint):
    @reads("The lot on the projector, as far as it has been revealed", LotSerializer)
    def retrieve(self) -> Response:
        return self.show(LotSerializer, self._round())

    @writes(
        "Draw the next round's lot, to be revealed on the projector",
        RepeatsInput,
        LotSerializer,
        201,
        slow=True,
    )
    def create(self, allow_repeats: bool) -> Round:
        return lots.start_lot(self.tournament, by=self.organiser, allow_repeats=allow_repeats)

    @writes("Reveal more of the lot. Publishing its round ends it", RevealInput, LotSerializer)
    def reveal(self, count: int) -> Round:
        return lots.reveal(self._round(), count, by=self.organiser)

    def _round(self) -> Round:
        if (round := lot_in_progress(self.tournament)) is None:
            raise no_lot()
        return round
