"""A match's state as a fold over its records. Nothing here judges: it does what each event says."""

from collections.abc import Iterable
from typing import Any, get_args

from games.engine import hand as engine
from games.engine.events import CardReturned, CardsPlayed, HandDealt, HandEvent, Passed, TributePaid
from games.engine.match import opening_score
from games.engine.rules import make_rules
from games.engine.seats import SIDES
from games.flow import events as e
from games.flow.records import MATCH_STREAM, Link, Record
from games.flow.state import ClosedHand, LeaveRequest, MatchState, Pause, SeatState, Turn, bot_name

MOVES = (CardsPlayed, Passed, TributePaid, CardReturned)
NO_RESULT = ("agreed", "deserted", "cancelled")
_HAND_STREAM_TYPES = frozenset((*get_args(HandEvent), e.HandRewound))


def replay(records: Iterable[Record], table: MatchState | None = None) -> MatchState:
    for record in records:
        table = apply(table, record)
    if table is None:
        raise ValueError("a match has at least one event")
    return table


def place_of(table: MatchState | None, event: e.Event) -> tuple[int, Link]:
    """The stream that the event goes into next, and the link that it follows."""
    if table is None:
        return MATCH_STREAM, Link()
    if isinstance(event, HandDealt):
        # Starting from the match's hash ties the hand to its commitment, and salts it.
        return table.deal + 1, Link(0, table.match_link.hash)
    if type(event) in _HAND_STREAM_TYPES:
        return table.deal, table.hand_link
    return MATCH_STREAM, table.match_link


def apply(table: MatchState | None, record: Record) -> MatchState:
    event, link = record.event, Link(record.seq, record.hash)
    if isinstance(event, e.MatchCreated):
        table = _watch_countdown(_created(event, record.at), 0)
    elif table is None:
        raise ValueError(f"a match starts with MatchCreated, not {record.type}")
    elif record.stream != MATCH_STREAM:
        table = _in_hand(table, record)
        return table._replace(seq=record.number, at=record.at, hash=record.hash, hand_link=link)
    else:
        now = table.table_time(record.at)
        for part in (_seating, _progress, _clocks, _leaving):
            table = part(table, record, now)
        table = _watch_countdown(table, now)
    return table._replace(seq=record.number, at=record.at, hash=record.hash, match_link=link)


def _created(event: e.MatchCreated, at: int) -> MatchState:
    rules = make_rules(options=event.options)
    seats = tuple(SeatState(player, ready=bot_name(player) is not None) for player in event.players)
    return MatchState(
        rules, event.settings, at, seats, opening_score(rules), opening_score(rules), event.boards
    )


def _in_hand(table: MatchState, record: Record) -> MatchState:
    event: Any = record.event
    turn = Turn(record.number, table.table_time(record.at))
    if isinstance(event, e.HandRewound):
        trail = tuple(step for step in table.trail if step[0] < event.before)
        return table._replace(hand=engine.replay(step[1] for step in trail), trail=trail, turns=(turn,) * 4)
    if isinstance(event, HandDealt):
        table = table._replace(
            deal=record.stream, in_hand=True, hand_owner=table.score.owner, trail=(), turns=(turn,) * 4
        )
    hand = engine.apply(table.hand, event)
    turns, changed = list(table.turns), hand.awaited
    if isinstance(event, MOVES):
        # The other payer, or receiver, is still on the same decision.
        changed = (event.seat, *(seat for seat in hand.awaited if seat not in table.awaited))
        timeouts = table.seats[event.seat].timeouts
        if timeouts or record.auto == "timeout":
            table = _seat(table, event.seat, timeouts=timeouts + 1 if record.auto == "timeout" else 0)
    for seat in changed:
        turns[seat] = turn
    return table._replace(hand=hand, turns=tuple(turns), trail=(*table.trail, (record.number, event)))


def _seat(table: MatchState, index: int, **changes: Any) -> MatchState:
    return _reseat(table, index, table.seats[index]._replace(**changes))


def _reseat(table: MatchState, index: int, seat: SeatState) -> MatchState:
    return table._replace(seats=(*table.seats[:index], seat, *table.seats[index + 1 :]))


