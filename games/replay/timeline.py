"""A hand as the steps that the replay page plays, holding only what its viewer may see.

A step is an event as the table's protocol gives it, a `Refused` attempt, or `Now`, the end of an
unfinished hand. Its `changes` are the parts of the table's picture that differ from the step before.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from games.engine.cards import is_card
from games.engine.events import CardsPlayed, HandEnded, TrickEnded
from games.engine.hand import tribute_choices
from games.engine.seats import SEATS
from games.flow import events as e
from games.flow.records import MATCH_STREAM
from games.flow.state import MatchState
from games.flow.views import event_view, hand_view
from games.models import RefusedAttempt
from games.replay.hands import Moment, points_of

Step: TypeAlias = dict[str, Any]

# A part for each seat, since a move changes only one of them.
_ACTIONS, _HOLDINGS, _CHOICES = (
    [f"{part}{seat}" for seat in SEATS] for part in ("action", "holding", "choices")
)


def steps_of(
    moments: Sequence[Moment], seats: Sequence[int] = SEATS, attempts: Iterable[RefusedAttempt] = ()
) -> list[Step]:
    """`seats` are those whose cards are shown."""
    attempts_after = defaultdict(list)
    for attempt in attempts:
        attempts_after[attempt.after].append(attempt)
    steps: list[Step] = []
    picture: dict[str, Any] = {}
    for first, last in _grouped(moments):
        if isinstance(first.record.event, e.HandRewound):
            _take_back(steps, first.record.event.before)
        parts = _cards(last.after, seats)
        if first.record.stream == MATCH_STREAM or not picture:
            parts |= _people(last.after)
        changes = {name: part for name, part in parts.items() if picture.get(name, ...) != part}
        picture |= changes
        steps.append(_step(first, seats) | {"changes": changes})
        steps += map(_refused, attempts_after.get(last.record.number, ()))
    if moments[-1].after.awaited:
        steps.append({"type": "Now", "seq": moments[-1].record.number, "changes": {}})
    return steps


def _grouped(moments: Iterable[Moment]) -> list[tuple[Moment, Moment]]:
    """Each step's first and last moment. An ending that needs no words is one step with its move."""
    groups: list[tuple[Moment, Moment]] = []
    for moment in moments:
        event = moment.record.event
        if isinstance(event, HandEnded) or (isinstance(event, TrickEnded) and not event.partner_lead):
            groups[-1] = (groups[-1][0], moment)
        else:
            groups.append((moment, moment))
    return groups


def _step(moment: Moment, seats: Sequence[int]) -> Step:
    record, event = moment.record, moment.record.event
    actor = getattr(event, "seat", None)
    step = event_view(record, actor if actor in seats else None)
    step.pop("holdings", None)
    if record.stream != MATCH_STREAM:
        step["taken_back"] = False
    if moment.thinking_ms is not None:
        step["thinking_ms"] = moment.thinking_ms
    if isinstance(event, CardsPlayed):
        step["leads"] = moment.before.hand is not None and moment.before.hand.to_beat is None
    return step


def _take_back(steps: Iterable[Step], before: int) -> None:
    for step in steps:
        if step["seq"] >= before and "taken_back" in step and step["type"] != "HandRewound":
            step["taken_back"] = True


def _cards(state: MatchState, seats: Sequence[int]) -> dict[str, Any]:
    hand, picture = state.hand, hand_view(state)
    assert hand is not None
    assert picture is not None
    picture.update(zip(_ACTIONS, picture.pop("actions"), strict=True))
    for seat in seats:
        picture[_HOLDINGS[seat]] = hand.holdings[seat]
        if hand.phase != "play":
            picture[_CHOICES[seat]] = tribute_choices(hand, seat)
    return picture


def _people(state: MatchState) -> dict[str, Any]:
    return {
        "players": state.players,
        "away": [seat.is_away for seat in state.seats],
        "autopilot": [seat.autopilot for seat in state.seats],
        "paused": state.pause is not None,
        "levels": state.score.levels,
        "points": points_of(state),
    }


def _refused(attempt: RefusedAttempt) -> Step:
    return {
        "type": "Refused",
        "seq": attempt.after,
        "at": attempt.at,
        "seat": attempt.seat,
        "move": attempt.move,
        "cards": [card for card in attempt.cards if is_card(card)],
        "reading": attempt.reading,
        "code": attempt.code,
        "changes": {},
    }
