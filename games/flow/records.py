"""An event as it is stored: canonical text, and a hash chained to the one before."""

import hashlib
import json
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from games.flow import codec
from games.flow.events import Event

# The stream of what happens around the hands. Each deal's stream has the deal's number.
MATCH_STREAM = 0

Auto: TypeAlias = Literal["timeout", "autopilot", "bot"]

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=codec.fields_of).encode
_ENVELOPE = {"number": int, "stream": int, "seq": int, "at": int, "type": str, "version": int}


class Record(NamedTuple):
    number: int  # in the match, from 1: the `seq` that clients see
    stream: int
    seq: int  # in the stream, from 1
    at: int  # milliseconds since 1970
    auto: Auto | None
    event: Event
    body: str
    hash: str

    @property
    def type(self) -> str:
        return self.event.__class__.__name__


class ChainHead(NamedTuple):
    """The sequence number and hash of a stream's latest record."""

    seq: int = 0
    hash: str = ""


def chained_hash(previous: str, body: str) -> str:
    return hashlib.sha256(f"{previous}{body}".encode("utf-8", "surrogatepass")).hexdigest()


def make_record(
    event: Event, *, number: int, stream: int, after: ChainHead, at: int, auto: Auto | None
) -> Record:
    name, seq = type(event).__name__, after.seq + 1
    envelope: dict[str, Any] = {"number": number, "stream": stream, "seq": seq, "at": at}
    envelope |= {"type": name, "version": codec.version_of(name), "data": event}
    if auto:
        envelope["auto"] = auto
    body = _canonical(envelope)
    return Record(number, stream, seq, at, auto, event, body, chained_hash(after.hash, body))


def parse(body: str, stored_hash: str) -> Record:
    """Raises ValueError for text that is not a stored event. The hash is not checked."""
    envelope = json.loads(body)
    if type(envelope) is not dict:
        raise ValueError("an event is a JSON object")
    for name, kind in _ENVELOPE.items():
        if type(envelope.get(name)) is not kind:
            raise ValueError(f"{name} is missing, or not of type {kind.__name__}")
    auto = envelope.get("auto")
    if auto is not None and auto not in get_args(Auto):
        raise ValueError(f"auto is not one of {', '.join(get_args(Auto))}")
    event = codec.decode(envelope["type"], envelope["version"], envelope.get("data"))
    return Record(
        envelope["number"],
        envelope["stream"],
        envelope["seq"],
        envelope["at"],
        auto,
        event,
        body,
        stored_hash,
    )
