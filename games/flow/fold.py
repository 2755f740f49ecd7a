"""A match's state as a fold over its records. Events are applied without validation."""

from collections.abc import Iterable
from typing import Any, get_args

from games.engine import hand as engine
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.events import CardReturned, CardsPlayed, HandDealt, HandEvent, Passed, TributePaid
from games.engine.match import opening_score
from games.engine.rules import make_rules
from games.engine.seats import SIDES
from games.flow import events as e
from games.flow.records import MATCH_STREAM, ChainHead, Record
from games.flow.state import ClosedHand, Ending, LeaveRequest, MatchState, Pause, SeatState, Turn, bot_name

MOVES = (CardsPlayed, Passed, TributePaid, CardReturned)
NO_RESULT = ("agreed", "deserted", "cancelled")
_HAND_STREAM_TYPES = frozenset((*get_args(HandEvent), e.HandRewound))


def replay(records: Iterable[Record], state: MatchState | None = None) -> MatchState:
    for record in records:
        state = apply(state, record)
    if state is None:
        raise ValueError("a match has at least one event")
    return state


def move_of(event: e.Event) -> Move:
    """The command that one of the `MOVES` records."""
    match event:
        case CardsPlayed():
            return PlayCards(event.seat, event.cards, str(event.reading))
        case Passed():
            return Pass(event.seat)
        case TributePaid():
            return PayTribute(event.seat, event.card)
        case CardReturned():
            return ReturnCard(event.seat, event.card)
    raise TypeError(f"{type(event).__name__} is no move")


def next_position(state: MatchState | None, event: e.Event) -> tuple[int, ChainHead]:
    """The stream that the event goes into next, and the link that it follows."""
    if state is None:
        return MATCH_STREAM, ChainHead()
    if isinstance(event, HandDealt):
        # Starting from the match's hash ties the hand to its commitment, and salts it.
        return state.deal + 1, ChainHead(0, state.match_link.hash)
    if type(event) in _HAND_STREAM_TYPES:
        return state.deal, state.hand_link
    return MATCH_STREAM, state.match_link


def apply(state: MatchState | None, record: Record) -> MatchState:
    event, link = record.event, ChainHead(record.seq, record.hash)
    if isinstance(event, e.MatchCreated):
        state = _watch_countdown(_created(event, record.at), 0)
    elif state is None:
        raise ValueError(f"a match starts with MatchCreated, not {record.type}")
    elif record.stream != MATCH_STREAM:
        state = _in_hand(state, record)
        return state._replace(seq=record.number, at=record.at, hash=record.hash, hand_link=link)
    else:
        state = _reopened(state, record.at) if isinstance(event, e.MatchReopened) else state
        now = state.table_time(record.at)
        for part in (_seating, _progress, _result, _clocks, _leaving):
            state = part(state, record, now)
        state = _watch_countdown(state, now)
    return state._replace(seq=record.number, at=record.at, hash=record.hash, match_link=link)


def _created(event: e.MatchCreated, at: int) -> MatchState:
    rules = make_rules(options=event.options)
    seats = tuple(SeatState(player, ready=bot_name(player) is not None) for player in event.players)
    return MatchState(
        rules, event.settings, at, seats, opening_score(rules), opening_score(rules), event.boards
    )


def _in_hand(state: MatchState, record: Record) -> MatchState:
    event: Any = record.event
    turn = Turn(record.number, state.table_time(record.at))
    if isinstance(event, e.HandRewound):
        hand_log = tuple(step for step in state.hand_log if step[0] < event.before)
        return state._replace(
            hand=engine.replay(step[1] for step in hand_log), hand_log=hand_log, turns=(turn,) * 4
        )
    if isinstance(event, HandDealt):
        state = state._replace(
            deal=record.stream, in_hand=True, hand_owner=state.score.owner, hand_log=(), turns=(turn,) * 4
        )
    hand = engine.apply(state.hand, event)
    turns, changed = list(state.turns), hand.awaited
    if isinstance(event, MOVES):
        # The other payer, or receiver, is still on the same decision.
        changed = (event.seat, *(seat for seat in hand.awaited if seat not in state.awaited))
        timeouts = state.seats[event.seat].timeouts
        if timeouts or record.auto == "timeout":
            state = _seat(state, event.seat, timeouts=timeouts + 1 if record.auto == "timeout" else 0)
    for seat in changed:
        turns[seat] = turn
    return state._replace(hand=hand, turns=tuple(turns), hand_log=(*state.hand_log, (record.number, event)))


def _seat(state: MatchState, index: int, **changes: Any) -> MatchState:
    return _reseat(state, index, state.seats[index]._replace(**changes))


def _reseat(state: MatchState, index: int, seat: SeatState) -> MatchState:
    return state._replace(seats=(*state.seats[:index], seat, *state.seats[index + 1 :]))


