"""What the next round's draw depends on: the stages and groups that play in it, and their entries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from tournaments.formats.advancement import cuts_needed, stages_to_draw
from tournaments.formats.competition import Competition, Group, split_fixtures
from tournaments.formats.drawn_knockout import DrawnKnockout
from tournaments.formats.draws import Entrant, Pairing, Reason, ReasonCode, check_entries
from tournaments.formats.errors import DrawError
from tournaments.formats.lineups import by_club, first_lineup, with_latecomers
from tournaments.formats.lots import Seed
from tournaments.formats.phases import Phase, next_phase
from tournaments.formats.plan import Draw, System
from tournaments.formats.results import EntryId
from tournaments.formats.standings import standings
from tournaments.formats.state import Settled, StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.base import Given, GroupRound
from tournaments.formats.tie_breaks import TieBreak


@dataclass(slots=True)
class StageRound:
    """A stage's part of a round: what it settles, and by number (from 0) each group that plays."""

    number: int
    settled: Settled
    phase: Phase
    groups: dict[int, GroupRound] = field(default_factory=dict)
    rests: dict[int, list[Pairing]] = field(default_factory=dict)


@dataclass(slots=True)
class NextRound:
    """Two that are equal give the same draw."""

    number: int
    day: date | None
    stages: list[StageRound]
    given: Sequence[Given]
    fixed_tables: dict[EntryId, int]
    tables_a_meeting: int

    @property
    def is_slow(self) -> bool:
        groups = [group for stage in self.stages for group in stage.groups.values()]
        return any(SYSTEMS[group.stage.system].is_slow(group) for group in groups)


def next_stages(competition: Competition) -> tuple[list[StageState], date | None]:
    """The stages that play in the next round, and its day. One whose round is on a later day waits."""
    due = stages_to_draw(competition)
    days = [
        each.plan.date_of(len(each.rounds), competition.length(each) if each.rounds else 1) for each in due
    ]
    day = min(filter(None, days), default=None)
    return [stage for stage, own in zip(due, days, strict=True) if own in (None, day)], day


def next_round(
    competition: Competition, seed: int, *, given: Sequence[Given] = (), allow_repeats: bool = False
) -> NextRound | None:
    """The round after those that have started, or None if they were the last. Raises `DrawError`."""
    due, day = next_stages(competition)
    if not due:
        return None
    sources = {take.stage for stage in due if not stage.rounds for take in stage.plan.takes}
    for stage, level in cuts_needed(competition) if sources else ():
        if stage.number in sources:
            raise DrawError("cut_needed", stage=stage.number, count=len(level))
    _check_given(given)
    number = competition.next_round_number
    parts = [_Preparation(competition, stage, number, seed, given, allow_repeats).run() for stage in due]
    parts = _without_clashes(parts)
    seated = {table.entries for part in parts for group in part.groups.values() for table in group.given}
    for table in given:
        if table.entries not in seated:
            playing = {entrant.id for part in parts for g in part.groups.values() for entrant in g.entrants}
            if absent := table.entries - playing:
                raise DrawError("not_in_round", entry=min(absent), seated=min(absent))
            raise DrawError("different_groups", **table.at_fault)
    held = {entry.id: entry.fixed_table for entry in competition.entries.values() if entry.fixed_table}
    return NextRound(number, day, parts, given, held, competition.meetings.tables)


def _check_given(given: Sequence[Given]) -> None:
    entries = Counter(entry for table in given for side in table.sides for entry in side)
    for entry, times in entries.items():
        if times > 1:
            raise DrawError("repeated_entry", entry=entry)
    for table, times in Counter(table.table for table in given if table.sides[1]).items():
        if times > 1:
            raise DrawError("repeated_table", table=table)


def _without_clashes(parts: list[StageRound]) -> list[StageRound]:
    """A correction in a knockout can bring back an entry that has gone on to a plate. The plate waits."""
    seated: set[EntryId] = set()
    kept = []
    for part in parts:
        playing = {entrant.id for group in part.groups.values() for entrant in group.entrants}
        if seated.isdisjoint(playing):
            kept.append(part)
            seated |= playing
    return kept


