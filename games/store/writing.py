"""Appending to a match: its events, what is derived from them, and the push, as one transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from core.realtime.push import push_on_commit
from games import clock
from games.flow.events import ResultRevised, Ruled
from games.flow.pending import PendingEvents, Secrets
from games.flow.state import MatchState
from games.flow.summary import summarise
from games.flow.timers import next_deadline
from games.models import Match, Seat
from games.signals import table_changed
from games.store.reading import cache_state, load, row_of
from games.updates import group_of, update_message


def new_secret() -> str:
    return secrets.token_hex(32)


@contextmanager
def appending(
    match_id: int, *, command: str | None = None, secrets: Secrets = new_secret
) -> Iterator[PendingEvents]:
    """Locks the match and yields a `PendingEvents` to add to. If the block raises, nothing is stored."""
    with transaction.atomic():
        before = load(match_id, lock=True)
        pending = PendingEvents(before, clock.now(), secrets)
        yield pending
        if pending.records:
            _write(match_id, before, pending, command)
            update = update_message(pending.state, pending.records, before.seq)
            push_on_commit(group_of(match_id), update | {"match": match_id})


def _write(match_id: int, before: MatchState, pending: PendingEvents, command: str | None) -> None:
    state, first = pending.state, pending.records[0]
    rows = [
        (match_id, r.number, r.stream, r.seq, r.type, r.body, r.hash, command if r is first else None)
        for r in pending.records
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO games_event (match_id, number, stream, seq, type, body, hash, command)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
            rows,
        )
        cursor.execute(
            "UPDATE games_match SET seq = %s, last_hash = %s, deadline = %s WHERE id = %s",
            [state.seq, state.hash, next_deadline(state), match_id],
        )
    cache_state(match_id, state)
    # Most appends are a move in the middle of a hand, which changes nothing below.
    if before.match_link != state.match_link or before.deal != state.deal:
        _write_seats(match_id, before, pending)
        _write_summary(match_id, before, pending)


def _write_seats(match_id: int, before: MatchState, pending: PendingEvents) -> None:
    def update(index: int, columns: str, *values: str | int | None) -> None:
        with connection.cursor() as cursor:
            cursor.execute(
                f'UPDATE games_seat SET {columns} WHERE match_id = %s AND "index" = %s',
                [*values, match_id, index],
            )

    for index, seat in enumerate(pending.state.seats):
        old = before.seats[index]
        if seat.player != old.player:
            person = seat.player if seat.is_person else None
            update(index, "user_id = (SELECT id FROM accounts_user WHERE public_id = %s)", person)
        if seat.connection != old.connection:
            heard_at = pending.at if seat.connection else None
            update(index, '"connection" = %s, heard_at = %s', seat.connection, heard_at)
    if pending.state.is_over:
        Seat.objects.filter(match_id=match_id).update(connection="", heard_at=None)


def _write_summary(match_id: int, before: MatchState, pending: PendingEvents) -> None:
    state = pending.state
    summary = summarise(state)
    is_ruling = any(isinstance(record.event, Ruled | ResultRevised) for record in pending.records)
    shown_before = (before.status, before.players, summarise(before))
    if not is_ruling and shown_before == (state.status, state.players, summary):
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_match SET status = %s, summary = %s WHERE id = %s",
            [state.status, connection.ops.adapt_json_value(summary, None), match_id],
        )
    table_changed.send(Match, match=row_of(match_id), table=state, records=pending.records)
