"""Checking a match's record with nothing but the file."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.flow import events as e
from games.flow.audit import Discrepancy, audit
from games.flow.fold import MOVES
from games.flow.records import Record
from games.replay.files import BadFile
from games.replay.hands import points_of
from games.replay.record import FORMAT, VERSION, players_in, readable_parts
from games.replay.signatures import key_that_signed

# Fewer digits than these could be matched by trying forgeries until one fits.
_RECEIPT = re.compile(r"[0-9a-f]{20,64}")

_CAUSES = {
    "hash": gettext_lazy("its hash does not match its text, so one of them was changed."),
    "move": gettext_lazy("the rules do not allow this move."),
    "deal": gettext_lazy("the deal does not follow from the secret committed to before play."),
    "ruling": gettext_lazy("it needs a ruling, and there is none."),
    "score": gettext_lazy("the score does not follow from the play."),
    "result": gettext_lazy("the result does not follow from the play."),
    "consequence": gettext_lazy("it is not what the rules give at this point."),
    "order": gettext_lazy("an event is missing, repeated or out of order here."),
    "missing": gettext_lazy("something that must be here is missing."),
    "unreadable": gettext_lazy("it is damaged, or comes from a newer release."),
    "impossible": gettext_lazy("it is damaged, or could not have happened at this point."),
}


@dataclass(frozen=True)
class Proof:
    """What a sound record says."""

    result: e.MatchEnded
    points: tuple[int, int] | None  # the score, where the sides have no levels
    names: list[str]  # by seat, at the end
    deals: int
    moves: int
    rulings: int
    receipt: str
    last_hash: str
    key: str | None  # the public key that signed it. `trust.signer_of` says whose that is
    # How many events follow the one whose hash was given. None if no hash was.
    events_after_receipt: int | None


def check_record(content: bytes, receipt: str = "") -> Proof:
    """Raises BadFile unless the record is sound, and is the one that the receipt, if given, belongs to."""
    document = _document(content)
    try:
        state, records = audit(_stored_events(document))
    except Discrepancy as discrepancy:
        raise _explained(discrepancy) from None
    if state.result is None:
        message = _("The record stops at event %(number)s, before the end of the match.")
        raise BadFile(message % {"number": state.seq})
    _check_copies(document, readable_parts(state, records))
    names = _names(document, records)
    key = key_that_signed(document)
    # A match that was reopened has given more than one receipt.
    ending = next(index for index, record in enumerate(records) if isinstance(record.event, e.MatchEnded))
    return Proof(
        result=state.result,
        points=state.result.points or points_of(state),
        names=[names.get(player or "", "") for player in state.players],
        deals=state.deal,
        moves=sum(isinstance(record.event, MOVES) for record in records),
        rulings=sum(isinstance(record.event, e.Ruled) for record in records),
        receipt=state.receipt,
        last_hash=state.hash,
        key=key,
        events_after_receipt=_events_after(receipt, records[ending:]) if receipt else None,
    )


def clean_receipt(typed: str) -> str:
    """Raises ValueError, with a message for the user, for what cannot be a receipt."""
    receipt = re.sub(r"[\s-]", "", typed).lower()
    if not _RECEIPT.fullmatch(receipt):
        raise ValueError(_("A receipt is 64 digits and letters from a to f. Give at least the first 20."))
    return receipt


def _document(content: bytes) -> dict[str, Any]:
    try:
        # Only names can hold more than ASCII, and an unsigned record is sound without them.
        text = content.decode(json.detect_encoding(content), errors="replace")
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = _("Line %(line)s, column %(column)s: the file is cut short, damaged, or not JSON.")
        raise BadFile(message % {"line": error.lineno, "column": error.colno}, error.msg) from None
    except (ValueError, RecursionError):
        raise BadFile(_("The file is nested too deeply, or has a number that is too long.")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadFile(_('This is not a match record: "format" is not "%(format)s".') % {"format": FORMAT})
    if json.dumps(document.get("version")) != str(VERSION):
        message = _('"version" is %(found)s, and this release reads only version %(known)s.')
        raise BadFile(message % {"found": reprlib.repr(document.get("version")), "known": VERSION})
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses duplicate keys: a reader would see the first value, and the check would use the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        name = Counter(name for name, _value in pairs).most_common(1)[0][0]
        raise BadFile(_("The field %(name)s is given twice.") % {"name": reprlib.repr(name)})
    return fields


def _stored_events(document: dict[str, Any]) -> list[tuple[str, str]]:
    events = document.get("events")
    if not isinstance(events, list) or not events:
        raise BadFile(_('"events" must be a list of the events of the match.'))
    for number, event in enumerate(events, 1):
        shape = {name: type(value) for name, value in event.items()} if isinstance(event, dict) else None
        if shape != {"hash": str, "text": str}:
            message = _('Event %(number)s: it must have a "hash", a "text" and nothing else.')
            raise BadFile(message % {"number": number})
    return [(event["text"], event["hash"]) for event in events]


def _explained(discrepancy: Discrepancy) -> BadFile:
    values = {"number": discrepancy.number, "cause": _CAUSES[discrepancy.fault]}
    return BadFile(_("Event %(number)s: %(cause)s") % values, discrepancy.detail)


def _check_copies(document: dict[str, Any], expected: dict[str, Any]) -> None:
    originals = ("format", "version", "names", "events", "signature")
    copies = {name: part for name, part in document.items() if name not in originals}
    if place := _first_difference(copies, json.loads(json.dumps(expected)), ""):
        raise BadFile(_("%(place)s does not agree with the events.") % {"place": place.lstrip(".")})


def _first_difference(found: Any, expected: Any, place: str) -> str | None:
    if type(found) is not type(expected):
        return place
    if isinstance(expected, dict):
        if strays := sorted(found.keys() ^ expected.keys()):
            return f"{place}.{strays[0] if strays[0].isidentifier() else reprlib.repr(strays[0])}"[:200]
        parts = [(found[name], part, f"{place}.{name}") for name, part in expected.items()]
    elif isinstance(expected, list) and len(found) == len(expected):
        parts = [(found[index], part, f"{place}[{index}]") for index, part in enumerate(expected)]
    else:
        return None if found == expected else place
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _names(document: dict[str, Any], records: Sequence[Record]) -> dict[str, str]:
    """Only the signature covers them, so an unsigned record may leave them out."""
    names = document.get("names", {})
    is_text = isinstance(names, dict) and all(isinstance(name, str) for name in names.values())
    if not is_text or not names.keys() <= players_in(records):
        raise BadFile(_('"names" must give names to players of this match only.'))
    return {player: "".join(filter(str.isprintable, name))[:100] for player, name in names.items()}


def _events_after(receipt: str, since_the_end: Sequence[Record]) -> int:
    for record in since_the_end:
        if record.hash.startswith(receipt):
            return since_the_end[-1].number - record.number
    raise BadFile(_("The record is sound in itself, but it is not the one that this receipt belongs to."))
