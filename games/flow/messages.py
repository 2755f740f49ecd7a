"""Reading what a client sends."""

import json
import re
from typing import Any, NamedTuple

from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard

LARGEST_MESSAGE = 4096
_LARGEST_NUMBER = 2**31 - 1
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")

_MOVE_FIELDS = {"play": ("cards",), "pass": (), "tribute": ("card",), "return": ("card",)}
_COMMAND_FIELDS = _MOVE_FIELDS | {
    "ready": (),
    "entropy": ("entropy",),
    "autopilot": ("on",),
    "request_leave": ("on",),
    "answer_leave": ("agree",),
    "leave": (),
    "concede": ("on",),
}
_FIELDS = {name: ("id", "seq", *fields) for name, fields in _COMMAND_FIELDS.items()} | {
    "ping": (),
    "sync": ("since",),
    "check": ("id", "cards"),
    "hints": ("id",),
}
_OPTIONAL_FIELDS = {"play": ("reading",), "ready": ("entropy",)}


class BadMessage(Exception):
    def __init__(self, code: str, message_id: str | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.message_id = message_id


class Message(NamedTuple):
    type: str
    id: str = ""
    seq: int = 0
    since: int = 0
    cards: tuple[str, ...] = ()
    card: str = ""
    reading: str | None = None
    entropy: str = ""
    on: bool = False
    agree: bool = False

    @property
    def is_command(self) -> bool:
        return self.type in _COMMAND_FIELDS

    @property
    def is_move(self) -> bool:
        return self.type in _MOVE_FIELDS

    def move(self, seat: int) -> Move:
        if self.type == "play":
            return PlayCards(seat, self.cards, self.reading)
        if self.type == "pass":
            return Pass(seat)
        return PayTribute(seat, self.card) if self.type == "tribute" else ReturnCard(seat, self.card)


def read(text: str | None) -> Message:
    """Raises BadMessage. `text` is None for a binary frame."""
    if text is not None and len(text) > LARGEST_MESSAGE:
        raise BadMessage("too_large")
    try:
        content = json.loads(text or "")
    except (ValueError, RecursionError):
        raise BadMessage("malformed") from None
    if not isinstance(content, dict):
        raise BadMessage("malformed")
    kind = content.get("type")
    names = _FIELDS.get(kind) if isinstance(kind, str) else None
    if names is not None:
        names += tuple(name for name in _OPTIONAL_FIELDS.get(str(kind), ()) if content.get(name) is not None)
    if names is None or not all(_is_valid(name, content.get(name)) for name in names):
        raise BadMessage("malformed", content["id"] if _is_valid("id", content.get("id")) else None)
    fields: dict[str, Any] = {
        name: tuple(content[name]) if name == "cards" else content[name] for name in names
    }
    return Message(str(kind), **fields)


def _is_valid(name: str, value: object) -> bool:
    if name in ("id", "entropy"):
        return isinstance(value, str) and _ID.fullmatch(value) is not None
    if name in ("seq", "since"):
        return type(value) is int and 0 <= value <= _LARGEST_NUMBER
    if name == "cards":
        return isinstance(value, list) and all(isinstance(card, str) for card in value)
    if name in ("card", "reading"):
        return isinstance(value, str)
    return isinstance(value, bool)