class _Preparation:
    def __init__(
        self,
        competition: Competition,
        stage: StageState,
        number: int,
        seed: int,
        given: Sequence[Given],
        allow_repeats: bool,
    ) -> None:
        self._competition, self._stage, self._number = competition, stage, number
        self._given, self._allow_repeats = given, allow_repeats
        self._system = SYSTEMS[stage.plan.system]
        # Each stage draws its own lots.
        self._seed: Seed = seed if stage.number == 1 else f"{seed}/{stage.number}"

    def run(self) -> StageRound:
        competition, plan = self._competition, self._stage.plan
        if self._stage.rounds:
            settled = replace(self._stage.settled, lineup=with_latecomers(competition, self._stage))
        else:
            settled = self._first_draw()
        stage = replace(self._stage, settled=settled)
        part = StageRound(plan.number, settled, next_phase(competition, self._stage))
        groups = split_fixtures(settled.lineup, stage.fixtures)
        playing = [group for group in groups if not competition.is_group_over(stage, group)]
        for group in playing[: 1 if plan.in_turn else None]:
            part.groups[group.number] = self._group_round(stage, group)
            if not plan.has_fixed_field:
                part.rests[group.number] = self._rests(group)
        if plan.is_opening and not plan.has_groups and not plan.has_fixed_field:
            # It stays open to whoever comes, and waits for them if too few have.
            check_entries([each.id for each in part.groups[0].entrants], needed=self._system.entries_a_table)
            part.settled = replace(settled, lineup=[])
        return part

    def _first_draw(self) -> Settled:
        competition, stage, plan = self._competition, self._stage, self._stage.plan
        lineup = first_lineup(competition, stage, self._seed, self._given, allow_repeats=self._allow_repeats)
        settled = Settled(lineup)
        if self._system.is_open_ended:
            settled.round_count = len(self._system.tables_by_round(plan, min(map(len, lineup))))
        if plan.system == System.CLUB_MATCH:
            sides = [by_club(competition, stage, group) for group in lineup]
            settled.lineup = [[entry for club in clubs for entry in club] for clubs in sides]
            settled.club_sizes = [[len(club) for club in clubs] for clubs in sides]
        if plan.has_fixed_field:
            stage = replace(stage, settled=settled)
            groups = split_fixtures(settled.lineup, [])
            settled.lineup = [self._system.first_lineup(self._group_round(stage, group)) for group in groups]
        return settled

    def _group_round(self, stage: StageState, group: Group) -> GroupRound:
        competition, plan, settled = self._competition, stage.plan, stage.settled
        clubs = {entry: competition.entries[entry].club for entry in group.entries}
        knockout = competition.knockout_of(stage, group.number, group.entries) if plan.is_knockout else None
        if knockout:
            still_in = (placing.entry for placing in knockout.placings() if placing.still_in)
            third = knockout.last_losers() if plan.third_place and isinstance(knockout, DrawnKnockout) else []
            entrants = [Entrant(entry) for entry in dict.fromkeys([*still_in, *third])]
        elif plan.draw == Draw.SCHEDULE:
            entrants = [Entrant(entry) for entry in group.entries]
        else:
            entrants = self._ranked(stage, group)
        able = {entrant.id for entrant in entrants}
        per_side = self._system.entries_a_table // 2
        given = [table for table in self._given if table.entries <= able]
        for table in given:
            if [len(side) for side in table.sides] not in ([per_side, per_side], [1, 0]):
                raise DrawError("bad_table", needed=2 * per_side, **table.at_fault)
        return GroupRound(
            plan,
            members=group.entries,
            entrants=entrants,
            clubs=clubs,
            fixtures=group.fixtures,
            index=group.rounds_played,
            length=competition.group_length(stage, group.number, len(group.entries)),
            seed=self._seed,
            given=sorted(given, key=lambda table: (table.table is None, table.table or 0)),
            allow_repeats=self._allow_repeats,
            club_sizes=settled.club_sizes[group.number] if settled.club_sizes else (),
            knockout=knockout,
            survivors=competition.survivors(stage),
        )

    def _ranked(self, stage: StageState, group: Group) -> list[Entrant]:
        entries, plan = self._competition.entries, stage.plan
        rows = standings(
            stage.scheme, group.entries, group.fixtures, **self._competition.circumstances(stage)
        )
        entrants = []
        for row in rows:
            entry = entries[row.entry]
            if plan.in_advance or (entry.is_present and self._number not in entry.sits_out):
                # Winners meet winners, though the ranking goes by level points, in which few are equal.
                by_wins = (
                    plan.draw == Draw.LOT_WITHIN_SCORE and next(iter(row.tie_breaks)) == TieBreak.LEVEL_POINTS
                )
                entrants.append(Entrant(entry.id, row.match_points if by_wins else row.score, entry.club))
        return entrants

    def _rests(self, group: Group) -> list[Pairing]:
        entries = map(self._competition.entries.__getitem__, group.entries)
        return [
            Pairing(((entry.id,), ()), (Reason(ReasonCode.SITS_OUT),), is_rest=True)
            for entry in entries
            if entry.is_present and self._number in entry.sits_out
        ]