def _seating(state: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.SeatTaken(seat, player):
            ready = state.status != "waiting" or bot_name(player) is not None
            turns = (*state.turns[:seat], Turn(record.number, now), *state.turns[seat + 1 :])
            leave = None if state.leave and state.leave.seat == seat else state.leave
            state = state._replace(turns=turns, leave=leave, quiet_since=now)
            return _reseat(state, seat, SeatState(player, ready, away_since=now))
        case e.SeatFreed(seat):
            return _reseat(state, seat, SeatState())._replace(quiet_since=now)
        case e.Connected(seat, connection, device):
            return _seat(state, seat, connection=connection, device=device)
        case e.Disconnected(seat):
            return _seat(state, seat, connection="", away_since=now)._replace(quiet_since=now)
        case e.Readied(seat):
            return _seat(state, seat, ready=True)
        case e.SeatsLate():
            return state._replace(late=True, unattended=state.countdown_since is None)
        case e.AutopilotEngaged(seat, cause):
            return _seat(state, seat, autopilot=cause)
        case e.AutopilotReleased(seat):
            return _seat(state, seat, autopilot=None, timeouts=0)
    return state


def _progress(state: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.MatchStarted(score):
            limit_since = now if state.settings.casual else 0
            state = _restart_grace(state, now)._replace(break_since=now, limit_since=limit_since)
            return state._replace(status="playing", opening=score, score=score)
        case e.DealCommitted() as committed:
            return state._replace(committed=committed, entropy=("", "", "", ""))
        case e.EntropyAdded(_, seat, entropy):
            return state._replace(entropy=(*state.entropy[:seat], entropy, *state.entropy[seat + 1 :]))
        case e.HandClosed(deal, _, outcome, order, score):
            closed = (*state.closed, ClosedHand(deal, outcome, order))
            return state._replace(in_hand=False, closed=closed, score=score, break_since=now, hand_log=())
        case e.HandOverruled(deal, outcome, order, score):
            closed = tuple(ClosedHand(deal, outcome, order) if h.deal == deal else h for h in state.closed)
            return state._replace(closed=closed, score=score, play_off=False, rescored_at=record.number)
        case e.PlayOffCalled():
            return state._replace(play_off=True)
    return state


def _result(state: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.ResultSetAside():
            return state._replace(is_result_given=False, rescored_at=record.number)
        case e.MatchEnded() as result:
            ending = state.ending or Ending(
                result, now, state.status != "waiting", state.closed, state.play_off
            )
            if state.ending is None:
                is_given = ending.was_cut_short
            elif state.rescored_at == state.seq:
                is_given = state.is_result_given and bool(result.forfeited)
            else:
                is_given = True
            return state._replace(
                status="closed" if result.cause in NO_RESULT else "finished",
                result=result,
                receipt=state.receipt or record.hash,
                ending=ending,
                is_result_given=is_given,
                play_off=ending.play_off and state.closed == ending.closed,
                leave=None,
                pause=None,
            )
    return state


def _reopened(state: MatchState, at: int) -> MatchState:
    """Every device has to claim its seat again, and gets the usual time to do so."""
    assert state.ending is not None
    now = state.ending.table_time
    return state._replace(
        status="playing" if state.ending.had_started else "waiting",
        result=None,
        receipt="",
        ending=None,
        is_result_given=False,
        committed=None,
        stopped_ms=at - state.created_at - now,
        break_since=now,
        seats=tuple(seat._replace(connection="", away_since=now, conceding=False) for seat in state.seats),
    )


def _clocks(state: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.Paused(cause, restarts_turn):
            if restarts_turn:
                state = state._replace(turns=tuple(Turn(turn.seq, now) for turn in state.turns))
            return state._replace(pause=Pause(cause, state.pause.at if state.pause else record.at))
        case e.Resumed() if state.pause:
            stopped_ms = state.stopped_ms + record.at - state.pause.at
            return _restart_grace(state._replace(pause=None, stopped_ms=stopped_ms), now)
        case e.TimeAdded(seconds):
            return state._replace(added_ms=state.added_ms + seconds * 1000)
        case e.TimeTakenBack(seconds):
            return state._replace(added_ms=state.added_ms - seconds * 1000)
        case e.OutageCredited(down_ms, grace_ms):
            state = state._replace(stopped_ms=state.stopped_ms + down_ms + grace_ms)
            state = state._replace(grace_until=max(state.grace_until, now - down_ms))
            return _no_start_after(state, state.grace_until)
    return state


def _restart_grace(state: MatchState, now: int) -> MatchState:
    return state._replace(seats=tuple(seat._replace(away_since=now) for seat in state.seats))


def _no_start_after(state: MatchState, limit: int) -> MatchState:
    """A clock that started during the outage lost nothing to it, and must not gain its whole length."""
    return state._replace(
        turns=tuple(Turn(turn.seq, min(turn.since, limit)) for turn in state.turns),
        seats=tuple(seat._replace(away_since=min(seat.away_since, limit)) for seat in state.seats),
        break_since=min(state.break_since, limit),
        countdown_since=None if state.countdown_since is None else min(state.countdown_since, limit),
        leave=state.leave and state.leave._replace(since=min(state.leave.since, limit)),
    )


def _leaving(state: MatchState, record: Record, now: int) -> MatchState:
    match record.event:
        case e.LeaveRequested(seat):
            return state._replace(leave=LeaveRequest(seat, record.number, now))
        case e.LeaveAgreed(seat) if state.leave:
            return state._replace(leave=state.leave._replace(agreed=(*state.leave.agreed, seat)))
        case e.LeaveSettled():
            return state._replace(leave=None)
        case e.ConcessionOffered(seat):
            return _seat(state, seat, conceding=True)
        case e.ConcessionWithdrawn(seat):
            return _seat(state, seat, conceding=False)
    return state


def _watch_countdown(state: MatchState, now: int) -> MatchState:
    if state.status != "waiting" or not _is_kept_waiting(state):
        return state._replace(countdown_since=None, late=False)
    return state if state.countdown_since is not None else state._replace(countdown_since=now)


def _is_kept_waiting(state: MatchState) -> bool:
    if state.settings.casual:
        # Only a waiting person starts the countdown.
        someone_is_ready = any(state.seats[seat].ready for seat in state.people)
        return someone_is_ready and len(state.unready) == 1 and None not in state.players
    return any(state.seats[side].ready and state.seats[side + 2].ready for side in SIDES)
