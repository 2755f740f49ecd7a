"""Drawing a round, and changing a draw until the round starts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.lots import lot
from tournaments.formats.next_round import NextRound
from tournaments.formats.results import Result
from tournaments.formats.round_draw import RoundDraw
from tournaments.formats.systems.base import Given
from tournaments.models import Round, Tournament
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.slow_tables import Scores, scores_drawn_from
from tournaments.selectors.tournaments import current_round
from tournaments.services import _course
from tournaments.services._drawing import make_draw, prepare_round
from tournaments.services._pairings import create_pairings
from tournaments.services._slow_tables import as_stored, present_scores, require_open_field
from tournaments.services.changes import (
    fresh_round,
    locked_tournament,
    log,
    require_organiser,
    require_unfinished,
    stale,
)
from tournaments.services.rounds import (
    close,
    publish,
    require_complete,
    require_decided,
    require_unstarted,
    schedule_round,
)

__all__ = ["REPEATS", "discard_round", "draw_round", "keep_draw", "redraw_round", "require_open_field"]

REPEATS = ("no_pairing_without_rematch", "no_new_partners", "no_pairing_apart", "repeat", "too_many_rounds")
"""The codes of the refusals that `allow_repeats` overrides."""


def draw_round(
    tournament: Tournament,
    *,
    by: Actor,
    given: Sequence[Given] = (),
    allow_repeats: bool = False,
    after_break: bool = False,
    so_far: Mapping[int, Result | None] | None = None,
) -> Round:
    """Makes the next round's draft, closing the last round if all its results are in.

    The `given` tables were drawn on paper, and the rest are drawn as usual. After one of `REPEATS` the
    organiser passes `allow_repeats`, or calls `rounds.end_stage`. Call this outside any transaction, since
    a large draw takes a second or two. With `after_break` the round is published, and unless it falls on
    a later day it starts by itself, the tournament's break after the last result.

    With `so_far`, by pairing, tables may still be playing, and count as they stand. The draft cannot be
    published until they have their results.
    """
    tournament = Tournament.objects.get(pk=tournament.pk)
    require_organiser(tournament, by)
    previous = _require_drawable(tournament)
    scores = _scores_so_far(previous, so_far)
    prepared = prepare_round(tournament, tournament.seed, given, allow_repeats, scores)
    draw = make_draw(tournament, prepared)
    with locked_tournament(tournament.pk) as tournament:
        previous = _require_drawable(tournament)
        scores = _scores_so_far(previous, None if so_far is None else scores)
        if prepared != prepare_round(tournament, tournament.seed, given, allow_repeats, scores):
            raise stale()
        if previous and previous.status == Round.Status.STARTED and not scores:
            close(tournament, previous, by)
        round = Round(tournament=tournament, number=prepared.number, seed=tournament.seed)
        _store(tournament, round, prepared, draw, scores)
        log(
            tournament,
            _kind_of_draw("drawn_early" if scores else "drawn", given, allow_repeats),
            by,
            round=round.number,
        )
        _course.advance_soon(tournament, wanted=False)
        if not (after_break and previous and previous.completed_at and tournament.break_seconds is not None):
            return round
        if round.date and round.date > timezone.localdate(timezone=tournament.zone):
            publish(tournament, round, by)
            return round
        # The system's clock may have been set back since the last result.
        ended = min(previous.completed_at, timezone.now())
        return schedule_round(round, ended + timedelta(seconds=tournament.break_seconds), by=by)


def redraw_round(
    round: Round,
    *,
    by: Actor,
    revision: int | None = None,
    new_lots: bool = False,
    given: Sequence[Given] = (),
    allow_repeats: bool = False,
) -> Round:
    """Draws a round that has not started again, from the results and entries as they are now.

    The same inputs give the same draw, unless `new_lots` changes whatever is left to chance.
    A published round stays published, and each table keeps its QR code. A table that is still playing
    counts as it did in the first draw.
    """
    tournament = Tournament.objects.get(pk=round.tournament_id)
    require_organiser(tournament, by)
    round = fresh_round(tournament, round, revision)
    require_unstarted(round)
    seed = lot(round.seed, "again") % 2**31 if new_lots else round.seed
    scores = _scores_again(tournament, round)
    prepared = prepare_round(tournament, seed, given, allow_repeats, scores)
    draw = make_draw(tournament, prepared)
    with locked_tournament(tournament.pk) as tournament:
        round = fresh_round(tournament, round, round.revision)
        require_unstarted(round)
        scores = _scores_again(tournament, round)
        if prepared != prepare_round(tournament, seed, given, allow_repeats, scores):
            raise stale()
        round.seed = seed
        _store(tournament, round, prepared, draw, scores)
        _course.forget_undrawn_stages(tournament)
        log(tournament, _kind_of_draw("redrawn", given, allow_repeats), by, round=round.number)
        return round


def keep_draw(round: Round, *, by: Actor, revision: int | None = None) -> Round:
    """Turns down the offer of a new draw. Whoever has left gives a walkover when the round starts."""
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        if round.is_outdated:
            round.is_outdated = False
            round.save(update_fields=["is_outdated"])
            log(tournament, "draw_kept", by, round=round.number)
        return round


def discard_round(round: Round, *, by: Actor, revision: int | None = None) -> None:
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        _course.discard(tournament, round, by)


def _require_drawable(tournament: Tournament) -> Round | None:
    """Returns the last round."""
    require_unfinished(tournament)
    last = current_round(tournament, drafts=True)
    if last and not last.has_started:
        raise Refused(
            "already_drawn", _("Round %(number)s has already been drawn.") % {"number": last.number}
        )
    return last


def _scores_so_far(previous: Round | None, so_far: Mapping[int, Result | None] | None) -> Scores:
    if previous and so_far is not None and unfinished(previous).exists():
        require_decided(previous)
        return present_scores(previous, so_far)
    if previous:
        require_complete(previous)
    return {}


def _scores_again(tournament: Tournament, round: Round) -> Scores:
    previous = tournament.rounds.filter(status=Round.Status.STARTED).first()
    return _scores_so_far(previous, scores_drawn_from(round))


def _kind_of_draw(usual: str, given: Sequence[Given], allow_repeats: bool) -> str:
    return "drawn_with_rematches" if allow_repeats else "drawn_on_paper" if given else usual


def _store(
    tournament: Tournament, round: Round, prepared: NextRound, draw: RoundDraw, scores: Scores
) -> None:
    for number, settled in draw.settled.items():
        tournament.stages.filter(number=number).update(**asdict(settled))
    round.stage_numbers, round.date = sorted(draw.settled), prepared.day
    round.phases, round.revealed = [stage.phase._asdict() for stage in prepared.stages], None
    round.revision, round.is_outdated = tournament.version, False
    round.drawn_from = as_stored(scores)
    round.save()
    tokens = dict(round.pairings.exclude(table=None).values_list("table", "token"))
    round.pairings.all().delete()
    create_pairings(round, draw.meetings, tokens=tokens)
