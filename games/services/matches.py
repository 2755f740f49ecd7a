from collections.abc import Iterable, Sequence

from accounts.models import Club, User
from core.realtime.push import push_on_commit
from games import clock, store
from games.engine.rules import Rules
from games.flow import progress
from games.flow.events import Board
from games.flow.pending import Secrets
from games.flow.settings import TableSettings
from games.models import Match
from games.players import Player, player_id
from games.updates import group_of


def create_match(
    players: Sequence[Player | None],
    rules: Rules,
    settings: TableSettings,
    *,
    host: str,
    club: Club | None = None,
    secrets: Secrets = store.new_secret,
) -> Match:
    """Seats the players East, North, West, South. Bots are ready at once, so four of them start."""
    tables = [(players, rules)]
    return create_matches(tables, settings, host=host, club=club, boards=(), secrets=secrets)[0]


def create_matches(
    tables: Iterable[tuple[Sequence[Player | None], Rules]],
    settings: TableSettings,
    *,
    host: str,
    club: Club | None,
    boards: Sequence[Board],
    secrets: Secrets,
) -> list[Match]:
    openings = [
        progress.create(seated_ids(players), rules, settings, clock.now(), secrets, boards)
        for players, rules in tables
    ]
    return store.store_new(openings, host=host, club=club)


def seated_ids(players: Sequence[Player | None]) -> list[str | None]:
    """Raises if these cannot sit at one table."""
    people = [player for player in players if isinstance(player, User)]
    if len(players) != 4 or len(set(people)) != len(people):
        raise ValueError("a match has four seats, and a person has one of them")
    return [None if player is None else player_id(player) for player in players]


def lock_matches(match_ids: Iterable[int]) -> None:
    """Call first in a transaction that changes several matches, or a match and its host: no deadlocks."""
    list(Match.objects.filter(pk__in=match_ids).order_by("pk").select_for_update(no_key=True).values("pk"))


def recheck_spectators(match_ids: Iterable[int]) -> None:
    """Has open sockets check their access again, after a host changes who may watch."""
    for match_id in match_ids:
        push_on_commit(group_of(match_id), {"type": "watching.changed"})