def _seating(table: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.SeatTaken(seat, player):
            ready = table.status != "waiting" or bot_name(player) is not None
            turns = (*table.turns[:seat], Turn(record.number, now), *table.turns[seat + 1 :])
            leave = None if table.leave and table.leave.seat == seat else table.leave
            table = table._replace(turns=turns, leave=leave, quiet_since=now)
            return _reseat(table, seat, SeatState(player, ready, away_since=now))
        case e.SeatFreed(seat):
            return _reseat(table, seat, SeatState())._replace(quiet_since=now)
        case e.Connected(seat, connection, device):
            return _seat(table, seat, connection=connection, device=device)
        case e.Disconnected(seat):
            return _seat(table, seat, connection="", away_since=now)._replace(quiet_since=now)
        case e.Readied(seat):
            return _seat(table, seat, ready=True)
        case e.SeatsLate():
            return table._replace(late=True, unattended=table.countdown_since is None)
        case e.AutopilotEngaged(seat, cause):
            return _seat(table, seat, autopilot=cause)
        case e.AutopilotReleased(seat):
            return _seat(table, seat, autopilot=None, timeouts=0)
    return table


def _progress(table: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.MatchStarted(score):
            limit_since = now if table.settings.casual else 0
            table = _restart_grace(table, now)._replace(break_since=now, limit_since=limit_since)
            return table._replace(status="playing", opening=score, score=score)
        case e.DealCommitted() as committed:
            return table._replace(committed=committed, entropy=("", "", "", ""))
        case e.EntropyAdded(_, seat, entropy):
            return table._replace(entropy=(*table.entropy[:seat], entropy, *table.entropy[seat + 1 :]))
        case e.HandClosed(deal, _, outcome, order, score):
            closed = (*table.closed, ClosedHand(deal, outcome, order))
            return table._replace(in_hand=False, closed=closed, score=score, break_since=now, trail=())
        case e.HandOverruled(deal, outcome, order, score):
            closed = tuple(ClosedHand(deal, outcome, order) if h.deal == deal else h for h in table.closed)
            return table._replace(closed=closed, score=score, play_off=False)
        case e.PlayOffCalled():
            return table._replace(play_off=True)
        case e.MatchEnded() as result:
            table = table._replace(
                result=result, receipt=table.receipt or record.hash, leave=None, pause=None
            )
            return table._replace(status="closed" if result.cause in NO_RESULT else "finished")
    return table


def _clocks(table: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.Paused(cause):
            return table._replace(pause=Pause(cause, table.pause.at if table.pause else record.at))
        case e.Resumed() if table.pause:
            stopped_ms = table.stopped_ms + record.at - table.pause.at
            return _restart_grace(table._replace(pause=None, stopped_ms=stopped_ms), now)
        case e.TimeAdded(seconds):
            return table._replace(added_ms=table.added_ms + seconds * 1000)
        case e.OutageCredited(down_ms, grace_ms):
            table = table._replace(stopped_ms=table.stopped_ms + down_ms + grace_ms)
            table = table._replace(grace_until=max(table.grace_until, now - down_ms))
            return _no_start_after(table, table.grace_until)
    return table


def _restart_grace(table: MatchState, now: int) -> MatchState:
    return table._replace(seats=tuple(seat._replace(away_since=now) for seat in table.seats))


def _no_start_after(table: MatchState, limit: int) -> MatchState:
    """A clock that started during the outage lost nothing to it, and must not gain its whole length."""
    return table._replace(
        turns=tuple(Turn(turn.seq, min(turn.since, limit)) for turn in table.turns),
        seats=tuple(seat._replace(away_since=min(seat.away_since, limit)) for seat in table.seats),
        break_since=min(table.break_since, limit),
        countdown_since=None if table.countdown_since is None else min(table.countdown_since, limit),
        leave=table.leave and table.leave._replace(since=min(table.leave.since, limit)),
    )


def _leaving(table: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.LeaveRequested(seat):
            return table._replace(leave=LeaveRequest(seat, record.number, now))
        case e.LeaveAgreed(seat) if table.leave:
            return table._replace(leave=table.leave._replace(agreed=(*table.leave.agreed, seat)))
        case e.LeaveSettled():
            return table._replace(leave=None)
        case e.ConcessionOffered(seat):
            return _seat(table, seat, conceding=True)
        case e.ConcessionWithdrawn(seat):
            return _seat(table, seat, conceding=False)
    return table


def _watch_countdown(table: MatchState, now: int) -> MatchState:
    if table.status != "waiting" or not _is_kept_waiting(table):
        return table._replace(countdown_since=None, late=False)
    return table if table.countdown_since is not None else table._replace(countdown_since=now)


def _is_kept_waiting(table: MatchState) -> bool:
    if table.settings.casual:
        # Bots do not mind waiting.
        someone_is_ready = any(table.seats[seat].ready for seat in table.people)
        return someone_is_ready and len(table.unready) == 1 and None not in table.players
    return any(table.seats[side].ready and table.seats[side + 2].ready for side in SIDES)
