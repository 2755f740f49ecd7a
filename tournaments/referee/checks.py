"""For `verify`: each ruling at an online table is in its stream, with the same kind and author."""

from collections.abc import Iterator

from games import store
from games.flow.events import Ruled
from games.flow.state import MatchState
from games.models import Match
from games.players import player_id
from tournaments.referee import selectors


def check_rulings_are_in_the_stream(match: Match, state: MatchState) -> Iterator[str]:
    for ruling in selectors.rulings().filter(case__pairing__match=match, at__gte=match.created_at):
        stored = (ruling.key.hex, ruling.kind, ruling.author and player_id(ruling.author))
        events = [record.event for record in store.records_of(match.pk, ruling.event or 0, ruling.event or 0)]
        if stored not in [(e.ruling, e.kind, e.referee) for e in events if isinstance(e, Ruled)]:
            yield f"ruling {ruling.key.hex} is not its event {ruling.event}"
