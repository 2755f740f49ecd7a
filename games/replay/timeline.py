"""A hand as the steps that the replay page plays, holding only what its viewer may see.

A step is an event as the table's protocol gives it, a `Refused` attempt, or `Now`, the end of an
unfinished hand. Its `changes` are the parts of the table's picture that differ from the step before.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from games.engine.cards import is_card
from games.engine.events import CardsPlayed, HandEnded, TrickEnded
from games.engine.hand import tribute_choices
from games.engine.seats import SEATS
from games.flow import events as e
from games.flow.records import MATCH_STREAM
from games.flow.table import Table
from games.flow.views import event_view, hand_view
from games.models import RefusedAttempt
from games.replay.hands import Moment

Step: TypeAlias = dict[str, Any]


def steps_of(
    moments: Sequence[Moment], seats: Sequence[int] = SEATS, attempts: Iterable[RefusedAttempt] = ()
) -> list[Step]:
    """`seats` are those whose cards are shown."""
    attempts_after = defaultdict(list)
    for attempt in attempts:
        attempts_after[attempt.after].append(attempt)
    steps: list[Step] = []
    picture: Mapping[str, Any] = {}
    for moment in moments:
        event = moment.record.event
        if isinstance(event, e.HandRewound):
            _take_back(steps, event.before)
        if not (isinstance(event, HandEnded) or (isinstance(event, TrickEnded) and not event.partner_lead)):
            steps.append(_step(moment, seats))
        before, picture = picture, _picture(moment.after, seats)
        steps[-1]["changes"] |= {
            name: part for name, part in picture.items() if name not in before or before[name] != part
        }
        steps += map(_refused, attempts_after.get(moment.record.number, ()))
    if moments[-1].after.awaited:
        steps.append({"type": "Now", "seq": moments[-1].record.number, "changes": {}})
    return steps


def _step(moment: Moment, seats: Sequence[int]) -> Step:
    record, event = moment.record, moment.record.event
    actor = getattr(event, "seat", None)
    step = event_view(record, actor if actor in seats else None)
    step.pop("holdings", None)
    step["changes"] = {}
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


def _picture(table: Table, seats: Sequence[int]) -> dict[str, Any]:
    hand, picture = table.hand, hand_view(table)
    assert hand is not None
    assert picture is not None
    for seat, action in enumerate(picture.pop("actions")):
        picture[f"action{seat}"] = action
    for seat in seats:
        picture[f"holding{seat}"] = hand.holdings[seat]
        picture[f"choices{seat}"] = () if hand.phase == "play" else tribute_choices(hand, seat)
    picture["players"] = table.players
    picture["away"] = [seat.is_away for seat in table.seats]
    picture["autopilot"] = [seat.autopilot for seat in table.seats]
    picture["paused"] = table.pause is not None
    picture["levels"] = table.score.levels
    return picture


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
