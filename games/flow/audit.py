"""Checking a match from its stored text alone: the hashes, the deals, every move, and the result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from games.engine import shuffle
from games.engine.cards import LEVELS
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.errors import Refusal
from games.engine.events import CardReturned, CardsPlayed, HandDealt, Passed, TributePaid
from games.engine.hand import decide
from games.engine.match import leading_side
from games.engine.rules import RULES_VERSION, make_rules
from games.engine.seats import SIDES
from games.flow import events as e
from games.flow import fold, outcomes, rulings
from games.flow.commands import may_stir
from games.flow.records import MATCH_STREAM, Record, chained_hash, parse
from games.flow.state import ClosedHand, MatchState
from games.flow.timers import countdown_ends

_AFTER_THE_END = (e.Ruled, e.HandOverruled, e.ResultRevised)


Fault: TypeAlias = Literal[
    "hash",
    "order",
    "missing",
    "unreadable",
    "move",
    "deal",
    "consequence",
    "ruling",
    "score",
    "result",
    "impossible",
]


class Discrepancy(Exception):
    """Which event is wrong, the kind of fault, and the detail in English."""

    def __init__(self, number: int, fault: Fault, detail: str) -> None:
        super().__init__(f"event {number}: {detail}")
        self.number, self.fault, self.detail = number, fault, detail


class _Wrong(Exception):
    """Its arguments are a Discrepancy's, less the number."""


def audit(stored: Iterable[tuple[str, str]]) -> tuple[MatchState, list[Record]]:
    """Takes each event's body and hash, in order. Raises Discrepancy at the first that is wrong."""
    auditor = _Auditor()
    for number, (body, stored_hash) in enumerate(stored, 1):
        try:
            auditor.take(number, parse(body, stored_hash))
        except _Wrong as wrong:
            raise Discrepancy(number, *wrong.args) from None
        except Refusal as refusal:
            raise Discrepancy(number, "move", f"the rules refuse this move ({refusal.code})") from None
        except (ValueError, RecursionError) as error:
            raise Discrepancy(number, "unreadable", str(error)) from None
        except (LookupError, TypeError, OverflowError, AssertionError):
            raise Discrepancy(
                number, "impossible", "it holds a value that no match could have here"
            ) from None
    if auditor.table is None:
        raise Discrepancy(1, "missing", "MatchCreated is missing")
    if auditor.owed:
        raise Discrepancy(auditor.table.seq + 1, "missing", f"{type(auditor.owed[0]).__name__} is missing")
    return auditor.table, auditor.records


def _expect(condition: object, detail: str, fault: Fault = "impossible") -> None:
    if not condition:
        raise _Wrong(fault, detail)


class _Auditor:
    def __init__(self) -> None:
        self.table: MatchState | None = None
        self.records: list[Record] = []
        # The events that the rules say must come next.
        self.owed: list[e.Event] = []
        self._ruled_at: int | None = None
        self._hands_before_play_off = 0

    def take(self, number: int, record: Record) -> None:
        stream, after = fold.place_of(self.table, record.event)
        _expect(record.number == number, f"it is numbered {record.number}", "order")
        _expect(
            (record.stream, record.seq) == (stream, after.seq + 1),
            "it is out of place in its stream",
            "order",
        )
        _expect(
            record.hash == chained_hash(after.hash, record.body), "its hash does not match its text", "hash"
        )
        if self.table is not None:
            _expect(record.at >= self.table.at, "it is dated before the event that it follows")
            self._judge(self.table, record)
        self.table = fold.apply(self.table, record)
        self.records.append(record)
        if self.table.in_hand and self.table.hand and self.table.hand.phase == "over":
            order = self.table.hand.order
            score = outcomes.score_after(self.table, "played", order)
            self.owed = [e.HandClosed(self.table.deal, record.hash, "played", order, score)]

    def _judge(self, table: MatchState, record: Record) -> None:
        event = record.event
        _expect(not table.is_over or isinstance(event, _AFTER_THE_END), "the match is already over")
        if isinstance(event, HandDealt):
            _expect(self._may_deal(table, record.at), "the match had reached its limit, so no hand was due")
        elif isinstance(event, e.PlayOffCalled):
            self._hands_before_play_off = table.score.hands
        if not self.owed and record.stream != MATCH_STREAM and not isinstance(event, e.HandRewound):
            self.owed = list(_hand_events(table, event))
        if self.owed:
            expected = self.owed.pop(0)
            if isinstance(event, HandDealt):
                # A later release has more options, each with a default that keeps this hand as it was.
                event = replace(event, options=make_rules(options=event.options).as_dict())
                _expect(event == expected, "HandDealt is not the deal that the secret gives here", "deal")
            _expect(event == expected, f"{record.type} is not what the rules give here", "consequence")
        elif isinstance(event, e.Ruled):
            self._ruled_at = record.at
        else:
            _judge_around_hands(table, record, self.records[-1].event, ruled=self._ruled_at == record.at)

    def _may_deal(self, table: MatchState, at: int) -> bool:
        if table.play_off:
            return table.score.hands == self._hands_before_play_off
        return table.is_redeal_due or outcomes.limit_reached(table, table.table_time(at)) is None


