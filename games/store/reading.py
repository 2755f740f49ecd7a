"""Loading a match. What every move runs is plain SQL: the ORM would cost more than all the rest."""

import threading
from collections import OrderedDict
from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from core import sql
from games.flow import fold
from games.flow.records import Record, parse
from games.flow.state import MatchState
from games.models import Match

_CACHED_MATCHES = 1024
_LAST = 2**31 - 1
_HEADS = 'SELECT id, "key", host, club_id, seq, last_hash FROM games_match'

# An entry is used only if its hash matches the match's row, so it cannot be stale.
_cache: OrderedDict[int, MatchState] = OrderedDict()
_cache_lock = threading.Lock()


class Head(NamedTuple):
    """What a match's row says of which match it is, and how far its stream goes."""

    id: int
    key: str
    host: str
    club_id: int | None
    seq: int
    last_hash: str


def load(match_id: int) -> MatchState:
    """The match as it is now."""
    return state_at(head_of(match_id))


def head_of(match_id: int, *, lock: bool = False) -> Head:
    """With `lock`, inside a transaction, the match stays as it is until the end of that."""
    # SQLite has no row locks, and needs none: its transactions here are one at a time.
    suffix = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    rows = sql.fetch(f"{_HEADS} WHERE id = %s{suffix}", [match_id])
    if not rows:
        raise Match.DoesNotExist(f"There is no match {match_id}.")
    return Head(*rows[0])


def lock_free_heads(match_ids: list[int]) -> list[Head]:
    """On PostgreSQL, locks those of the matches that nobody else has."""
    rows = sql.fetch(f"{_HEADS} WHERE id = ANY(%s::bigint[]) FOR NO KEY UPDATE SKIP LOCKED", [match_ids])
    return [Head(*row) for row in rows]


def state_at(head: Head) -> MatchState:
    if (state := cached(head.id, head.last_hash)) is None:
        state = _catch_up(head.id, _cache.get(head.id), head.seq)
        cache_state(head.id, state)
    return state


def cached(match_id: int, last_hash: str) -> MatchState | None:
    """The state that ends with that hash, if this process has it. It runs no query."""
    state = _cache.get(match_id)
    return state if state and state.hash == last_hash else None


def row_of(match_id: int) -> Match:
    """Of a match that is known to exist: none is ever deleted."""
    return sql.instances(Match, "WHERE id = %s", [match_id])[0]


def find_row(key: str) -> Match | None:
    return next(iter(sql.instances(Match, 'WHERE "key" = %s', [key])), None)


def latest_seqs(match_ids: Collection[int]) -> dict[int, int]:
    among = sql.placeholders(match_ids)
    return dict(sql.fetch(f"SELECT id, seq FROM games_match WHERE id IN {among}", list(match_ids)))


def records_of(match_id: int, first: int = 1, last: int = _LAST) -> list[Record]:
    rows = sql.fetch(
        "SELECT body, hash FROM games_event WHERE match_id = %s AND number BETWEEN %s AND %s ORDER BY number",
        [match_id, first, last],
    )
    return [parse(body, stored_hash) for body, stored_hash in rows]


def cache_state(match_id: int, state: MatchState) -> None:
    with _cache_lock:
        _cache.pop(match_id, None)
        if not state.is_over:
            _cache[match_id] = state
        if len(_cache) > _CACHED_MATCHES:
            _cache.popitem(last=False)


def _catch_up(match_id: int, known: MatchState | None, seq: int) -> MatchState:
    if known is not None and known.seq < seq:
        last_known, *newer = records_of(match_id, known.seq, seq)
        # Otherwise the cached state comes from a transaction that was rolled back.
        if last_known.hash == known.hash:
            return fold.replay(newer, known)
    return fold.replay(records_of(match_id, 1, seq))
