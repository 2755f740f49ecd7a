"""Rulings about clocks, hands and results."""

from collections.abc import Callable
from contextlib import suppress

from django.utils.translation import gettext as _

from core.errors import Refused
from games import clock, store
from games.flow import rulings as flow
from games.flow.fold import MOVES
from games.flow.pending import PendingEvents, TableRefusal
from games.services import control
from tournaments.formats.results import LEVELS, Outcome, Result
from tournaments.formats.scheme import Basis
from tournaments.formats.slips import check_result
from tournaments.online.results import result_of
from tournaments.permissions import plays_in
from tournaments.referee.services import _cases
from tournaments.referee.services._sitting import Detail, Sitting, incomplete
from tournaments.scorekeeping import clocks
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import sheet_of
from tournaments.services import results
from tournaments.services.changes import fresh_pairing

MOST_MINUTES = 60


def pause(sitting: Sitting) -> Detail:
    if match := sitting.pairing.match:
        control.pause(match, "referee", sitting.ruled())
    else:
        clocks.pause(sitting.pairing)
    return {}


def resume(sitting: Sitting) -> Detail:
    sitting.note_in_stream()
    _cases.restart(sitting.pairing, None)
    return {}


def add_time(sitting: Sitting) -> Detail:
    minutes = sitting.order.minutes
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refused("bad_minutes", _("Add from 1 to %(most)s minutes.") % {"most": MOST_MINUTES})
    if match := sitting.pairing.match:
        control.add_time(match, minutes * 60, sitting.ruled())
    else:
        clocks.add_minutes(sitting.pairing, minutes)
    return {"minutes": minutes}


def head_start(sitting: Sitting) -> Detail:
    """With no level, it takes away the head start that the side's opponents have."""
    if not sitting.order.level:
        if sheet_of(sitting.pairing).head_start_side != 1 - sitting.side:
            raise Refused("no_head_start", _("That side's opponents have no head start."))
        scoresheets.rule_head_start(sitting.pairing, None, "")
        return {"variant": "no_head_start", "side": sitting.side}
    if sitting.order.level not in (level for _minutes, level in sitting.case.tournament.scheme.lateness):
        raise incomplete()
    if not sitting.case.tournament.is_duplicate:
        scoresheets.rule_head_start(sitting.pairing, 1 - sitting.side, sitting.order.level)
    return {"side": sitting.side, "level": sitting.order.level}


def rewind(sitting: Sitting) -> Detail:
    match, table, before = sitting.pairing.match, sitting.table, sitting.order.event or 0
    if match is None or table is None:
        raise incomplete()
    if plays_in(sitting.by, sitting.case.tournament):
        raise Refused("plays", _("You play in this tournament, so you cannot see a hand that is in play."))
    control.rewind(match, before, sitting.ruled(about=before))
    moves = [event for number, event in table.trail if number >= before and isinstance(event, MOVES)]
    return {"seat": moves[0].seat, "moves": len(moves)}


def void(sitting: Sitting) -> Detail:
    deal = sitting.order.deal or 0
    if match := sitting.pairing.match:
        _void_later_matches(sitting, lambda pending: flow.void_hand(pending, deal))
        control.void_hand(match, deal, sitting.ruled())
    if sitting.case.tournament.is_duplicate:
        return {"variant": "void_board"} | _which_hand(sitting, "void_finished")
    if not match:
        scoresheets.rule_hand(sitting.pairing, sitting.order.deal, None)
    return _which_hand(sitting, "void_finished")


def award(sitting: Sitting) -> Detail:
    deal, side = sitting.order.deal or 0, sitting.side
    if match := sitting.pairing.match:
        _void_later_matches(sitting, lambda pending: flow.award_hand(pending, deal, side))
        control.award_hand(match, deal, side, sitting.ruled())
    elif not sitting.case.tournament.is_duplicate:
        scoresheets.rule_hand(sitting.pairing, sitting.order.deal, side)
    return {"side": side, **_which_hand(sitting, "award_finished")}


def forfeit(sitting: Sitting) -> Detail:
    both = sorted(sitting.order.sides) == [0, 1]
    sides = (0, 1) if both else (sitting.side,)
    match = sitting.pairing.match
    if match and match.status != "closed":
        _void_later_matches(sitting, lambda pending: flow.forfeit(pending, sides))
        control.forfeit(match, sides, sitting.ruled())
    else:
        sitting.note_in_stream()
        _give_result(sitting, Result(Outcome.BOTH_ABSENT) if both else _forfeit_of(sitting))
    return {"variant": "both_forfeit"} if both else {"side": sitting.side}


def correct(sitting: Sitting) -> Detail:
    result, match, tournament = sitting.order.result, sitting.pairing.match, sitting.case.tournament
    if result is None or result.outcome != Outcome.PLAYED:
        raise incomplete()
    scheme, levels = tournament.scheme, result.levels
    check_result(scheme, result)
    if match and match.status != "closed" and levels and scheme.basis == Basis.LEVELS:
        winner = _winner(result)
        _void_later_matches(sitting, lambda pending: flow.set_result(pending, levels, winner))
        control.set_result(match, levels, winner, sitting.ruled())
        # Where the last hand settles a tie, the stream's hands outweigh its winner.
        stored = fresh_pairing(tournament, sitting.pairing).result
        if not scheme.last_hand_breaks_tie or (stored and _winner(stored.value) == winner):
            return {}
    else:
        sitting.note_in_stream()
    _give_result(sitting, result)
    return {}


def _winner(result: Result) -> int | None:
    assert result.levels is not None
    first, second = map(LEVELS.index, result.levels)
    if first != second:
        return int(second > first)
    return result.won_last_hand if result.winner is None else result.winner


def _forfeit_of(sitting: Sitting) -> Result:
    """The side that stays keeps what it had earned, where the order or the earlier result tells."""
    earlier = sitting.pairing.result
    stood = sitting.order.result or (earlier.unsealed if earlier else Result())
    if sitting.case.tournament.is_duplicate:
        return Result(Outcome.FORFEIT, boards=stood.boards, winner=1 - sitting.side)
    levels = stood.levels and (stood.levels[0].rstrip("+"), stood.levels[1].rstrip("+"))
    return Result(Outcome.FORFEIT, levels, hand_points=stood.hand_points, winner=1 - sitting.side)


def _give_result(sitting: Sitting, result: Result) -> None:
    """The referee has seen in the preview which matches this voids."""
    pairing = fresh_pairing(sitting.case.tournament, sitting.pairing)
    results.correct_result(
        pairing,
        result,
        by=sitting.by,
        reason=sitting.order.reason,
        replaces=pairing.result_id,
        confirm_voids=True,
    )


def _which_hand(sitting: Sitting, variant_if_finished: str) -> Detail:
    table, deal = sitting.table, sitting.order.deal
    if deal is None or (table and table.in_hand and deal == table.deal):
        return {}
    return {"variant": variant_if_finished, "deal": deal}


def _void_later_matches(sitting: Sitting, change: Callable[[PendingEvents], None]) -> None:
    """In a knockout, tries the change on a ledger that is never stored, to learn who goes through."""
    pairing = sitting.pairing
    if sitting.table is None or not (pairing.node and pairing.result_id):
        return
    pending = PendingEvents(sitting.table, clock.now(), store.new_secret)
    # The real change meets the same refusal, and puts it into words.
    with suppress(TableRefusal):
        change(pending)
        if result := result_of(pending.table, sitting.case.tournament.scheme):
            results.void_later_matches(pairing, result, by=sitting.by)
