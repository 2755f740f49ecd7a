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
from tournaments.referee.services._context import Detail, RulingContext, incomplete
from tournaments.scorekeeping import clocks
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import sheet_of
from tournaments.services import results
from tournaments.services.changes import fresh_pairing

MOST_MINUTES = 60


def pause(context: RulingContext) -> Detail:
    if match := context.pairing.match:
        control.pause(match, "referee", context.ruled())
    else:
        clocks.pause(context.pairing)
    return {}


def resume(context: RulingContext) -> Detail:
    context.note_in_stream()
    _cases.restart(context.pairing, None)
    return {}


def add_time(context: RulingContext) -> Detail:
    minutes = context.request.minutes
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refused("bad_minutes", _("Add from 1 to %(most)s minutes.") % {"most": MOST_MINUTES})
    if match := context.pairing.match:
        control.add_time(match, minutes * 60, context.ruled())
    else:
        clocks.add_minutes(context.pairing, minutes)
    return {"minutes": minutes}


def head_start(context: RulingContext) -> Detail:
    """With no level, it takes away the head start that the side's opponents have."""
    if not context.request.level:
        if sheet_of(context.pairing).head_start_side != 1 - context.side:
            raise Refused("no_head_start", _("That side's opponents have no head start."))
        scoresheets.rule_head_start(context.pairing, None, "")
        return {"variant": "no_head_start", "side": context.side}
    if context.request.level not in (level for _minutes, level in context.case.tournament.scheme.lateness):
        raise incomplete()
    if not context.case.tournament.is_duplicate:
        scoresheets.rule_head_start(context.pairing, 1 - context.side, context.request.level)
    return {"side": context.side, "level": context.request.level}


def rewind(context: RulingContext) -> Detail:
    match, state, before = context.pairing.match, context.state, context.request.event or 0
    if match is None or state is None:
        raise incomplete()
    if plays_in(context.by, context.case.tournament):
        raise Refused("plays", _("You play in this tournament, so you cannot see a hand that is in play."))
    control.rewind(match, before, context.ruled(about=before))
    moves = [event for number, event in state.hand_log if number >= before and isinstance(event, MOVES)]
    return {"seat": moves[0].seat, "moves": len(moves)}


def void(context: RulingContext) -> Detail:
    deal = context.request.deal or 0
    if match := context.pairing.match:
        _void_later_matches(context, lambda pending: flow.void_hand(pending, deal))
        control.void_hand(match, deal, context.ruled())
    if context.case.tournament.is_duplicate:
        return {"variant": "void_board"} | _which_hand(context, "void_finished")
    if not match:
        scoresheets.rule_hand(context.pairing, context.request.deal, None)
    return _which_hand(context, "void_finished")


def award(context: RulingContext) -> Detail:
    deal, side = context.request.deal or 0, context.side
    if match := context.pairing.match:
        _void_later_matches(context, lambda pending: flow.award_hand(pending, deal, side))
        control.award_hand(match, deal, side, context.ruled())
    elif not context.case.tournament.is_duplicate:
        scoresheets.rule_hand(context.pairing, context.request.deal, side)
    return {"side": side, **_which_hand(context, "award_finished")}


def forfeit(context: RulingContext) -> Detail:
    both = sorted(context.request.sides) == [0, 1]
    sides = (0, 1) if both else (context.side,)
    match = context.pairing.match
    if match and match.status != "closed":
        _void_later_matches(context, lambda pending: flow.forfeit(pending, sides))
        control.forfeit(match, sides, context.ruled())
    else:
        context.note_in_stream()
        _give_result(context, Result(Outcome.BOTH_ABSENT) if both else _forfeit_of(context))
    return {"variant": "both_forfeit"} if both else {"side": context.side}


def correct(context: RulingContext) -> Detail:
    result, match, tournament = context.request.result, context.pairing.match, context.case.tournament
    if result is None or result.outcome != Outcome.PLAYED:
        raise incomplete()
    scheme, levels = tournament.scheme, result.levels
    check_result(scheme, result)
    if match and match.status != "closed" and levels and scheme.basis == Basis.LEVELS:
        winner = _winner(result)
        _void_later_matches(context, lambda pending: flow.set_result(pending, levels, winner))
        control.set_result(match, levels, winner, context.ruled())
        # Where the last hand settles a tie, the stream's hands outweigh its winner.
        stored = fresh_pairing(tournament, context.pairing).result
        if not scheme.last_hand_breaks_tie or (stored and _winner(stored.value) == winner):
            return {}
    else:
        context.note_in_stream()
    _give_result(context, result)
    return {}


def _winner(result: Result) -> int | None:
    assert result.levels is not None
    first, second = map(LEVELS.index, result.levels)
    if first != second:
        return int(second > first)
    return result.won_last_hand if result.winner is None else result.winner


def _forfeit_of(context: RulingContext) -> Result:
    """The side that stays keeps what it had earned, where the order or the earlier result tells."""
    earlier = context.pairing.result
    stood = context.request.result or (earlier.unsealed if earlier else Result())
    if context.case.tournament.is_duplicate:
        return Result(Outcome.FORFEIT, boards=stood.boards, winner=1 - context.side)
    levels = stood.levels and (stood.levels[0].rstrip("+"), stood.levels[1].rstrip("+"))
    return Result(Outcome.FORFEIT, levels, hand_points=stood.hand_points, winner=1 - context.side)


def _give_result(context: RulingContext, result: Result) -> None:
    """The referee has seen in the preview which matches this voids."""
    pairing = fresh_pairing(context.case.tournament, context.pairing)
    results.correct_result(
        pairing,
        result,
        by=context.by,
        reason=context.request.reason,
        replaces=pairing.result_id,
        confirm_voids=True,
    )


def _which_hand(context: RulingContext, variant_if_finished: str) -> Detail:
    state, deal = context.state, context.request.deal
    if deal is None or (state and state.in_hand and deal == state.deal):
        return {}
    return {"variant": variant_if_finished, "deal": deal}


def _void_later_matches(context: RulingContext, change: Callable[[PendingEvents], None]) -> None:
    """In a knockout, tries the change on a ledger that is never stored, to learn who goes through."""
    pairing = context.pairing
    if context.state is None or not (pairing.node and pairing.result_id):
        return
    pending = PendingEvents(context.state, clock.now(), store.new_secret)
    # The real change meets the same refusal, and puts it into words.
    with suppress(TableRefusal):
        change(pending)
        if result := result_of(pending.state, context.case.tournament.scheme):
            results.void_later_matches(pairing, result, by=context.by)
