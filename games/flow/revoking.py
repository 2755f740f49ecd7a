"""Taking back what a ruling did to the cards. `records` are all the match's, up to the revocation."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, pairwise, takewhile

from games.engine.match import leading_side
from games.flow import events as e
from games.flow import fold, outcomes, progress, results, rulings
from games.flow.pending import PendingEvents, require
from games.flow.records import Record
from games.flow.state import ClosedHand, MatchState


def effects_of(records: Sequence[Record], ruling: str) -> list[e.Event]:
    """The events that carried it out, for a ruling on a hand."""
    kinds = e.HandClosed | e.HandOverruled | e.MatchEnded
    events = dropwhile(lambda event: getattr(event, "ruling", None) != ruling, (r.event for r in records))
    return list(takewhile(lambda event: isinstance(event, kinds), islice(events, 1, None)))


def restore_hands(
    pending: PendingEvents, records: Sequence[Record], revoked: str, *, reopens: bool = False
) -> None:
    """Each hand gets the outcome of the latest ruling on it that stands, or else that of its play."""
    before = pending.state
    for hand in _within_the_limit(before, _standing_hands(records, revoked)):
        if hand not in pending.state.closed:
            results.overrule(pending, hand)
    state = pending.state
    if reopens:
        results.reopen(pending)
    elif state.closed == before.closed:
        return
    elif state.is_over:
        if results.follows_the_hands(before):
            results.follow_the_hands(pending)
    elif not state.in_hand or outcomes.limit_reached(state, pending.now) in ("passed_ace", "hands"):
        progress.end_if_decided(pending)


def was_played(records: Sequence[Record], deal: int) -> bool:
    """Whether the hand was played to its end."""
    closings = (record.event for record in records if isinstance(record.event, e.HandClosed))
    return any((closed.deal, closed.outcome) == (deal, "played") for closed in closings)


def _standing_hands(records: Sequence[Record], revoked: str) -> list[ClosedHand]:
    events = [record.event for record in records]
    gone = {revoked}
    for event in reversed(events):
        # A revocation can be taken back in its turn.
        if isinstance(event, e.Ruled) and event.ruling not in gone:
            gone.add(event.revokes)
    hands: dict[int, ClosedHand] = {}
    for previous, event in pairwise(events):
        if not isinstance(event, e.HandClosed | e.HandOverruled):
            continue
        hand = ClosedHand(event.deal, event.outcome, event.order)
        if isinstance(event, e.HandClosed):
            # A hand that a ruling stopped has no outcome of its own to go back to.
            hands[hand.deal] = ClosedHand(hand.deal, "voided", ()) if hand.outcome == "awarded" else hand
        is_ruled = isinstance(previous, e.Ruled) and not previous.revokes and previous.ruling not in gone
        if is_ruled or isinstance(previous, e.MatchReopened):
            hands[hand.deal] = hand
    return list(hands.values())


def _within_the_limit(state: MatchState, hands: Sequence[ClosedHand]) -> Iterator[ClosedHand]:
    """A hand that was played in place of a void one drops out when that one counts again."""
    most, score = state.settings.max_hands, state.opening
    for hand in hands:
        is_tied = state.settings.play_off_tie and leading_side(score, state.rules) is None
        if hand.counts and most is not None and score.hands >= most + is_tied:
            hand = ClosedHand(hand.deal, "voided", ())
        score = outcomes.scored(state, score, [hand])
        yield hand


def can_make_again(state: MatchState, records: Sequence[Record], ruling: str) -> bool:
    """Whether it is the latest rewind of the hand that is still in play."""
    rewinds = [
        previous.event
        for previous, record in pairwise(records)
        if isinstance(record.event, e.HandRewound) and record.stream == state.deal
    ]
    return state.in_hand and bool(rewinds) and getattr(rewinds[-1], "ruling", None) == ruling


def make_moves_again(pending: PendingEvents, records: Sequence[Record], ruling: str) -> None:
    """Takes back the moves since a rewind, and repeats those that it took back."""
    require(can_make_again(pending.state, records, ruling), "cannot_rewind")
    rewound = next(record for record in reversed(records) if isinstance(record.event, e.HandRewound))
    assert isinstance(rewound.event, e.HandRewound)
    if since := _moves_from(pending.state, rewound.number):
        rulings.rewind(pending, since[0])
    pause = pending.state.pause
    if pause:
        pending.add(e.Resumed())  # No move is made at a paused table.
    for number in _moves_from(fold.replay(records[: rewound.number - 1]), rewound.event.before):
        taken_back = records[number - 1]
        progress.make_move(pending, fold.move_of(taken_back.event), taken_back.auto)
    if pause:
        pending.add(e.Paused(pause.cause))


def _moves_from(state: MatchState, first: int) -> list[int]:
    return [number for number, event in state.hand_log if number >= first and isinstance(event, fold.MOVES)]
