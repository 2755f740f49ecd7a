"""Checking a match from its stored text alone: the hashes, the deals, every move, and the result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from games.engine import shuffle
from games.engine.cards import LEVELS
from games.engine.errors import Refusal
from games.engine.events import HandDealt
from games.engine.hand import decide
from games.engine.match import leading_side
from games.engine.rules import RULES_VERSION, make_rules
from games.engine.seats import SIDES
from games.flow import events as e
from games.flow import fold, outcomes, results, rulings
from games.flow.commands import may_add_entropy
from games.flow.records import MATCH_STREAM, Record, chained_hash, parse
from games.flow.state import ClosedHand, MatchState
from games.flow.timers import countdown_ends

_AFTER_THE_END = (e.Ruled, e.HandOverruled, e.ResultRevised, e.ResultSetAside, e.MatchReopened)
# An official's result may go by a scoring in which the levels go on past A.
_RESULT_LEVELS = {*LEVELS, "A+", *map(str, range(15, 100))}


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


def _(detail: str) -> str:
    """Marks a detail for the catalogues. The page that shows it translates it."""
    return detail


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
                number, "impossible", _("it holds a value that no match could have here")
            ) from None
    if auditor.state is None:
        raise Discrepancy(1, "missing", _("MatchCreated is missing"))
    if auditor.owed:
        raise Discrepancy(auditor.state.seq + 1, "missing", f"{type(auditor.owed[0]).__name__} is missing")
    return auditor.state, auditor.records


def _expect(condition: object, detail: str, fault: Fault = "impossible") -> None:
    if not condition:
        raise _Wrong(fault, detail)


class _Auditor:
    def __init__(self) -> None:
        self.state: MatchState | None = None
        self.records: list[Record] = []
        # The events that the rules require next.
        self.owed: list[e.Event] = []
        self._ruled_at: int | None = None
        self._hands_before_play_off = 0
        self._rulings: set[str] = set()
        self._played: set[ClosedHand] = set()

    def take(self, number: int, record: Record) -> None:
        stream, after = fold.next_position(self.state, record.event)
        _expect(record.number == number, f"it is numbered {record.number}", "order")
        _expect(
            (record.stream, record.seq) == (stream, after.seq + 1),
            _("it is out of place in its stream"),
            "order",
        )
        _expect(
            record.hash == chained_hash(after.hash, record.body),
            _("its hash does not match its text"),
            "hash",
        )
        if self.state is not None:
            _expect(record.at >= self.state.at, _("it is dated before the event that it follows"))
            self._judge(self.state, record)
        self.state = fold.apply(self.state, record)
        self.records.append(record)
        if self.state.in_hand and self.state.hand and self.state.hand.phase == "over":
            order = self.state.hand.order
            score = outcomes.score_after(self.state, "played", order)
            self.owed = [e.HandClosed(self.state.deal, record.hash, "played", order, score)]
            self._played.add(ClosedHand(self.state.deal, "played", order))
        elif isinstance(record.event, e.ResultSetAside):
            self.owed = [results.by_the_play(self.state)]

    def _judge(self, state: MatchState, record: Record) -> None:
        event = record.event
        _expect(not state.is_over or isinstance(event, _AFTER_THE_END), _("the match is already over"))
        if isinstance(event, HandDealt):
            _expect(
                self._may_deal(state, record.at), _("the match had reached its limit, so no hand was due")
            )
        elif isinstance(event, e.PlayOffCalled):
            self._hands_before_play_off = state.score.hands
        if not self.owed and record.stream != MATCH_STREAM and not isinstance(event, e.HandRewound):
            self.owed = list(_hand_events(state, event))
        if self.owed:
            expected = self.owed.pop(0)
            if isinstance(event, HandDealt):
                # A later release has more options, each with a default that keeps this hand as it was.
                event = replace(event, options=make_rules(options=event.options).as_dict())
                _expect(event == expected, _("HandDealt is not the deal that the secret gives here"), "deal")
            _expect(event == expected, f"{record.type} is not what the rules give here", "consequence")
        elif isinstance(event, e.Ruled):
            _expect(event.revokes in ("", *self._rulings), _("it revokes no earlier ruling"), "ruling")
            self._ruled_at = record.at
            self._rulings.add(event.ruling)
        else:
            if isinstance(event, e.HandOverruled) and event.outcome == "played":
                is_as_played = ClosedHand(event.deal, event.outcome, event.order) in self._played
                _expect(is_as_played, _("the hand was not played so"), "ruling")
            _judge_around_hands(state, record, self.records[-1].event, ruled=self._ruled_at == record.at)

    def _may_deal(self, state: MatchState, at: int) -> bool:
        if state.play_off:
            return state.score.hands == self._hands_before_play_off
        return state.is_redeal_due or outcomes.limit_reached(state, state.table_time(at)) is None


def _hand_events(state: MatchState, event: e.Event) -> Sequence[e.Event]:
    _expect(state.status == "playing" and not state.pause, _("the table is not in play"))
    if isinstance(event, HandDealt):
        _expect(
            event.rules_version == RULES_VERSION,
            f"rules version {event.rules_version} is unknown",
            "unreadable",
        )
        _expect(
            state.committed and state.committed.deal == state.deal + 1,
            _("no secret was committed to"),
            "deal",
        )
        _expect(state.score.winner is None, _("the match is already won"))
        return outcomes.next_deal(state)
    _expect(state.in_hand, _("no hand is in play"))
    assert state.hand is not None
    _expect(isinstance(event, fold.MOVES), _("no move led to it"))
    return decide(state.hand, fold.move_of(event))


def _judge_around_hands(state: MatchState, record: Record, previous: e.Event, *, ruled: bool) -> None:
    now = state.table_time(record.at)
    match event := record.event:
        case e.MatchCreated():
            raise _Wrong("impossible", _("the match already exists"))
        case e.MatchStarted():
            seats = (None, getattr(previous, "seat", None))
            _expect(state.status == "waiting" and not state.unready, _("the players are not all ready"))
            _expect(
                event in [outcomes.opening(state, now, seat) for seat in seats],
                _("the opening score is wrong"),
                "score",
            )
        case e.DealCommitted():
            is_first = state.committed is None or state.committed.deal == state.deal
            _expect(
                is_first and event.deal == state.deal + 1 and not state.in_hand,
                _("no new secret is due"),
                "deal",
            )
            _expect(
                event.shuffle_version == shuffle.SHUFFLE_VERSION,
                _("the shuffle's version is unknown"),
                "unreadable",
            )
            _expect(
                event.commitment == shuffle.commitment(event.secret),
                _("the secret is not the one committed to"),
                "deal",
            )
            is_the_boards = not state.boards or event.secret == state.boards[state.deal].secret
            _expect(is_the_boards, _("the secret is not the board's"), "deal")
        case e.EntropyAdded():
            _expect(
                event.deal == state.deal + 1 and may_add_entropy(state, event.seat),
                _("no deal was open to entropy"),
            )
        case e.TimeAdded():
            _expect(event.seconds > 0, _("time can only be added"))
        case e.TimeTakenBack():
            _expect(
                ruled and 0 < event.seconds * 1000 <= state.added_ms, _("no such time was added"), "ruling"
            )
        case e.ResultSetAside():
            _expect(ruled and state.is_over, _("no ruling revised the result"), "ruling")
        case e.MatchReopened():
            _expect(ruled and results.can_reopen(state), _("no ruling reopened the match"), "ruling")
        case e.HandRewound():
            _expect(
                ruled and rulings.can_rewind(state, event.before), _("no ruling allows this rewind"), "ruling"
            )
        case e.HandClosed():
            _expect(state.in_hand and event.outcome != "played", _("the hand was not played to its end"))
            _expect(ruled or event.outcome == "abandoned", _("no ruling closed this hand"), "ruling")
            _expect(
                (event.deal, event.last_hash) == (state.deal, state.hand_link.hash),
                _("it names another hand"),
            )
            _expect(
                event.score == outcomes.score_after(state, event.outcome, event.order),
                _("the score is wrong"),
                "score",
            )
        case e.HandOverruled():
            score = outcomes.score_if_overruled(state, ClosedHand(event.deal, event.outcome, event.order))
            _expect(ruled, _("no ruling changed this hand"), "ruling")
            _expect(event.score == score, _("the score is wrong"), "score")
        case e.PlayOffCalled():
            is_tied = state.settings.play_off_tie and leading_side(state.score, state.rules) is None
            _expect(
                is_tied and not state.play_off and outcomes.limit_reached(state, now), _("no play-off is due")
            )
        case e.ResultRevised():
            _expect(ruled and state.is_over, _("no ruling revised the result"), "ruling")
            if isinstance(previous, e.HandOverruled):
                _expect(
                    event in (results.by_the_hands(state), results.by_the_play(state)),
                    _("the result does not follow from the hands"),
                    "result",
                )
        case e.MatchEnded():
            _expect(not state.is_over and not state.in_hand, _("the match cannot end here"))
            _expect(
                _follows(state, event, now, ruled=ruled),
                _("the result does not follow from the play"),
                "result",
            )
    if isinstance(event, e.MatchEnded):
        _expect(
            {*event.levels} <= _RESULT_LEVELS and event.winner in (None, *SIDES),
            _("there is no such result"),
            "result",
        )
    if isinstance(previous, e.HandClosed) and previous.outcome == "abandoned":
        _expect(isinstance(event, e.MatchEnded), _("a hand was abandoned and the match went on"))


def _follows(state: MatchState, result: e.MatchEnded, now: int, *, ruled: bool) -> bool:
    if result.cause == "ruled":
        return ruled
    if result.cause in fold.NO_RESULT:
        _expect(
            state.settings.casual or result.cause == "cancelled",
            _("only a casual table closes itself"),
            "result",
        )
        return result == e.MatchEnded(result.cause, None, outcomes.final_levels(state.score))
    if result.cause in ("conceded", "late"):
        (side,) = result.forfeited
        pair = (state.seats[side], state.seats[side + 2])
        conceded = {seat.conceding for seat in pair if seat.is_person} == {True}
        was_late = (
            state.late and not all(seat.ready for seat in pair) and now >= (countdown_ends(state) or now + 1)
        )
        is_due = conceded if result.cause == "conceded" else was_late
        return is_due and result == outcomes.forfeit_result(state, result.cause, (side,))
    is_due = state.play_off or outcomes.limit_reached(state, now) == result.cause
    return is_due and result == outcomes.played_result(state, result.cause)
