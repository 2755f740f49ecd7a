"""Appending to a match: its events, what is derived from them, and the push, as one transaction."""

import secrets
from collections.abc import Container, Iterator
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


@dataclass
class _Append:
    """What is to be stored for a locked match. `commands` has the key of each by its first event."""

    head: Head
    before: MatchState
    state: MatchState
    at: int = 0
    records: list[Record] = field(default_factory=list)
    commands: dict[int, str | None] = field(default_factory=dict)


_held: ContextVar[dict[int, _Append] | None] = ContextVar("held", default=None)


def new_secret() -> str:
    return secrets.token_hex(32)


@contextmanager
def appending(
    match_id: int, *, command: str | None = None, secrets: Secrets = new_secret
) -> Iterator[PendingEvents]:
    """Locks the match and yields a `PendingEvents` to add to. If the block raises, nothing is stored."""
    held = (_held.get() or {}).get(match_id)
    with nullcontext(held) if held else _appending_alone(match_id) as append:
        pending = PendingEvents(append.state, clock.now(), secrets)
        yield pending
        if pending.records:
            append.state, append.at = pending.state, pending.at
            append.records += pending.records
            append.commands[pending.records[0].number] = command


@contextmanager
def holding(match_ids: list[int]) -> Iterator[Container[int]]:
    """Inside a transaction, locks those of the matches that are free, and gives their ids.

    All that is appended to one meanwhile is stored and pushed at the end, as one append. So nothing
    inside may read such a match's rows, or write anything else and then raise.
    """
    appends = {head.id: _append_at(head) for head in lock_free_heads(match_ids)}
    token = _held.set(appends)
    try:
        yield appends
    finally:
        _held.reset(token)
    for append in appends.values():
        _store(append)


@contextmanager
def _appending_alone(match_id: int) -> Iterator[_Append]:
    with transaction.atomic():
        append = _append_at(head_of(match_id, lock=True))
        yield append
        _store(append)


def _append_at(head: Head) -> _Append:
    state = state_at(head)
    return _Append(head, state, state)


def _store(append: _Append) -> None:
    head, before, state, records = append.head, append.before, append.state, append.records
    if not records:
        return
    _insert_events(append)
    summary = None
    # Most appends are a move in the middle of a hand, which changes neither the seats nor the summary.
    if before.match_link != state.match_link or before.deal != state.deal:
        _update_seats(append)
        summary = _new_summary(append)
    _update_match(head.id, state, summary)
    cache_state(head.id, state)
    if summary:
        table_changed.send(Match, match=_row(head, state, summary), table=state, records=records)
    push_on_commit(group_of(head.id), update_message(state, records, before.seq) | {"match": head.id})


def _insert_events(append: _Append) -> None:
    rows = [
        (append.head.id, r.number, r.stream, r.seq, r.type, r.body, r.hash, append.commands.get(r.number))
        for r in append.records
    ]
    sql.execute(
        "INSERT INTO games_event (match_id, number, stream, seq, type, body, hash, command)"
        f" VALUES {', '.join(map(sql.placeholders, rows))}",
        [value for row in rows for value in row],
    )


def _update_match(match_id: int, state: MatchState, summary: Summary | None) -> None:
    columns = "seq = %s, last_hash = %s, deadline = %s"
    values: list[object] = [state.seq, state.hash, next_deadline(state)]
    if summary:
        columns += ", status = %s, summary = %s"
        values += [state.status, connection.ops.adapt_json_value(summary, None)]
    sql.execute(f"UPDATE games_match SET {columns} WHERE id = %s", [*values, match_id])


def _update_seats(append: _Append) -> None:
    for index, (old, seat) in enumerate(zip(append.before.seats, append.state.seats, strict=True)):
        changes: dict[str, object] = {}
        if seat.player != old.player:
            person = seat.player if seat.is_person else None
            changes["user_id = (SELECT id FROM accounts_user WHERE public_id = %s)"] = person
        if seat.connection != old.connection or append.state.is_over:
            holder = "" if append.state.is_over else seat.connection
            changes |= {'"connection" = %s': holder, "heard_at = %s": append.at if holder else None}
        if changes:
            sql.execute(
                f'UPDATE games_seat SET {", ".join(changes)} WHERE match_id = %s AND "index" = %s',
                [*changes.values(), append.head.id, index],
            )


def _new_summary(append: _Append) -> Summary | None:
    """None if nothing has happened that the match's host has to hear of."""
    before, state = append.before, append.state
    summary = summarise(state)
    is_ruling = any(isinstance(record.event, Ruled | ResultRevised) for record in append.records)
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
