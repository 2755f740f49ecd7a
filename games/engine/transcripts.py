"""Hands as JSON Lines, the form in which they go to and from other software. See docs/transcripts.md."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from games.engine._transcript_reader import (
    MAX_LINE_LENGTH,
    Transcript,
    TranscriptError,
    parse_transcript,
    read_transcripts,
)
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.errors import Refusal, RefusalCode
from games.engine.events import CardReturned, CardsPlayed, HandDealt, HandEvent, Passed, TributePaid
from games.engine.hand import HandState, apply, decide, replay
from games.engine.rules import PRESETS, Rules, make_rules

__all__ = [
    "MAX_LINE_LENGTH",
    "Transcript",
    "TranscriptError",
    "Verdict",
    "judge",
    "parse_transcript",
    "read_transcripts",
    "write_transcript",
]


class Verdict(NamedTuple):
    events: tuple[HandEvent, ...]  # up to the refused move, if there is one
    state: HandState
    refused_move: int | None = None
    error: RefusalCode | None = None

    def as_dict(self) -> dict[str, Any]:
        if self.error:
            return {"ok": False, "move": self.refused_move, "error": self.error.value}
        return {"ok": True, "finished": self.state.phase == "over", "order": list(self.state.order)}


def judge(transcript: Transcript) -> Verdict:
    """Plays the moves through the engine, and stops at the first that is refused."""
    events, state = list(transcript.opening), replay(transcript.opening)
    for number, move in enumerate(transcript.moves):
        try:
            following = decide(state, _as_meant(move, state))
        except Refusal as refusal:
            return Verdict(tuple(events), state, number, refusal.code)
        for event in following:
            state = apply(state, event)
        events += following
    return Verdict(tuple(events), state)


def _as_meant(move: PlayCards | Pass, state: HandState) -> Move:
    if isinstance(move, PlayCards) and len(move.cards) == 1 and state.phase in ("tribute", "return"):
        return (PayTribute if state.phase == "tribute" else ReturnCard)(move.seat, move.cards[0])
    return move


def write_transcript(events: Iterable[HandEvent]) -> str:
    """One line, without its line ending. It shows all four holdings."""
    dealt, *later = events
    if not isinstance(dealt, HandDealt):
        raise ValueError(f"a hand starts with HandDealt, not {type(dealt).__name__}")
    changes = {
        name: _differences(make_rules(options=dealt.options), preset) for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    record = {
        "rules": nearest,
        "options": changes[nearest] or None,
        "level": dealt.level,
        "holdings": [" ".join(holding) for holding in dealt.holdings],
        "leader": dealt.leader,
        "shown_card": dealt.shown_card,
        "previous_order": dealt.previous_order,
        "moves": [move for move in map(_written_move, later) if move],
    }
    return json.dumps({field: value for field, value in record.items() if value is not None})


def _differences(rules: Rules, preset: Rules) -> dict[str, object]:
    usual = preset.as_dict()
    return {name: value for name, value in rules.as_dict().items() if value != usual[name]}


def _written_move(event: HandEvent) -> list[object] | None:
    if isinstance(event, CardsPlayed):
        return [event.seat, " ".join(event.cards), str(event.reading)]
    if isinstance(event, TributePaid | CardReturned):
        return [event.seat, event.card]
    return [event.seat, "pass"] if isinstance(event, Passed) else None
