"""A finished match as one file. docs/records.md describes the format."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine.events import HandDealt
from games.flow import events as e
from games.flow import fold
from games.flow.records import Record
from games.flow.state import MatchState
from games.flow.views import result_view
from games.models import Match
from games.players import describe_players
from games.replay.hands import transcript
from games.replay.signatures import signature_of
from games.replay.site_keys import private_key
from games.store import records_of

FORMAT = "guandan-match-record"
VERSION = 1


def export_record(match: Match) -> dict[str, Any]:
    """A record is made to be passed on, so whoever asked for a masked name has it here."""
    records = records_of(match.pk)
    state = fold.replay(records)
    if not state.is_over:
        raise Refused("not_over", _("The match is not over, and its record would show hidden cards."))
    people = describe_players(players_in(records), real_names=False)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "names": {player: card["name"] for player, card in sorted(people.items())},
        **readable_parts(state, records),
        "events": [{"hash": record.hash, "text": record.body} for record in records],
    }
    return record | {"signature": signature_of(record, private_key())}


def readable_parts(state: MatchState, records: Sequence[Record]) -> dict[str, Any]:
    """What the file repeats for people to read. It all follows from the events, and is checked so."""
    assert state.result is not None
    streams = defaultdict(list)
    for record in records:
        streams[record.stream].append(record)
    hands = []
    for hand in state.closed:
        dealt = streams[hand.deal][0].event
        assert isinstance(dealt, HandDealt)
        written = transcript(streams[hand.deal])
        # Every option is spelled out, since a later release may know other presets.
        del written["rules"]
        hands.append(hand._asdict() | written | {"options": dealt.options})
    return {
        "players": state.players,
        "result": result_view(state.result),
        "receipt": state.receipt,
        "last_hash": state.hash,
        "hands": hands,
    }


def players_in(records: Sequence[Record]) -> set[str]:
    players: set[str] = set()
    for record in records:
        if isinstance(record.event, e.MatchCreated):
            players.update(filter(None, record.event.players))
        elif isinstance(record.event, e.SeatTaken):
            players.add(record.event.player)
    return players


def as_text(record: dict[str, Any]) -> str:
    """JSON with one hand, or one event, to a line. It is ASCII, so no editor's encoding can spoil a name."""

    def written(name: str, value: Any) -> str:
        if name in ("hands", "events") and value:
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        return json.dumps(value)

    return (
        "{\n" + ",\n".join(f'  "{name}": {written(name, value)}' for name, value in record.items()) + "\n}\n"
    )
