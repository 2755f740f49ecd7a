"""Keeping a tournament in step with its tables, inside the transaction that changes each."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.actors import SYSTEM
from accounts.models import User
from core import sql
from core.realtime.batching import before_commit
from core.realtime.live import refresh_pages
from games.flow import events
from games.flow.records import Record
from games.flow.state import MatchState
from games.models import Match
from games.services.clocks import align_stored_deadlines
from tournaments.models import Pairing, ResultRecord, VoidedMatch
from tournaments.online.results import result_of
from tournaments.services.changes import fresh_pairing, locked_tournament, touch
from tournaments.services.online_tables import HOST
from tournaments.services.recording import checked_result, store_result
from tournaments.services.table_results import UNDO, align_stored_tables, is_given

_CHANGE_THE_SCORE = (events.MatchStarted, events.HandClosed, events.HandOverruled, events.Ruled)


def sync_with_table(match: Match, table: MatchState, records: Sequence[Record], **kwargs: Any) -> None:
    if match.host != HOST:
        return
    happened = [record.event for record in records]
    if _is_undoing(happened):
        return
    if any(isinstance(event, events.MatchEnded) for event in happened):
        for pairing in sql.instances(Pairing, "WHERE match_id = %s", [match.pk]):
            _store_result(_tournament_of(match.key), pairing, table, happened)
    elif any(isinstance(event, _CHANGE_THE_SCORE) for event in happened):
        tournament_id = _tournament_of(match.key)
        before_commit(tournament_id, partial(touch, tournament_id, running_score_only=True))
    else:
        # Who is away or ready changes too often to take the tournament's lock, and only officials see it.
        refresh_pages(f"tables.{_tournament_of(match.key)}")


def align_after_upgrade(plan: Sequence[Any] = (), **kwargs: Any) -> None:
    """It needs today's models, so it is no migration, and waits until the last has been applied."""
    executor = MigrationExecutor(connection)
    if plan and not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        align_stored_deadlines()
        align_stored_tables()


@lru_cache(maxsize=4096)
def _tournament_of(key: str) -> int:
    """Every process asks for every table when a round starts, so it is plain SQL."""
    found = sql.fetch(
        "SELECT round.tournament_id FROM games_match JOIN tournaments_pairing ON match_id = games_match.id"
        ' JOIN tournaments_round round ON round.id = round_id WHERE games_match."key" = %s',
        [key],
    )
    return int(found[0][0]) if found else VoidedMatch.objects.get(match__key=key).tournament_id


def _store_result(
    tournament_id: int, pairing: Pairing, table: MatchState, happened: Sequence[events.Event]
) -> None:
    with locked_tournament(tournament_id) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        is_rescored = any(isinstance(event, events.HandOverruled) for event in happened)
        if is_given(pairing, table) and not is_rescored:
            return  # The result came from the tournament.
        result = result_of(table, tournament.match_settings(pairing.stage_number).scheme)
        if result is None or pairing.is_void:
            return
        if pairing.result is None or pairing.result.unsealed != checked_result(tournament, pairing, result):
            store_result(
                tournament, pairing, result, ResultRecord.Source.ONLINE, _referee(happened) or SYSTEM
            )


def _is_undoing(happened: Sequence[events.Event]) -> bool:
    """Whether an undo is restoring the hands of a finished match. It puts the earlier result back itself."""
    first, last = happened[0], happened[-1]
    return isinstance(first, events.Ruled) and first.kind == UNDO and isinstance(last, events.ResultRevised)


def _referee(happened: Sequence[events.Event]) -> User | None:
    named = next((event.referee for event in happened if isinstance(event, events.Ruled)), "")
    try:
        return User.objects.filter(public_id=UUID(named)).first()
    except ValueError:
        return None
