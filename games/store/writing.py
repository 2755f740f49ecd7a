"""Appending to a match: its events, what is derived from them, and the push, as one transaction."""

import secrets
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import connection, transaction

from core import sql
from core.realtime.push import push_on_commit
from games import clock
from games.flow.events import ResultRevised, Ruled
from games.flow.pending import PendingEvents, Secrets
from games.flow.records import Record
from games.flow.state import MatchState
from games.flow.summary import Summary, summarise
from games.flow.timers import next_deadline
from games.models import Match
from games.signals import table_changed
from games.store.reading import Head, cache_state, head_of, lock_free_heads, state_at
from games.updates import group_of, update_message

# Older versions of SQLite take at most 999 values in a statement.
_EVENTS_AN_INSERT = 100


@dataclass
class _Held:
    """A match that `holding` has locked, and what has been appended to it since."""

    head: Head
    appended: list[PendingEvents] = field(default_factory=list)


_held: ContextVar[dict[int, _Held] | None] = ContextVar("held", default=None)


def new_secret() -> str:
    return secrets.token_hex(32)


@contextmanager
def holding(match_ids: list[int]) -> Iterator[Container[int]]:
    """Inside a transaction, locks those of the matches that are free, and gives their ids.

    An append to one then takes one query and not four, and all to one match are pushed as one update.
    It has no savepoint, so its block must write nothing before it may raise.
    """
    matches = {head.id: _Held(head) for head in lock_free_heads(match_ids)}
    token = _held.set(matches)
    try:
        yield matches
    finally:
        _held.reset(token)
    for match_id, held in matches.items():
        if held.appended:
            _push(match_id, held.appended)


@contextmanager
def appending(
    match_id: int, *, command: str | None = None, secrets: Secrets = new_secret
) -> Iterator[PendingEvents]:
    """Locks the match and yields a `PendingEvents` to add to. If the block raises, nothing is stored."""
    held = (_held.get() or {}).get(match_id)
    with nullcontext() if held else transaction.atomic():
        head = held.head if held else head_of(match_id, lock=True)
        before = state_at(head)
        pending = PendingEvents(before, clock.now(), secrets)
        yield pending
        if pending.records and held:
            held.head = head._replace(seq=pending.state.seq, last_hash=pending.state.hash)
            held.appended.append(pending)
            # A failure here undoes the whole transaction, even if the caller goes on.
            with transaction.atomic(savepoint=False):
                _write(head, before, pending, command)
        elif pending.records:
            _write(head, before, pending, command)
            _push(match_id, [pending])


def _push(match_id: int, appended: list[PendingEvents]) -> None:
    state, records = appended[-1].state, [record for each in appended for record in each.records]
    update = update_message(state, records, state.seq - len(records))
    push_on_commit(group_of(match_id), update | {"match": match_id})


def _write(head: Head, before: MatchState, pending: PendingEvents, command: str | None) -> None:
    state, summary = pending.state, None
    *earlier_inserts, last_insert = _insert_events(head.id, pending.records, command)
    for insert in earlier_inserts:
        sql.execute(insert)
    statements = [last_insert]
    # Most appends are a move in the middle of a hand, which changes neither the seats nor the summary.
    if before.match_link != state.match_link or before.deal != state.deal:
        statements += _update_seats(head.id, before, pending)
        summary = _new_summary(before, pending)
    sql.execute(*statements, _update_match(head.id, state, summary))
    cache_state(head.id, state)
    if summary:
        table_changed.send(Match, match=_row(head, state, summary), table=state, records=pending.records)


def _insert_events(match_id: int, records: Sequence[Record], command: str | None) -> Iterator[sql.Statement]:
    rows = [
        (match_id, r.number, r.stream, r.seq, r.type, r.body, r.hash, command if r is records[0] else None)
        for r in records
    ]
    for start in range(0, len(rows), _EVENTS_AN_INSERT):
        some = rows[start : start + _EVENTS_AN_INSERT]
        yield (
            "INSERT INTO games_event (match_id, number, stream, seq, type, body, hash, command)"
            f" VALUES {', '.join(map(sql.placeholders, some))}",
            [value for row in some for value in row],
        )


def _update_match(match_id: int, state: MatchState, summary: Summary | None) -> sql.Statement:
    columns = "seq = %s, last_hash = %s, deadline = %s"
    values: list[object] = [state.seq, state.hash, next_deadline(state)]
    if summary:
        columns += ", status = %s, summary = %s"
        values += [state.status, connection.ops.adapt_json_value(summary, None)]
    return f"UPDATE games_match SET {columns} WHERE id = %s", [*values, match_id]


def _update_seats(match_id: int, before: MatchState, pending: PendingEvents) -> Iterator[sql.Statement]:
    for index, (old, seat) in enumerate(zip(before.seats, pending.state.seats, strict=True)):
        changes: dict[str, object] = {}
        if seat.player != old.player:
            person = seat.player if seat.is_person else None
            changes["user_id = (SELECT id FROM accounts_user WHERE public_id = %s)"] = person
        if seat.connection != old.connection or pending.state.is_over:
            holder = "" if pending.state.is_over else seat.connection
            changes |= {'"connection" = %s': holder, "heard_at = %s": pending.at if holder else None}
        if changes:
            yield (
                f'UPDATE games_seat SET {", ".join(changes)} WHERE match_id = %s AND "index" = %s',
                [*changes.values(), match_id, index],
            )


def _new_summary(before: MatchState, pending: PendingEvents) -> Summary | None:
    """None if nothing has happened that the match's host has to hear of."""
    state = pending.state
    summary = summarise(state)
    is_ruling = any(isinstance(record.event, Ruled | ResultRevised) for record in pending.records)
    is_same = (before.status, before.players, summarise(before)) == (state.status, state.players, summary)
    return None if is_same and not is_ruling else summary


def _row(head: Head, state: MatchState, summary: Summary) -> Match:
    """As it has just been written, with no query. Its other columns are deferred."""
    known = head._asdict() | {
        "seq": state.seq,
        "last_hash": state.hash,
        "status": state.status,
        "summary": summary,
    }
    names = [field.attname for field in Match._meta.concrete_fields if field.attname in known]
    return Match.from_db(connection.alias, names, [known[name] for name in names])
