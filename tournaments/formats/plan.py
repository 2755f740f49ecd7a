"""A tournament's plan: its stages, each saying who plays it, how it is drawn and how it is ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double_knockout"
    INDIVIDUAL = "individual"
    CLUB_MATCH = "club_match"


class Draw(StrEnum):
    """How each round's opponents are found."""

    SCORE = "score"
    LOT = "lot"
    LOT_WITHIN_SCORE = "lot_within_score"
    BRACKET = "bracket"
    SCHEDULE = "schedule"


class FirstRound(StrEnum):
    SEEDED = "seeded"
    DRAWN = "drawn"


class Deal(StrEnum):
    """How entries are put into groups."""

    SEED = "seed"
    LOT = "lot"
    # The best entries go into different groups by lot, then the next best, and so on.
    POTS = "pots"
    HAND = "hand"
    DIVISION = "division"


class Apart(StrEnum):
    """Whether entries of one club are kept from meeting, and from sharing a group."""

    NO = "no"
    PREFER = "prefer"
    STRICT = "strict"


class Overall(StrEnum):
    """How entries of different groups compare: by their figures, or first by their place in the group."""

    POINTS = "points"
    PLACES = "places"


class PartBy(StrEnum):
    """What orders those who leave a knockout at the same step."""

    SHARED = "shared"
    LAST_MATCH = "last_match"
    TIE_BREAKS = "tie_breaks"
    SEED = "seed"


@dataclass(frozen=True, slots=True)
class Take:
    """The entries in places `first` to `last` (None: the end) of an earlier stage.

    `carry` is the share of its points that they bring with them.
    """

    stage: int
    first: int = 1
    last: int | None = None
    per_group: bool = False
    carry: Decimal = Decimal(0)

    @property
    def places(self) -> slice:
        return slice(self.first - 1, self.last)


@dataclass(frozen=True, slots=True)
class StagePlan:
    """One stage. With no `takes` it is open to the tournament's entries, or to those of its `division`.

    `minutes`, `closing_minutes`, `hands`, `rules` and `scoring` override the tournament's.
    """

    number: int
    system: System
    draw: Draw
    name: str = ""
    takes: tuple[Take, ...] = ()
    division: str = ""
    # None: as many as the system and the number of entries call for.
    rounds: int | None = None
    first_round: FirstRound = FirstRound.SEEDED
    apart: Apart = Apart.NO
    in_advance: bool = False
    double: bool = False
    third_place: bool = False
    survivors: int | None = None
    part_by: PartBy = PartBy.SHARED
    groups: int = 1
    # Instead of `groups`: as many as are needed for none to be larger.
    group_size: int | None = None
    deal: Deal = Deal.SEED
    # Each group plays all its rounds before the next begins.
    in_turn: bool = False
    overall: Overall = Overall.POINTS
    # The rounds are spread evenly over these days.
    dates: tuple[date, ...] = ()
    minutes: int | None = None
    closing_minutes: int | None = None
    hands: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    scoring: Mapping[str, Any] = field(default_factory=dict)
    # No setting: `read_plan` notes the one division, if any, that all its entries come from.
    source_division: str = field(default="", compare=False)

    @property
    def only_division(self) -> str:
        return self.division or self.source_division

    @property
    def is_opening(self) -> bool:
        """Whether it takes its entries from the list of entries, and not from an earlier stage."""
        return not self.takes

    @property
    def is_knockout(self) -> bool:
        return self.system in (System.KNOCKOUT, System.DOUBLE_KNOCKOUT)

    @property
    def is_round_robin(self) -> bool:
        return self.system == System.ROUND_ROBIN

    @property
    def has_groups(self) -> bool:
        return self.groups > 1 or self.group_size is not None or self.deal == Deal.DIVISION

    @property
    def has_fixed_schedule(self) -> bool:
        """Whether the first draw settles who meets whom in every round, results apart."""
        return self.draw in (Draw.BRACKET, Draw.SCHEDULE) or self.in_advance

    @property
    def has_fixed_field(self) -> bool:
        """Whether an entry that leaves still has matches, which it forfeits."""
        return self.has_fixed_schedule or self.is_knockout

    @property
    def seats_late(self) -> bool:
        """Whether two entries with no opponent can be given a table once a round has begun."""
        return self.system == System.SWISS and not self.has_fixed_field

    @property
    def can_be_dealt(self) -> bool:
        """Whether it has groups that the organiser may deal by hand."""
        return self.has_groups and self.deal != Deal.DIVISION

    @property
    def deals_by_lot(self) -> bool:
        """Whether chance has a part in its groups. Places in a schedule that are drawn replace the seeds."""
        draws_places = self.first_round == FirstRound.DRAWN and self.has_fixed_field and not self.in_advance
        return self.deal in (Deal.LOT, Deal.POTS) or (
            self.has_groups and self.deal == Deal.SEED and draws_places
        )

    def pairs_by_lot(self, *, is_first: bool) -> bool:
        """Whether chance has a part in who meets whom, in its first round or in a later one."""
        if is_first and self.first_round == FirstRound.DRAWN:
            return True
        return self.draw in (Draw.LOT, Draw.LOT_WITHIN_SCORE) and (is_first or not self.in_advance)

    def uses_lots(self, *, is_first: bool) -> bool:
        return self.pairs_by_lot(is_first=is_first) or (is_first and self.deals_by_lot)

    def date_of(self, index: int, length: int) -> date | None:
        """The day of its round `index` (from 0), when it has `length` rounds."""
        if not self.dates:
            return None
        rounds_a_day = max(1, -(-length // len(self.dates)))
        return self.dates[min(index // rounds_a_day, len(self.dates) - 1)]


Plan = tuple[StagePlan, ...]


def takes_from(plan: Plan, number: int) -> list[tuple[StagePlan, Take]]:
    """The stages that take entries from this one, each with what it takes."""
    return [(stage, take) for stage in plan for take in stage.takes if take.stage == number]


def survivors_of(plan: Plan, stage: StagePlan, groups: int = 1) -> int:
    """How many entries of each group are left when a knockout stops.

    It stops once the later stages know their entries, unless none of them takes its winner.
    """
    if stage.survivors:
        return stage.survivors
    takes = [take for _, take in takes_from(plan, stage.number)]
    if not any(take.first == 1 for take in takes):
        return 1
    ends = [
        max(1, place // (1 if take.per_group else groups))
        for take in takes
        for place in (take.first - 1, take.last)
        if place
    ]
    return min(ends, default=1)
