"""What every drawing system answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tournaments.formats.draws import Entrant, History, Pairing, Reason, ReasonCode
from tournaments.formats.errors import NoPairingError
from tournaments.formats.knockout import Knockout
from tournaments.formats.lots import Seed
from tournaments.formats.plan import Draw, StagePlan
from tournaments.formats.results import EntryId, Fixture, Side


class Given(NamedTuple):
    """A table of a draw that was made on paper. A bye has no number and no second side."""

    table: int | None
    sides: tuple[Side, Side]

    @property
    def entries(self) -> frozenset[EntryId]:
        return frozenset(self.sides[0] + self.sides[1])

    @property
    def at_fault(self) -> dict[str, object]:
        """The values that name it in a refusal. A bye is known by the entry that is `seated`."""
        return {"table": self.table or "–", "seated": self.sides[0][0]}


@dataclass(frozen=True, slots=True)
class GroupRound:
    """All that the draw of one group's next round depends on. A stage with no groups is one group."""

    stage: StagePlan
    # Its line-up; and those of them who can be seated, best first.
    members: Sequence[EntryId]
    entrants: Sequence[Entrant]
    clubs: Mapping[EntryId, str]
    fixtures: Sequence[Fixture]
    # Which of its rounds this is, from 0, and how many it has.
    index: int
    length: int
    seed: Seed
    given: Sequence[Given] = ()
    allow_repeats: bool = False
    # In a club match: how many of `members`, in order, each club has.
    club_sizes: Sequence[int] = ()
    # In a knockout: its state, and how many entries are left when it stops.
    knockout: Knockout | None = None
    survivors: int = 1


class DrawingSystem(ABC):
    """`options` are the keys of a stage that it heeds, besides those that every system does."""

    draws: ClassVar[tuple[Draw, ...]]
    options: ClassVar[frozenset[str]]
    most_entries: ClassVar[int]
    entries_a_table: ClassVar[int] = 2
    # Whether the plan chooses how many rounds there are, and not the number of entries.
    is_open_ended: ClassVar[bool] = False

    @abstractmethod
    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        """How many tables each round of a group of this size has, if everybody comes."""

    @abstractmethod
    def draw(self, group: GroupRound) -> list[Pairing]:
        """The round's pairings, with the given ones among them. Raises `DrawError` if they cannot be."""

    def most_rounds(self, stage: StagePlan, size: int) -> int | None:
        """How many rounds a group of this size can play with no repeat. None where that is no concern."""
        return None

    def first_lineup(self, group: GroupRound) -> list[EntryId]:
        """The group's entries in the order that makes the first round hold the given tables."""
        return list(group.members)

    def is_slow(self, group: GroupRound) -> bool:
        """Whether the draw takes longer than a player should wait for a move."""
        return False


def on_paper(group: GroupRound, fixtures: Sequence[Fixture] | None = None) -> list[Pairing]:
    """The given tables as pairings. One that repeats something in `fixtures` needs `allow_repeats`."""
    history = History(group.fixtures if fixtures is None else fixtures) if group.given else History(())
    pairings = []
    for table in group.given:
        repeats = history.repeats(table.sides)
        if repeats and not group.allow_repeats:
            raise NoPairingError("repeat", repeats=1, **table.at_fault)
        pairings.append(Pairing(table.sides, (Reason(ReasonCode.ON_PAPER), *repeats)))
    return pairings


def exchange(members: list[EntryId], one: EntryId, other: EntryId) -> None:
    i, j = members.index(one), members.index(other)
    members[i], members[j] = other, one
