"""One hand rebuilt from its events, without replaying the match's other hands. Nothing here is masked."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from games.engine.events import HandEvent
from games.engine.transcripts import write_transcript
from games.flow import events as e
from games.flow import fold
from games.flow.records import Record
from games.flow.state import MatchState
from games.models import Match
from games.replay._rows import hand_records

_EFFECTS_OF_LATE_RULINGS = (e.HandOverruled, e.ResultRevised, e.MatchReopened)


class Moment(NamedTuple):
    record: Record
    before: MatchState
    after: MatchState
    thinking_ms: int | None = None  # of a move, less pauses and outages


def points_of(state: MatchState) -> tuple[int, int] | None:
    """The score where the sides have no levels, as in duplicate. None where they have."""
    return state.score.points if state.rules.fixed_level else None


def load_hand(match: Match, deal: int) -> list[Moment]:
    return rebuild(hand_records(match, deal), deal)


def transcript_of(match: Match, deal: int) -> dict[str, Any]:
    return transcript([record for record in hand_records(match, deal) if record.stream == deal])


def transcript(stream: Iterable[Record]) -> dict[str, Any]:
    """Of one hand's stream. Moves that were taken back are left out."""
    standing: list[Record] = []
    for record in stream:
        if isinstance(record.event, e.HandRewound):
            standing = [kept for kept in standing if kept.number < record.event.before]
        else:
            standing.append(record)
    written: dict[str, Any] = json.loads(write_transcript(cast(HandEvent, kept.event) for kept in standing))
    return written


def rebuild(records: Sequence[Record], deal: int) -> list[Moment]:
    """From the match's stream and the hand's: the deal to its close, and then later rulings on it."""
    start = next(index for index, record in enumerate(records) if record.stream == deal)
    moments = list(_played(fold.replay(records[:start]), records[start:]))
    state, numbers = moments[-1].after, range(records[start].number, moments[-1].record.number + 1)
    later = _afterwards(records[start + len(moments) :], deal, numbers)
    return moments + [Moment(record, state, state) for record in later]


def _played(state: MatchState, records: Iterable[Record]) -> Iterator[Moment]:
    # The table's own clock also stands still for the grace after an outage, in which people do think.
    grace_ms = 0
    times: dict[int, int] = {}
    for record in records:
        before, state, event = state, fold.apply(state, record), record.event
        if isinstance(event, e.OutageCredited):
            grace_ms += event.grace_ms
        now = times[record.number] = state.table_time(record.at) + grace_ms
        if isinstance(event, fold.MOVES):
            yield Moment(record, before, state, max(0, now - times[before.turns[event.seat].seq]))
        else:
            yield Moment(record, before, state)
        if isinstance(event, e.HandClosed):
            return


def _afterwards(records: Iterable[Record], deal: int, numbers: range) -> Iterator[Record]:
    """The end of the match if this hand was its last, and the rulings that concern the hand."""
    is_last, concerned = True, False
    ruling: Record | None = None
    for record in records:
        event = record.event
        if isinstance(event, e.HandClosed):
            is_last = False
        elif isinstance(event, e.Ruled):
            concerned = event.about is not None and event.about in numbers
            ruling = None if concerned else record
            if concerned:
                yield record
        elif isinstance(event, _EFFECTS_OF_LATE_RULINGS):
            concerned = event.deal == deal if isinstance(event, e.HandOverruled) else concerned or is_last
            if concerned:
                yield from filter(None, (ruling, record))
                ruling = None
        elif isinstance(event, e.MatchEnded) and is_last:
            yield record
