"""The steps of the full-store run. Import after Django is set up."""

import statistics
import time

from django.db import connection

from accounts.people import create_players
from games import store
from games.engine.commands import PlayCards
from games.engine.hand import default_move
from games.engine.rules import make_rules
from games.flow.messages import Message
from games.flow.settings import TableSettings
from games.models import Event, Match
from games.services import clocks, commands
from games.services.matches import create_match


def move_ms() -> float:
    """The median time from a command to its commit, in the best of five batches of 20 tables."""
    return min(statistics.median(_timed_moves(tables=20, moves=40)) for _ in range(5)) * 1000


def _timed_moves(tables: int, moves: int) -> list[float]:
    people = create_players("ESWN")
    matches = [create_match(people, make_rules(), TableSettings(), host="casual").pk for _ in range(tables)]
    for match_id in matches:
        for person in people:
            commands.submit(match_id, person.public_id.hex, Message("ready", "ready"))
    times = []
    for number in range(moves):
        for match_id in matches:
            table = store.load(match_id)
            assert table.hand is not None
            move = default_move(table.hand, table.awaited[0])
            kind, cards = ("play", move.cards) if isinstance(move, PlayCards) else ("pass", ())
            command = Message(kind, f"m{number}", table.seq, cards=cards)
            began = time.perf_counter()
            answer = commands.submit(match_id, str(table.players[move.seat]), command)
            times.append(time.perf_counter() - began)
            assert answer["type"] == "ack"
    return times


def fill(events: int) -> int:
    """Copies one real match's events under many matches. Gives the number of events stored."""
    model = create_match(["basic"] * 4, make_rules(), TableSettings(), host="casual")
    clocks.play_out(model)
    Match.objects.bulk_create(Match(host="copy", status="finished") for _ in range(events // model.seq + 1))
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_event (match_id, number, stream, seq, type, body, hash, command)"
            " SELECT m.id, number, stream, e.seq, type, body, hash, substr(hash, 1, 40)"
            " FROM games_match m, games_event e WHERE m.host = 'copy' AND e.match_id = %s",
            [model.pk],
        )
        # Or the moves would be timed while the database is still writing the copies out.
        cursor.execute(
            "CHECKPOINT" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
    return Event.objects.count()
