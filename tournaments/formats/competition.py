"""A whole tournament as it stands: who is in each stage, how they rank there, and which stages are over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from tournaments.formats.drawn_knockout import DrawnKnockout
from tournaments.formats.groups import Lineup
from tournaments.formats.knockout import Knockout
from tournaments.formats.lots import Seed
from tournaments.formats.plan import Draw, Take, survivors_of
from tournaments.formats.plan_checks import opening_stage
from tournaments.formats.results import EntryId, Fixture, Outcome, Score
from tournaments.formats.scoring import fixture_winner, score_fixture
from tournaments.formats.stage_order import Line, knockout_lines, overall_order
from tournaments.formats.standings import Circumstances, ranks_by_round, standings
from tournaments.formats.state import EntryState, StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.knockouts import bracket_for
from tournaments.formats.systems.scheduled import Scheduled

_CENT = Decimal("0.01")


class Group(NamedTuple):
    """`number` counts from 0. A stage with no groups has one."""

    number: int
    entries: list[EntryId]
    fixtures: list[Fixture]

    @property
    def rounds_played(self) -> int:
        return len({fixture.round for fixture in self.fixtures})


@dataclass(frozen=True, slots=True)
class Meetings:
    """How many tables two entries meet at, and whether those are the two rooms of team duplicate."""

    tables: int = 1
    has_rooms: bool = False


class Competition:
    """`entries` are all that have a place, in seed order. Answers are cached, so it must not change."""

    def __init__(
        self, stages: Sequence[StageState], entries: Sequence[EntryState], seed: Seed, meetings: Meetings
    ) -> None:
        self.stages = list(stages)
        self.plan = tuple(stage.plan for stage in stages)
        self.entries = {entry.id: entry for entry in entries}
        self.seed, self.meetings = seed, meetings
        self._groups: dict[int, list[Group]] = {}
        self._tables: dict[tuple[int, int | None], list[list[Line]]] = {}
        self._orders: dict[tuple[int, int | None], list[Line]] = {}
        self._knockouts: dict[tuple[int, int], Knockout] = {}

    def stage(self, number: int) -> StageState:
        return self.stages[number - 1]

    def field(self, stage: StageState) -> list[EntryState]:
        """The entries that start in an opening stage, whether or not they have left."""
        divisions = {entry.division for entry in self.entries.values()}
        own = {division for division in divisions if opening_stage(self.plan, division) is stage.plan}
        return [entry for entry in self.entries.values() if entry.division in own]

    def groups(self, stage: StageState) -> list[Group]:
        """As the public knows them. Before its draw, an opening stage is one group and others have none."""
        if stage.number not in self._groups:
            self._groups[stage.number] = split_fixtures(self._lineup(stage), stage.fixtures)
        return self._groups[stage.number]

    def tables(self, stage: StageState, after_round: int | None = None) -> list[list[Line]]:
        """Each group's standings: now, or as things stood after a round."""
        key = (stage.number, after_round)
        if key not in self._tables:
            circumstances = self.circumstances(stage)
            tables = [self._table(stage, group, after_round, circumstances) for group in self.groups(stage)]
            self._tables[key], self._orders[key] = tables, overall_order(stage, tables, self.seed)
        return self._tables[key]

    def order(self, stage: StageState, after_round: int | None = None) -> list[Line]:
        """The lines of `tables` in one order."""
        self.tables(stage, after_round)
        return self._orders[stage.number, after_round]

    def ranks(self, stage: StageState) -> dict[int, dict[EntryId, int]]:
        """By round, each entry's rank by points in its own group."""
        ranks: dict[int, dict[EntryId, int]] = {}
        circumstances = self.circumstances(stage)
        for group in self.groups(stage):
            fixtures = self.counted(stage, group)
            for number, found in ranks_by_round(
                stage.scheme, group.entries, fixtures, **circumstances
            ).items():
                ranks.setdefault(number, {}).update(found)
        return ranks

    def circumstances(self, stage: StageState) -> Circumstances:
        return {
            "penalties": stage.penalties,
            "carried": self.carried(stage),
            "cuts": stage.cuts,
            "seed": self.seed,
            "round_robin": stage.plan.is_round_robin,
        }

    def carried(self, stage: StageState) -> dict[EntryId, Score]:
        """The points that entries bring into a stage. They follow a correction in the stage before."""
        if stage.plan.is_opening:
            return {
                entry.id: Score(entry.carried_match_points, entry.carried_level_points)
                for entry in self.entries.values()
                if entry.carried_match_points or entry.carried_level_points
            }
        return {
            line.entry: Score(_share(line.row.match_points, take), _share(line.row.level_points, take))
            for take in stage.plan.takes
            if take.carry
            for line in self.order(self.stage(take.stage))
        }

    def knockout(self, stage: StageState, group: int, after_round: int | None = None) -> Knockout:
        """The state of a group of a knockout that has been drawn."""
        if after_round is not None:
            return self.knockout_of(stage, group, stage.settled.lineup[group], after_round)
        if (stage.number, group) not in self._knockouts:
            self._knockouts[stage.number, group] = self.knockout_of(stage, group, stage.settled.lineup[group])
        return self._knockouts[stage.number, group]

    def knockout_of(
        self, stage: StageState, group: int, seeded: Sequence[EntryId], after_round: int | None = None
    ) -> Knockout:
        def build(winners: dict[str, EntryId | None]) -> Knockout:
            if stage.plan.draw == Draw.LOT:
                return DrawnKnockout(seeded, stage.drawn.get(group, ()), winners)
            return Knockout(bracket_for(stage.plan, len(seeded)), seeded, winners)

        winners = {
            node: self.winner(stage, fixture)
            for (home, node), fixture in stage.nodes.items()
            if home == group
            and self.is_decided(stage, fixture)
            and fixture.round <= (after_round or fixture.round)
        }
        if after_round is None:
            return build(winners)
        # Looking back, a match can stand before one that feeds it has been decided again.
        known: dict[str, EntryId | None] = {}
        while after_round and (
            fresh := {match.node.id for match in build(known).playable()} & winners.keys()
        ):
            known |= {node: winners[node] for node in fresh}
        return build(known)

    def winner(self, stage: StageState, fixture: Fixture) -> EntryId | None:
        side = fixture_winner(stage.scheme, fixture)
        return None if side is None else fixture.sides[side][0]

    def is_decided(self, stage: StageState, fixture: Fixture) -> bool:
        """Whether a knockout's fixture is over: somebody won it, or nobody came."""
        if len(fixture.results) < self.meetings.tables:
            return False
        most = 1 if self.meetings.has_rooms else len(fixture.results)
        absent = all(score.forfeits == most for score in score_fixture(stage.scheme, fixture))
        return absent or self.winner(stage, fixture) is not None

    @property
    def next_round_number(self) -> int:
        return 1 + max((each for stage in self.stages for each in stage.rounds), default=0)

    def survivors(self, stage: StageState) -> int:
        """How many of each group are left when a knockout stops."""
        return survivors_of(self.plan, stage.plan, len(stage.settled.lineup) or 1)

    def group_length(self, stage: StageState, group: int, size: int) -> int:
        """How many rounds a group of a stage that has been drawn plays. For a knockout it is a forecast."""
        system, settled = SYSTEMS[stage.plan.system], stage.settled
        if system.is_open_ended:
            return settled.round_count or 0
        if isinstance(system, Scheduled):
            whole = system.length(stage.plan, size, settled.club_sizes[group] if settled.club_sizes else ())
        else:
            whole = len(system.tables_by_round(stage.plan, size, self.survivors(stage)))
        return min(whole, settled.round_count or whole)

    def length(self, stage: StageState) -> int:
        """How many of the tournament's rounds a stage that has been drawn takes."""
        sizes = [len(entries) for entries in stage.settled.lineup] or [0]
        lengths = [self.group_length(stage, group, size) for group, size in enumerate(sizes)]
        return sum(lengths) if stage.plan.in_turn else max(lengths)

    def is_group_over(self, stage: StageState, group: Group) -> bool:
        """Whether it has no round left to draw. Its last may still be in play."""
        plan = stage.plan
        if not stage.rounds:
            return False
        if plan.is_knockout:
            knockout = self.knockout(stage, group.number)
            limit = stage.settled.round_count or plan.rounds
            if knockout.finished or 1 < self.survivors(stage) >= len(knockout.survivors()):
                return True
            step = next((match.node.round for match in knockout.playable()), None)
            if step is None and isinstance(knockout, DrawnKnockout):
                step = knockout.columns + 1
            return limit is not None and (step or 0) > limit
        if stage.settled.lineup and not plan.has_fixed_field:
            staying = sum(self.entries[entry].is_active for entry in group.entries)
            if staying < SYSTEMS[plan.system].entries_a_table:
                return True
        return group.rounds_played >= self.group_length(stage, group.number, len(group.entries))

    def _lineup(self, stage: StageState) -> Lineup:
        if stage.is_published and stage.settled.lineup:
            return stage.settled.lineup
        if not stage.plan.is_opening:
            return []
        seated = {entry for fixture in stage.fixtures for side in fixture.sides for entry in side}
        is_over = bool(stage.rounds) and len(stage.rounds) >= (stage.settled.round_count or 0)

        def may_yet_play(entry: EntryState) -> bool:
            return not is_over and (entry.is_present if stage.rounds else entry.is_active)

        own = {entry.id for entry in self.field(stage) if may_yet_play(entry)}
        return [[entry for entry in self.entries if entry in seated or entry in own]]

    def _table(
        self, stage: StageState, group: Group, after_round: int | None, circumstances: Circumstances
    ) -> list[Line]:
        fixtures = self.counted(stage, group)
        rows = standings(stage.scheme, group.entries, fixtures, after_round=after_round, **circumstances)
        if not (stage.plan.is_knockout and stage.has_begun(after_round)):
            return [Line(row, stage.number, group.number, row.rank, row.rank) for row in rows]
        knockout = self.knockout(stage, group.number, after_round)
        is_past = after_round is not None and after_round < stage.rounds[-1]
        played = (fixture for fixture in fixtures if after_round is None or fixture.round <= after_round)
        is_over = not is_past and self.is_group_over(stage, group)
        return knockout_lines(stage, group.number, knockout, rows, played, is_over=is_over)

    def counted(self, stage: StageState, group: Group) -> list[Fixture]:
        """Its fixtures, less those that a round robin strikes out."""
        if not (stage.scheme.strike_out_leavers and stage.plan.is_round_robin):
            return group.fixtures
        played = Counter(
            side[0]
            for fixture in group.fixtures
            if any(result.outcome == Outcome.PLAYED for result in fixture.results)
            for side in fixture.sides
        )
        matches = (len(group.entries) - 1) * (2 if stage.plan.double else 1)
        matches = min(matches, self.group_length(stage, group.number, len(group.entries)))
        struck = {e for e in group.entries if not self.entries[e].is_active and 2 * played[e] < matches}
        return [
            replace(fixture, results=())
            if struck.intersection(fixture.sides[0] + fixture.sides[1])
            else fixture
            for fixture in group.fixtures
        ]


def split_fixtures(lineup: Lineup, fixtures: list[Fixture]) -> list[Group]:
    if len(lineup) == 1:
        return [Group(0, lineup[0], fixtures)]
    groups = [Group(number, entries, []) for number, entries in enumerate(lineup)]
    home = {entry: group for group in groups for entry in group.entries}
    for fixture in fixtures:
        home[fixture.sides[0][0]].fixtures.append(fixture)
    return groups


def _share(points: Decimal, take: Take) -> Decimal:
    return (points * take.carry).quantize(_CENT, ROUND_HALF_UP)
