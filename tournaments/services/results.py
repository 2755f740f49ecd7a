"""Results given by people: slips, forfeits and corrections.

Build the `formats.results.Result` inside `wording.errors.refusing()`, which turns an impossible one into
`Refused`. A forfeit is `Result(Outcome.FORFEIT, winner=the side that stayed)`.
"""

from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor
from core.errors import Refused
from games.flow.events import Ruled
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scoring import fixture_winner
from tournaments.models import Pairing, ResultRecord
from tournaments.permissions import is_sealed_from, sits_at
from tournaments.selectors.results import competition_of
from tournaments.selectors.voids import voided_by
from tournaments.services import _course
from tournaments.services.changes import (
    boards_to_play,
    fresh_pairing,
    locked_tournament,
    log,
    require_not_final,
    require_referee,
    stale,
    waiting_round,
    write_note,
)
from tournaments.services.recording import VoidsMatches, after_correction, checked_result, store_result, void

__all__ = ["VoidsMatches", "correct_result", "decide_tie", "record_result", "void_later_matches"]


def record_result(
    pairing: Pairing, result: Result, *, by: Actor, reason: str = "", from_table: bool = False
) -> ResultRecord:
    """A pairing's first result. It ends an online match that is still going.

    If there is a result already, the same one is accepted again and any other is refused as `stale`.
    An official may copy in the slip of their own match, but not give a forfeit in it. `from_table` says
    that both sides have confirmed it, which the caller vouches for: `by` then needs no role.
    """
    with locked_tournament(
        pairing.round.tournament_id, tables=Pairing.objects.filter(pk=pairing.pk)
    ) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        if not from_table:
            is_slip = result.outcome == Outcome.PLAYED and pairing.match is None
            require_referee(tournament, by, None if is_slip else pairing)
            if (
                by is not SYSTEM
                and is_sealed_from(by, pairing)
                and (pairing.result or not sits_at(by, pairing))
            ):
                raise boards_to_play()
        if pairing.result:
            if pairing.result.unsealed == checked_result(tournament, pairing, result):
                return pairing.result
            message = _("%(pairing)s already has the result %(result)s. Correct it if it is wrong.")
            raise Refused("stale", message % {"pairing": pairing, "result": pairing.result})
        source = ResultRecord.Source.TABLE if from_table else ResultRecord.Source.PAPER
        return store_result(tournament, pairing, result, source, by, write_note(tournament, reason))


def correct_result(
    pairing: Pairing,
    result: Result,
    *,
    by: Actor,
    reason: str,
    replaces: int | None,
    confirm_voids: bool = False,
    ruling: Ruled | None = None,
) -> ResultRecord:
    """A new record in place of the one whose id is `replaces`, which must still be the newest.

    The console, the API and the referee's desk all correct through this. An online table gets the result
    too, after the desk's `ruling`.

    A next round that is drawn but not started becomes `is_outdated`. In a knockout, a change of winner
    raises `VoidsMatches` until it is confirmed; the voided matches are then drawn again as a new round.
    """
    with locked_tournament(pairing.round.tournament_id, tables=_at_stake(pairing)) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        require_referee(tournament, by, pairing)
        require_not_final(pairing, by)
        if pairing.result_id != replaces:
            raise stale()
        if pairing.result and pairing.result.unsealed == checked_result(tournament, pairing, result):
            raise Refused("unchanged", _("That is the result already."))
        note = write_note(tournament, reason, required=True)
        source = ResultRecord.Source.PAPER
        return store_result(
            tournament, pairing, result, source, by, note, confirm_voids=confirm_voids, ruling=ruling
        )


def void_later_matches(pairing: Pairing, result: Result, *, by: Actor) -> None:
    """Clears the way for a ruling at an online table that will make this the result.

    Call it first, in the ruling's transaction, once the referee has confirmed `VoidsMatches`.
    """
    with locked_tournament(pairing.round.tournament_id, tables=_at_stake(pairing)) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        require_referee(tournament, by, pairing)
        void(tournament, voided_by(pairing, result), by, confirmed=True)


def decide_tie(pairing: Pairing, side: int, *, by: Actor, confirm_voids: bool = False) -> None:
    """Says which of two teams that finished level in a knockout won the extra hand."""
    with locked_tournament(pairing.round.tournament_id, tables=_at_stake(pairing)) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        require_referee(tournament, by, pairing)
        if pairing.decider is not None:
            require_not_final(pairing, by)
        tables = pairing.round.pairings.filter(meeting=pairing.meeting, is_void=False)
        stage = competition_of(tournament).stage(pairing.stage_number)
        fixture = stage.nodes.get(pairing.node_key)
        if (
            side not in (0, 1)
            or fixture is None
            or pairing.is_void
            or tables.filter(result=None).exists()
            or fixture_winner(stage.scheme, replace(fixture, decider=None)) is not None
        ):
            raise Refused("not_level", _("This match did not end level."))
        if tournament.has_rooms and pairing.slot == 1:
            side = 1 - side
        void(tournament, voided_by(pairing, decider=side), by, confirmed=confirm_voids)
        tables.update(decider=side)
        if tournament.has_rooms:
            tables.filter(slot=1).update(decider=1 - side)  # The teams sit the other way round there.
        log(tournament, "tie_decided", by, round=pairing.round.number, entry=fixture.sides[side][0])
        after_correction(tournament, pairing, by)
        if (
            not waiting_round(tournament).exists()
            and not tournament.rounds.filter(completed_at=None).exists()
        ):
            _course.advance_soon(tournament)


def _at_stake(pairing: Pairing) -> QuerySet[Pairing]:
    """The pairing, and in a knockout the matches in play that a change to it might void."""
    in_play = Q(round__tournament=pairing.round.tournament_id, result=None) & ~Q(node="")
    return Pairing.objects.filter(Q(pk=pairing.pk) | in_play)
