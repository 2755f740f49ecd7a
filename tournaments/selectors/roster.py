"""Entries for the standings, pairings and cards. Building them is slow, and they seldom change."""

from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS

from accounts.models import User
from tournaments.models import Entry, Player, Tournament

_Rows = tuple[tuple[Any, ...], ...]

# Those pages do not read these. A list cannot be part of a cache key, and parsing times is slow.
_DEFERRED = ("sits_out", "created_at")
# Decimals are slow to read, so these come only for the few entries that have any.
_CARRIED = ("carried_match_points", "carried_level_points")
# `from_db` needs each tuple in its model's order. Fields that are left out load on first access.
_ENTRY = tuple(
    field.attname for field in Entry._meta.concrete_fields if field.name not in _DEFERRED + _CARRIED
)
_PLAYER = tuple(field.attname for field in Player._meta.concrete_fields)
_USER = ("id", "username", "public_id", "name", "avatar", "is_masked", "is_anonymised")
PLAYER_ROW = (*_PLAYER, *(f"user__{field}" for field in _USER))


def shared_entries(tournament: Tournament) -> dict[int, Entry]:
    """As `entries_of`, but the objects are reused for as long as the database holds the same rows."""
    return _build(*roster_rows(tournament))


def roster_rows(tournament: Tournament) -> tuple[_Rows, _Rows, _Rows]:
    players = Player.objects.filter(entry__tournament=tournament)
    return (
        tuple(tournament.entries.values_list(*_ENTRY)),
        tuple(players.values_list(*PLAYER_ROW)),
        tuple(tournament.entries.exclude(**dict.fromkeys(_CARRIED, 0)).values_list("pk", *_CARRIED)),
    )


@lru_cache(maxsize=8)
def _build(entry_rows: _Rows, player_rows: _Rows, carried_rows: _Rows) -> dict[int, Entry]:
    # Sets, because `from_db` looks up every field of the model in them, for each row.
    entry_fields, user_fields = frozenset(_ENTRY), frozenset(_USER)
    entries = {row[0]: Entry.from_db(DEFAULT_DB_ALIAS, entry_fields, row) for row in entry_rows}
    by_entry: dict[int, list[Player]] = {}
    for row in player_rows:
        player = Player.from_db(DEFAULT_DB_ALIAS, _PLAYER, row[: len(_PLAYER)])
        if player.user_id:
            player.user = User.from_db(DEFAULT_DB_ALIAS, user_fields, row[len(_PLAYER) :])
        by_entry.setdefault(player.entry_id, []).append(player)
    carried, nothing = {row[0]: row[1:] for row in carried_rows}, (Decimal("0.00"), Decimal("0.00"))
    for pk, entry in entries.items():
        entry.carried_match_points, entry.carried_level_points = carried.get(pk, nothing)
        entry.hold_players(by_entry.get(pk, []))
    return entries
