"""Reads transcripts, and says exactly where and why one cannot be read."""

import io
import json
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from games.engine.cards import LEVELS, Cards
from games.engine.commands import Pass, PlayCards
from games.engine.events import HandEvent
from games.engine.hand import checked_holdings, open_hand
from games.engine.rules import make_rules
from games.engine.seats import checked_order, is_seat

# The longest possible hand takes under 10,000 characters.
MAX_LINE_LENGTH = 1_000_000


class TranscriptError(ValueError):
    """Text that is not a transcript. A transcript with an illegal move is not this: it gets a Verdict."""

    def __init__(self, line: int, field: str | None, cause: str) -> None:
        super().__init__(line, field, cause)
        self.line, self.field, self.cause = line, field, cause

    def __str__(self) -> str:
        return f"line {self.line}{f', {self.field}' if self.field else ''}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Transcript:
    opening: tuple[HandEvent, ...]
    moves: tuple[PlayCards | Pass, ...]  # as written: a tribute or a return looks like a single


def read_transcripts(source: bytes | io.BufferedReader) -> Iterator[Transcript]:
    """The hands of a file in UTF-8, -16 or -32, one at a time. Raises TranscriptError at a damaged line."""
    stream = io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else source
    encoding = json.detect_encoding(stream.peek(4)[:4])
    # Every field that is read is ASCII, so a note in some other encoding does no harm.
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        for line, content in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), start=1):
            if len(content) > MAX_LINE_LENGTH:
                raise TranscriptError(line, None, f"longer than {MAX_LINE_LENGTH:,} characters")
            # Files that were joined keep their byte order marks.
            if content := content.lstrip("\ufeff").rstrip():
                yield parse_transcript(content, line)


def parse_transcript(text: str, line: int = 1) -> Transcript:
    record = _json_object(text, line)
    with _reading(line, "rules"):
        preset = _optional(record, "rules", "suqian")
        make_rules(preset)
    with _reading(line, "options"):
        rules = make_rules(preset, _expect(_optional(record, "options", {}), dict, "an object"))
    with _reading(line, "level"):
        level = record.get("level")
        _require(level in LEVELS, level, 'one of "2" to "9", "T", "J", "Q", "K", "A"')
    with _reading(line, "holdings"):
        holdings = checked_holdings(
            [_cards(cards) for cards in _expect(record.get("holdings"), list, "a list")]
        )
    with _reading(line, "previous_order"):
        order = record.get("previous_order")
        order = None if order is None else checked_order(_expect(order, list, "a list of seats"))
    with _reading(line, "leader"):
        leader = record.get("leader")
        _require(
            is_seat(leader) or (order is not None and rules.tribute),
            leader,
            "a seat from 0 to 3, unless the hand opens with tribute",
        )
    with _reading(line, "shown_card"):
        shown = record.get("shown_card")
        opening = open_hand(
            rules, str(level), holdings, leader=leader, shown_card=shown, previous_order=order
        )
    with _reading(line, "moves"):
        written = _expect(record.get("moves"), list, "a list")
    moves = []
    for number, move in enumerate(written):
        with _reading(line, f"moves[{number}]"):
            moves.append(_move(move))
    return Transcript(tuple(opening), tuple(moves))


def _json_object(text: str, line: int) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno} ({error.msg}); write each hand on one line"
        raise TranscriptError(line, None, cause) from None
    except RecursionError:
        raise TranscriptError(line, None, "nested too deeply") from None
    except ValueError:
        raise TranscriptError(line, None, "has a number with too many digits") from None
    if not isinstance(record, dict):
        raise TranscriptError(line, None, "must be one hand as a JSON object, in { }")
    return record


def _move(written: object) -> PlayCards | Pass:
    parts = _expect(written, list, "a list")
    _require(len(parts) in (2, 3), written, 'a seat, its cards or "pass", and perhaps a reading')
    seat, cards, reading = parts[0], _cards(parts[1]), parts[2] if len(parts) == 3 else None
    _require(type(seat) is int, seat, "a seat's number")
    if cards == ("pass",):
        return Pass(seat)
    if reading is not None:
        reading = " ".join(_expect(reading, str, 'a reading such as "straight 7"').split())
    return PlayCards(seat, cards, reading or None)


def _cards(written: object) -> Cards:
    return tuple(_expect(written, str, 'cards as text, such as "S3 H3"').split())


def _optional(record: dict[str, Any], field: str, default: object) -> Any:
    return default if record.get(field) is None else record[field]


def _expect(value: object, kind: type, wanted: str) -> Any:
    _require(isinstance(value, kind), value, wanted)
    return value


def _require(holds: bool, value: object, wanted: str) -> None:
    if not holds:
        raise ValueError(f"expected {wanted}, found {'nothing' if value is None else reprlib.repr(value)}")


@contextmanager
def _reading(line: int, field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise TranscriptError(line, field, str(error)) from None
