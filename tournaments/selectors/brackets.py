"""A knockout, ready to be drawn on a page."""

from dataclasses import dataclass

from tournaments.formats.brackets import Node
from tournaments.formats.knockout import Status
from tournaments.models import Entry, Pairing, Stage, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.results import TournamentResults


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """`node` says where it stands in the drawing and what feeds it. An entry is None until it is known."""

    node: Node
    status: Status
    entries: tuple[Entry | None, Entry | None]
    winner: Entry | None
    pairings: list[Pairing]


@dataclass(frozen=True, slots=True)
class BracketView:
    """`seeded` are the entries from seed 1 down, and `matches` are in order of play."""

    stage: Stage
    seeded: list[Entry]
    matches: list[BracketMatch]


def bracket_of(tournament: Tournament) -> BracketView | None:
    """The knockout stage, once its first round has been published."""
    ledger = TournamentResults(tournament)
    part = ledger.stages[-1]
    if not (part.stage.is_knockout and part.is_published):
        return None
    entries = entries_of(tournament)
    tables: dict[str, list[Pairing]] = {}
    for pairing in with_people(published_pairings(tournament).filter(round__stage=part.stage)):
        tables.setdefault(pairing.node, []).append(pairing)

    def entry(pk: int | None) -> Entry | None:
        return entries[pk] if pk else None

    matches = [
        BracketMatch(
            match.node,
            match.status,
            (entry(match.entries[0]), entry(match.entries[1])),
            entry(match.winner),
            tables.get(name, []),
        )
        for name, match in ledger.knockout(part).matches.items()
    ]
    return BracketView(part.stage, [entries[pk] for pk in part.stage.lineup[0]], matches)
