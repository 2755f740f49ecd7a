"""A knockout, ready to be drawn on a page."""

from dataclasses import dataclass

from tournaments.formats.brackets import Node
from tournaments.formats.knockout import Status
from tournaments.formats.plan import StagePlan
from tournaments.formats.state import StageState
from tournaments.models import Entry, Pairing, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.results import competition_of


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
    """`seeded` are the entries from seed 1 down, and `matches` are in order of play.

    `group` counts from 1, and is None in a stage without groups.
    """

    stage: StagePlan
    group: int | None
    seeded: list[Entry]
    matches: list[BracketMatch]


def brackets_of(tournament: Tournament) -> list[BracketView]:
    """One for each group of each knockout whose first round has been published."""
    competition = competition_of(tournament)
    stages = [stage for stage in competition.stages if stage.plan.is_knockout and stage.is_published]
    if not stages:
        return []
    entries = entries_of(tournament)
    tables: dict[tuple[int, int, str], list[Pairing]] = {}
    for pairing in with_people(published_pairings(tournament).exclude(node="")):
        tables.setdefault((pairing.stage_number, *pairing.node_key), []).append(pairing)

    def entry(pk: int | None) -> Entry | None:
        return entries[pk] if pk else None

    def view(stage: StageState, group: int) -> BracketView:
        matches = [
            BracketMatch(
                match.node,
                match.status,
                (entry(match.entries[0]), entry(match.entries[1])),
                entry(match.winner),
                tables.get((stage.number, group, name), []),
            )
            for name, match in competition.knockout(stage, group).matches.items()
        ]
        seeded = [entries[pk] for pk in stage.settled.lineup[group]]
        return BracketView(stage.plan, group + 1 if stage.plan.has_groups else None, seeded, matches)

    return [view(stage, group) for stage in stages for group in range(len(stage.settled.lineup))]


def bracket_of(tournament: Tournament) -> BracketView | None:
    """The first bracket of the latest knockout that has one."""
    return max(brackets_of(tournament), key=lambda bracket: bracket.stage.number, default=None)