def _hand_events(table: MatchState, event: e.Event) -> Sequence[e.Event]:
    _expect(table.status == "playing" and not table.pause, "the table is not in play")
    if isinstance(event, HandDealt):
        _expect(
            event.rules_version == RULES_VERSION,
            f"rules version {event.rules_version} is unknown",
            "unreadable",
        )
        _expect(
            table.committed and table.committed.deal == table.deal + 1, "no secret was committed to", "deal"
        )
        _expect(table.score.winner is None, "the match is already won")
        return outcomes.next_deal(table)
    _expect(table.in_hand, "no hand is in play")
    assert table.hand is not None
    return decide(table.hand, _move_of(event))


def _move_of(event: e.Event) -> Move:
    match event:
        case CardsPlayed():
            return PlayCards(event.seat, event.cards, str(event.reading))
        case Passed():
            return Pass(event.seat)
        case TributePaid():
            return PayTribute(event.seat, event.card)
        case CardReturned():
            return ReturnCard(event.seat, event.card)
    raise _Wrong("impossible", f"no move led to {type(event).__name__}")


def _judge_around_hands(table: MatchState, record: Record, previous: e.Event, *, ruled: bool) -> None:
    now = table.table_time(record.at)
    match event := record.event:
        case e.MatchCreated():
            raise _Wrong("impossible", "the match already exists")
        case e.MatchStarted():
            seats = (None, getattr(previous, "seat", None))
            _expect(table.status == "waiting" and not table.unready, "the players are not all ready")
            _expect(
                event in [outcomes.opening(table, now, seat) for seat in seats],
                "the opening score is wrong",
                "score",
            )
        case e.DealCommitted():
            is_first = table.committed is None or table.committed.deal == table.deal
            _expect(
                is_first and event.deal == table.deal + 1 and not table.in_hand,
                "no new secret is due",
                "deal",
            )
            _expect(
                event.shuffle_version == shuffle.SHUFFLE_VERSION,
                "the shuffle's version is unknown",
                "unreadable",
            )
            _expect(
                event.commitment == shuffle.commitment(event.secret),
                "the secret is not the one committed to",
                "deal",
            )
            is_the_boards = not table.boards or event.secret == table.boards[table.deal].secret
            _expect(is_the_boards, "the secret is not the board's", "deal")
        case e.EntropyAdded():
            _expect(
                event.deal == table.deal + 1 and may_stir(table, event.seat), "no deal was open to entropy"
            )
        case e.TimeAdded():
            _expect(event.seconds > 0, "time can only be added")
        case e.HandRewound():
            _expect(
                ruled and rulings.can_rewind(table, event.before), "no ruling allows this rewind", "ruling"
            )
        case e.HandClosed():
            _expect(table.in_hand and event.outcome != "played", "the hand was not played to its end")
            _expect(ruled or event.outcome == "abandoned", "no ruling closed this hand", "ruling")
            _expect(
                (event.deal, event.last_hash) == (table.deal, table.hand_link.hash), "it names another hand"
            )
            _expect(
                event.score == outcomes.score_after(table, event.outcome, event.order),
                "the score is wrong",
                "score",
            )
        case e.HandOverruled():
            score = outcomes.score_if_overruled(table, ClosedHand(event.deal, event.outcome, event.order))
            _expect(ruled and event.outcome != "played", "no ruling changed this hand", "ruling")
            _expect(event.score == score, "the score is wrong", "score")
        case e.PlayOffCalled():
            is_tied = table.settings.play_off_tie and leading_side(table.score, table.rules) is None
            _expect(
                is_tied and not table.play_off and outcomes.limit_reached(table, now), "no play-off is due"
            )
        case e.ResultRevised():
            _expect(ruled and table.is_over, "no ruling revised the result", "ruling")
            if isinstance(previous, e.HandOverruled):
                _expect(
                    event == rulings.revised_result(table),
                    "the result does not follow from the hands",
                    "result",
                )
        case e.MatchEnded():
            _expect(not table.is_over and not table.in_hand, "the match cannot end here")
            _expect(
                _follows(table, event, now, ruled=ruled), "the result does not follow from the play", "result"
            )
    if isinstance(event, e.MatchEnded):
        _expect(
            {*event.levels} <= {*LEVELS, "A+"} and event.winner in (None, *SIDES),
            "there is no such result",
            "result",
        )
    if isinstance(previous, e.HandClosed) and previous.outcome == "abandoned":
        _expect(isinstance(event, e.MatchEnded), "a hand was abandoned and the match went on")


def _follows(table: MatchState, result: e.MatchEnded, now: int, *, ruled: bool) -> bool:
    if result.cause == "ruled":
        return ruled
    if result.cause in fold.NO_RESULT:
        _expect(
            table.settings.casual or result.cause == "cancelled",
            "only a casual table closes itself",
            "result",
        )
        return result == e.MatchEnded(result.cause, None, outcomes.final_levels(table.score))
    if result.cause in ("conceded", "late"):
        (side,) = result.forfeited
        pair = (table.seats[side], table.seats[side + 2])
        conceded = {seat.conceding for seat in pair if seat.is_person} == {True}
        was_late = (
            table.late and not all(seat.ready for seat in pair) and now >= (countdown_ends(table) or now + 1)
        )
        is_due = conceded if result.cause == "conceded" else was_late
        return is_due and result == outcomes.forfeit_result(table, result.cause, (side,))
    is_due = table.play_off or outcomes.limit_reached(table, now) == result.cause
    return is_due and result == outcomes.played_result(table, result.cause)
