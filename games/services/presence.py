"""Which device is at each seat, and whether it is still there."""

from collections.abc import Collection

from django.db import connection as database

from accounts.models import AuditRecord, User
from core import sql
from games import clock, store
from games.flow import seating
from games.models import Match, Seat
from games.players import player_id

SILENCE_MS = 15_000


def connect(match: Match, user: User, connection: str, device: str, *, resuming: bool = False) -> None:
    """Gives the person's seat, if they have one, to the connection. `resuming` displaces no device."""
    with store.appending(match.pk) as pending:
        seat = pending.state.seat_of(player_id(user))
        if seat is None:
            return
        last_device = pending.state.seats[seat].device
        if resuming and pending.state.seats[seat].connection and last_device != device:
            return
        seating.connect(pending, seat, connection, device)
        if pending.records and last_device not in ("", device):
            AuditRecord.objects.create(
                club_id=match.club_id,
                action=AuditRecord.Action.SEAT_TAKEN_OVER,
                actor=user,
                subject=user,
                detail={"match": match.key, "seat": seat},
            )


def disconnect(match_id: int, connection: str) -> None:
    with store.appending(match_id) as pending:
        seating.disconnect(pending, connection, "closed")


def note_heard(match_ids: Collection[int], connections: Collection[str]) -> None:
    """In plain SQL: with lists this long the ORM is slow enough to delay moves."""
    # Skips locked seats: waiting could deadlock, and the next heartbeat updates them anyway.
    lock = " FOR UPDATE SKIP LOCKED" if database.features.has_select_for_update else ""
    update = (
        "UPDATE games_seat SET heard_at = %s WHERE id IN (SELECT id FROM games_seat"
        f" WHERE match_id IN {sql.placeholders(match_ids)}"
        f' AND "connection" IN {sql.placeholders(connections)}{lock})'
    )
    sql.execute(update, [clock.now(), *match_ids, *connections])


def disconnect_silent_seats(match_id: int) -> None:
    with store.appending(match_id) as pending:
        for seat in Seat.objects.filter(match_id=match_id, heard_at__lt=pending.at - SILENCE_MS):
            seating.disconnect(pending, seat.connection, "silent")
