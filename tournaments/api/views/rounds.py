from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.matches import MatchSerializer
from tournaments.api.serializers.rounds import (
    AddedTimeInput,
    BracketSerializer,
    DrawInput,
    DrawSerializer,
    EarlyDrawInput,
    LateTableInput,
    RedrawInput,
    RevisionInput,
    RoundSerializer,
    ScheduleInput,
    SwapInput,
)
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.api.views.matches import MatchEndpoint, result_from
from tournaments.formats.results import Outcome
from tournaments.formats.systems.base import Given
from tournaments.models import Entry, Pairing, Round
from tournaments.scorekeeping.selectors import scores_on_phones
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.tournaments import rounds_of
from tournaments.services import clock, draws, rounds
from tournaments.services.late_tables import seat_sides
from tournaments.services.paper import draw_as_written
from tournaments.services.reseating import swap_in_play
from tournaments.services.swaps import swap_entries

_Ids = list[int]
_Tables = list[_Ids | None]
_Given = list[Given]
_Scores = list[dict[str, Any]]


@extend_schema(tags=["rounds"])
class Rounds(MatchEndpoint):
    lookup_field = "number"

    @reads("The published rounds", RoundSerializer(many=True), PageQuery, cached=True)
    def list(self) -> Response:
        return self.show_page(RoundSerializer, rounds_of(self.tournament))

    @reads("A published round", RoundSerializer, cached=True)
    def retrieve(self) -> Response:
        return self.show(RoundSerializer, get_object_or_404(rounds_of(self.tournament), **self._named))

    @reads("A round's draw as its organiser sees it, be it a draft", DrawSerializer, token=True)
    @routed("get")
    def draw(self) -> Response:
        return self.show(DrawSerializer, self._round())

    @writes("Draw the next round, as a draft", DrawInput, DrawSerializer, 201, slow=True)
    def create(self, tables: _Tables, paper: str = "", **options: Any) -> Round:
        if paper:
            return draw_as_written(self.tournament, paper, by=self.organiser, **options)
        return draws.draw_round(self.tournament, by=self.organiser, given=self._given(tables), **options)

    @writes(
        "Draw the next round, as a draft, while tables of this one still play",
        EarlyDrawInput,
        DrawSerializer,
        201,
        slow=True,
    )
    @routed("post")
    def draw_next(self, scores: _Scores, allow_repeats: bool) -> Round:
        rounds.require_in_play(round := self._round())
        so_far, own = scores_on_phones(round), round.pairings.in_bulk()
        for score in scores:
            if (pairing := own.pop(score.pop("match"), None)) is None:
                raise ValidationError({"scores": _("Name only matches of this round, and each only once.")})
            so_far[pairing.pk] = result_from(pairing, Outcome.PLAYED, **score)
        return draws.draw_round(
            self.tournament, by=self.organiser, so_far=so_far, allow_repeats=allow_repeats
        )

    @writes("Discard a round that has not started", None, None)
    def destroy(self) -> None:
        draws.discard_round(self._round(), by=self.organiser)

    @writes(
        "Draw a round again from the results and entries as they are now",
        RedrawInput,
        DrawSerializer,
        slow=True,
    )
    @routed("post")
    def redraw(self, tables: _Tables, paper: str = "", **options: Any) -> Round:
        if paper:
            return draw_as_written(
                self.tournament, paper, by=self.organiser, replacing=self._round(), **options
            )
        return draws.redraw_round(self._round(), by=self.organiser, given=self._given(tables), **options)

    @writes(
        "Seat two entries that have no opponent, in a round in play", LateTableInput, MatchSerializer, 201
    )
    @routed("post")
    def tables(self, sides: _Ids, allow_repeats: bool) -> Pairing:
        one, other = self._two_entries("sides", sides)
        return seat_sides(self._round(), one, other, by=self.organiser, allow_repeats=allow_repeats)

    @writes("Keep a draw that is outdated", RevisionInput, DrawSerializer)
    @routed("post")
    def keep(self, revision: int | None = None) -> Round:
        return draws.keep_draw(self._round(), by=self.organiser, revision=revision)

    @writes("Exchange two entries' places in a draw", SwapInput, DrawSerializer)
    @routed("post")
    def swap(self, entries: _Ids, in_play: bool, confirm_voids: bool, **options: Any) -> Round:
        one, other = self._two_entries("entries", entries)
        if in_play:
            return swap_in_play(
                self._round(), one, other, by=self.organiser, confirm_voids=confirm_voids, **options
            )
        return swap_entries(self._round(), one, other, by=self.organiser, **options)

    @writes("Publish a draft", RevisionInput, DrawSerializer)
    @routed("post")
    def publish(self, revision: int | None = None) -> Round:
        return rounds.publish_round(self._round(), by=self.organiser, revision=revision)

    @writes("Publish a round, and have it start by itself", ScheduleInput, DrawSerializer)
    @routed("post")
    def schedule(self, at: datetime | None, revision: int | None = None) -> Round:
        return rounds.schedule_round(self._round(), at, by=self.organiser, revision=revision)

    @writes("Start a round, publishing it if need be", RevisionInput, DrawSerializer)
    @routed("post")
    def start(self, revision: int | None = None) -> Round:
        round = rounds.start_first_batch(self._round(), by=self.organiser, revision=revision)
        transaction.on_commit(lambda: rounds.open_remaining_tables(round.tournament_id))
        return round

    @writes("Stop the round's clocks", None, RoundSerializer)
    @routed("post")
    def pause(self) -> Round:
        return clock.pause_round(self._round(), by=self.organiser)

    @writes("Start the round's clocks again", None, RoundSerializer)
    @routed("post")
    def resume(self) -> Round:
        return clock.resume_round(self._round(), by=self.organiser)

    @writes("Give the round more time", AddedTimeInput, RoundSerializer)
    @routed("post")
    def add_time(self, minutes: int) -> Round:
        return clock.add_time(self._round(), minutes, by=self.organiser)

    @writes(
        "Close a round that has all its results. The last one finishes the tournament", None, RoundSerializer
    )
    @routed("post")
    def close(self) -> Round:
        return rounds.close_round(self._round(), by=self.organiser)

    def _two_entries(self, field: str, ids: _Ids) -> tuple[Entry, Entry]:
        found = self.tournament.entries.in_bulk(ids)
        if len(found) != 2:
            raise ValidationError({field: _("Name two different entries of this tournament.")})
        return found[ids[0]], found[ids[1]]

    def _given(self, tables: _Tables) -> _Given:
        known = set(self.tournament.entries.values_list("pk", flat=True)) if tables else set()
        numbers, given = count(1), []
        for ids in tables:
            if unknown := set(ids or ()) - known:
                message = _("This tournament has no entry with the id %(id)s.") % {"id": min(unknown)}
                raise ValidationError({"tables": message})
            table = None if ids and len(ids) == 1 else next(numbers)
            if ids:
                half = (len(ids) + 1) // 2
                given.append(Given(table, (tuple(ids[:half]), tuple(ids[half:]))))
        return given

    @property
    def _named(self) -> dict[str, int]:
        return {"number": self.kwargs["number"]}

    def _round(self) -> Round:
        return get_object_or_404(rounds_of(self.tournament, drafts=True), **self._named)


@extend_schema(tags=["rounds"])
class Bracket(TournamentEndpoint):
    @reads("The knockout, once its first round is published", BracketSerializer, cached=True)
    def retrieve(self) -> Response:
        bracket = bracket_of(self.tournament)
        if bracket is None:
            raise Http404
        return self.show(BracketSerializer, bracket)
