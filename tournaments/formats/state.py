"""What is known of a tournament's entries and stages, as plain values."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from tournaments.formats.drawn_knockout import Drawn
from tournaments.formats.groups import Lineup
from tournaments.formats.plan import StagePlan
from tournaments.formats.results import EntryId, Fixture, Penalty, Side
from tournaments.formats.scheme import Scheme

Schedule = list[list[tuple[Side, Side]]]
"""The sides at each table of each round."""


class EntryState(NamedTuple):
    """`is_active` is false once it has left. `is_present` also asks that it has checked in, if it must."""

    id: EntryId
    club: str = ""
    division: str = ""
    is_active: bool = True
    is_present: bool = True
    is_disqualified: bool = False
    fixed_table: int | None = None
    sits_out: Collection[int] = ()
    carried_match_points: Decimal = Decimal(0)
    carried_level_points: Decimal = Decimal(0)


@dataclass(slots=True)
class Settled:
    """What a stage's draws have settled."""

    # Each group's entries, in seed order. Empty while the stage is open to every entry.
    lineup: Lineup = field(default_factory=list)
    # How many rounds a group plays, where the system leaves that open or the organiser ended the stage.
    round_count: int | None = None
    # By group, from 0: rounds that were drawn in advance, and how many entries each club has in a club match.
    schedules: list[Schedule] = field(default_factory=list)
    club_sizes: list[list[int]] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class StageState:
    """`rounds` are the numbers of those that have started, and `fixtures` are theirs.

    `nodes` has a knockout's fixtures by group (from 0) and node, and `drawn` each group's matches
    with those that were voided.
    """

    plan: StagePlan
    scheme: Scheme
    settled: Settled = field(default_factory=Settled)
    # The groups as the organiser dealt them, whole or in part.
    hand_groups: Lineup = field(default_factory=list)
    cuts: list[list[EntryId]] = field(default_factory=list)
    is_published: bool = False
    rounds: list[int] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    nodes: dict[tuple[int, str], Fixture] = field(default_factory=dict)
    drawn: dict[int, list[Drawn]] = field(default_factory=dict)
    penalties: list[Penalty] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.plan.number

    def has_begun(self, after_round: int | None = None) -> bool:
        """Whether the public knows who plays it: now, or as things stood after a round."""
        if after_round is None:
            return self.is_published
        return bool(self.rounds) and self.rounds[0] <= after_round
