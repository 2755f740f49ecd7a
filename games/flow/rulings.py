"""What an official can do to a table. Each is a new event: nothing is edited."""

from dataclasses import astuple

from games.engine.seats import partner_of
from games.flow import events as e
from games.flow import outcomes, progress
from games.flow.fold import MOVES
from games.flow.ledger import Ledger, require
from games.flow.table import ClosedHand, Table


def pause(ledger: Ledger, cause: e.PauseCause) -> None:
    """A pause of the whole round, or for a call, never replaces one that the table already has."""
    table = ledger.table
    if not table.is_over and (table.pause is None or (cause == "referee" and table.pause.cause != cause)):
        ledger.add(e.Paused(cause))


def resume(ledger: Ledger, only: e.PauseCause | None = None) -> None:
    if ledger.table.pause and only in (None, ledger.table.pause.cause):
        ledger.add(e.Resumed())


def add_time(ledger: Ledger, seconds: int) -> None:
    if not ledger.table.is_over:
        ledger.add(e.TimeAdded(seconds))


def can_rewind(table: Table, before: int) -> bool:
    return table.in_hand and any(
        number == before and isinstance(event, MOVES) for number, event in table.trail
    )


def rewind(ledger: Ledger, before: int) -> None:
    require(can_rewind(ledger.table, before), "cannot_rewind")
    ledger.add(e.HandRewound(before))


def void_hand(ledger: Ledger, deal: int) -> None:
    _settle_hand(ledger, ClosedHand(deal, "voided", ()))


def award_hand(ledger: Ledger, deal: int, side: int) -> None:
    _settle_hand(ledger, ClosedHand(deal, "awarded", (side, partner_of(side))))


def _settle_hand(ledger: Ledger, hand: ClosedHand) -> None:
    table = ledger.table
    require(1 <= hand.deal <= table.deal, "no_such_hand")
    require(table.status != "closed", "match_over")
    if table.in_hand and hand.deal == table.deal:
        progress.close_hand(ledger, hand.outcome, hand.order)
        return
    require(hand not in table.closed, "no_change")
    ledger.add(e.HandOverruled(*hand, outcomes.score_if_overruled(table, hand)))
    if table.is_over:
        ledger.add(revised_result(ledger.table))
    elif not table.in_hand or ledger.table.score.winner is not None:
        progress.end_if_decided(ledger)


def revised_result(table: Table) -> e.ResultRevised:
    """The result of a finished match by its present score. A forfeit stays one."""
    assert table.result is not None
    if table.result.forfeited:
        result = outcomes.forfeit_result(table, table.result.cause, table.result.forfeited)
    else:
        result = outcomes.played_result(table, "ruled" if table.score.winner is None else "passed_ace")
    return e.ResultRevised(*astuple(result))


def set_result(ledger: Ledger, levels: tuple[str, str], winner: int | None) -> None:
    _end_or_revise(ledger, e.MatchEnded("ruled", winner, levels))


def forfeit(ledger: Ledger, sides: tuple[int, ...]) -> None:
    _end_or_revise(ledger, outcomes.forfeit_result(ledger.table, "ruled", sides))


def _end_or_revise(ledger: Ledger, result: e.MatchEnded) -> None:
    if ledger.table.is_over:
        ledger.add(e.ResultRevised(*astuple(result)))
    else:
        progress.end(ledger, result)


def cancel(ledger: Ledger) -> None:
    if not ledger.table.is_over:
        progress.end_without_result(ledger, "cancelled")


def settle_leave(ledger: Ledger, *, granted: bool) -> None:
    """A seat that may leave goes to autopilot, until it is given to a substitute."""
    leave = ledger.table.leave
    require(leave, "no_request")
    assert leave is not None
    ledger.add(e.LeaveSettled(leave.seat, "granted" if granted else "refused"))
    if granted:
        ledger.add(e.AutopilotEngaged(leave.seat, "left"))
        if not ledger.table.seats[leave.seat].ready:
            ledger.add(e.Readied(leave.seat))
            progress.start_if_ready(ledger, leave.seat)
