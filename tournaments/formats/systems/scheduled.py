"""The systems whose line-up settles every round: the round robin, and club against club."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from tournaments.formats.draws import Entrant, Pairing
from tournaments.formats.errors import DrawError
from tournaments.formats.plan import Apart, Draw, StagePlan
from tournaments.formats.results import EntryId, Fixture
from tournaments.formats.round_robin import (
    club_match_length,
    club_match_round,
    cycle_length,
    round_robin_round,
)
from tournaments.formats.swiss import draw_swiss
from tournaments.formats.systems.base import DrawingSystem, GroupRound, exchange, on_paper


class Scheduled(DrawingSystem):
    """A paper draw may take the schedule's rounds in another order, or leave the schedule altogether."""

    draws = (Draw.SCHEDULE,)
    options = frozenset({"first_round", "double"})
    _apart = Apart.NO

    @abstractmethod
    def cycle(self, size: int, club_sizes: Sequence[int]) -> int:
        """The rounds that it takes for all to meet once."""

    @abstractmethod
    def scheduled_round(self, group: GroupRound, index: int) -> list[Pairing]: ...

    def length(self, stage: StagePlan, size: int, club_sizes: Sequence[int] = ()) -> int:
        whole = self.cycle(size, club_sizes) * (2 if stage.double else 1)
        return min(stage.rounds or whole, whole)

    def most_rounds(self, stage: StagePlan, size: int) -> int | None:
        return self.length(replace(stage, rounds=None), size)

    def draw(self, group: GroupRound) -> list[Pairing]:
        given = {table.entries for table in group.given}
        for index in self.rounds_to_come(group) or ():
            pairings = self.scheduled_round(group, index)
            if given <= {pairing.entries for pairing in pairings}:
                return pairings
        return self._off_the_schedule(group)

    def rounds_to_come(self, group: GroupRound) -> list[int] | None:
        """The rounds of the schedule that this cycle has not used. None once it has left the schedule."""
        cycle = self.cycle(len(group.members), group.club_sizes)
        start = group.index - group.index % cycle
        unused = list(range(start, start + cycle))
        for _, fixtures in groupby(self._this_cycle(group), attrgetter("round")):
            met = {frozenset(each.sides[0] + each.sides[1]) for each in fixtures if each.sides[1]}
            fits = (i for i in unused if met <= {each.entries for each in self.scheduled_round(group, i)})
            if (used := next(fits, None)) is None:
                return None
            unused.remove(used)
        return unused

    def first_lineup(self, group: GroupRound) -> list[EntryId]:
        members = list(group.members)
        done: set[EntryId] = set()
        for table in sorted(group.given, key=lambda table: bool(table.sides[1])):
            scheduled = self.scheduled_round(replace(group, members=members), 0)
            places = (
                place
                for each in scheduled
                if done.isdisjoint(each.entries)
                for place in (each.sides[0] + each.sides[1], each.sides[1] + each.sides[0])
            )
            wanted = table.sides[0] + table.sides[1]
            clubs = [self._club(group, entry) for entry in wanted]
            place = next((each for each in places if [self._club(group, e) for e in each] == clubs), None)
            if place is None:
                raise DrawError("not_in_schedule", **table.at_fault)
            for position, entry in zip([members.index(each) for each in place], wanted, strict=True):
                exchange(members, members[position], entry)
            done.update(wanted)
        return members

    def _club(self, group: GroupRound, entry: EntryId) -> str:
        """Entries with the same answer can exchange their numbers."""
        return group.clubs[entry] if self._apart == Apart.STRICT else ""

    def _this_cycle(self, group: GroupRound) -> list[Fixture]:
        numbers = sorted({fixture.round for fixture in group.fixtures})
        played = group.index % self.cycle(len(group.members), group.club_sizes)
        recent = set(numbers[len(numbers) - played :])
        return [fixture for fixture in group.fixtures if fixture.round in recent]

    def _off_the_schedule(self, group: GroupRound) -> list[Pairing]:
        fixtures, cycle = self._this_cycle(group), self.cycle(len(group.members), group.club_sizes)
        return on_paper(group, fixtures) + draw_swiss(
            [Entrant(entry, club=group.clubs[entry]) for entry in group.members],
            fixtures,
            seed=group.seed,
            draw=Draw.LOT,
            apart=self._apart,
            later_rounds=min(cycle - group.index % cycle, group.length - group.index) - 1,
            given=[table.sides for table in group.given],
            allow_rematches=group.allow_repeats,
        )


class RoundRobin(Scheduled):
    most_entries = 2048

    def cycle(self, size: int, club_sizes: Sequence[int]) -> int:
        return cycle_length(size)

    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        return [size // 2] * self.length(stage, size)

    def scheduled_round(self, group: GroupRound, index: int) -> list[Pairing]:
        return round_robin_round(group.members, index)


class ClubMatch(Scheduled):
    """Until the clubs are known, it reckons with two of one size."""

    most_entries = 2048
    _apart = Apart.STRICT

    def cycle(self, size: int, club_sizes: Sequence[int]) -> int:
        return club_match_length(club_sizes or (size // 2, size - size // 2))

    def most_rounds(self, stage: StagePlan, size: int) -> None:
        return None

    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        return [size // 2] * self.length(stage, size)

    def scheduled_round(self, group: GroupRound, index: int) -> list[Pairing]:
        bounds = pairwise(accumulate(group.club_sizes, initial=0))
        return club_match_round([group.members[start:end] for start, end in bounds], index)

    def _off_the_schedule(self, group: GroupRound) -> list[Pairing]:
        for table in group.given:
            if len({group.clubs[entry] for entry in table.entries}) < len(table.entries):
                raise DrawError("not_in_schedule", **table.at_fault)
        return [replace(each, is_rest=not each.sides[1]) for each in super()._off_the_schedule(group)]
