"""Standings, worked out once for each settled version of a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from core.caching import cached_by_version
from tournaments.formats.competition import Competition
from tournaments.formats.final_order import Placed, final_order
from tournaments.formats.plan import StagePlan
from tournaments.formats.results import EntryId, Score
from tournaments.formats.stage_order import Line
from tournaments.formats.standings import standings, tie_break_order
from tournaments.formats.tie_breaks import TieBreak, Value, kinds_of_points
from tournaments.models import Entry, Tournament
from tournaments.selectors.results import competition_of
from tournaments.selectors.roster import shared_entries
from tournaments.selectors.tournaments import settled_version_of


# Not frozen, which would make the rows of a large table several times as slow to build.
@dataclass(slots=True)
class Standing:
    """One entry's line, with its figures in one `stage`. Points include those carried, less penalties.

    `rank` is None for an entry that never took part. `tie_breaks` and `decided_by` are as in
    `formats.standings.Row`, and `group` counts from 1. When `in_knockout`, a bracket gives the rank, and
    an entry that is `still_in` stands at the place that it is sure of. `reached` is its last stage.
    """

    entry: Entry
    rank: int | None
    stage: int
    match_points: Decimal
    level_points: Decimal
    wins: int
    draws: int
    losses: int
    byes: int
    forfeits: int
    level_difference: int
    match_penalty: Decimal
    level_penalty: Decimal
    tie_breaks: Mapping[TieBreak, Value | None]
    decided_by: TieBreak | None
    group: int | None
    group_rank: int | None
    reached: int
    in_knockout: bool
    still_in: bool
    is_knocked_out: bool = False

    def total(self, kind: TieBreak) -> Value | None:
        """Both kinds of points and the wins are there even where they break no tie."""
        if kind in self.tie_breaks:
            return self.tie_breaks[kind]
        first, second = kinds_of_points(self.tie_breaks)
        usual: dict[TieBreak, Value] = {
            first: self.match_points,
            second: self.level_points,
            TieBreak.WINS: self.wins,
        }
        return usual.get(kind)


@dataclass(frozen=True)
class StageStandings:
    """One stage's own table. Each row has its figures and its rank in that stage."""

    stage: StagePlan
    tie_breaks: tuple[TieBreak, ...]
    rows: list[Standing]
    carried: Mapping[EntryId, Score]
    lines: Mapping[EntryId, Line]

    def parted_by(self, one: EntryId, other: EntryId) -> TieBreak | None:
        """The first tie-break on which two entries of one group differ."""
        values = zip(self.tie_breaks, self.lines[one].row.key, self.lines[other].row.key, strict=True)
        return next((kind for kind, first, second in values if first != second), None)

    def went_out_together(self, one: EntryId, other: EntryId) -> bool:
        """Whether a knockout's matches alone give two entries the same place."""
        return self.lines[one].bracket_rank == self.lines[other].bracket_rank

    @cached_property
    def groups(self) -> dict[int, list[Standing]]:
        """The tables of its groups by number, each row with its rank in the group. Empty if it has none."""
        tables: dict[int, list[Standing]] = {}
        for row in sorted(self.rows, key=lambda row: (row.group or 0, row.group_rank or 0)):
            if row.group:
                tables.setdefault(row.group, []).append(replace(row, rank=row.group_rank))
        return tables


@dataclass(frozen=True, slots=True)
class _Ranking:
    competition: Competition
    order: list[Placed]
    # Empty figures, for those who never took part.
    blanks: dict[EntryId, Line]
    after_round: int | None
    last_counted: int


class Standings:
    """`rows` are the final order. Each has the figures of the last stage that ranked the entry by points,
    or of its knockout if it played nothing else. `stages` has the table of each stage that has begun.

    `tie_breaks` are those of the top row's figures, and `after_round` the last round that counts (0: none).
    """

    def __init__(self, ranking: _Ranking, entries: Mapping[int, Entry]) -> None:
        self._ranking, self._entries = ranking, entries
        self.competition = ranking.competition
        self.plan = ranking.competition.plan
        self._begun = [stage.has_begun(ranking.after_round) for stage in ranking.competition.stages]
        self._grouped = [stage.is_published and stage.plan.has_groups for stage in ranking.competition.stages]
        self.after_round = ranking.last_counted
        self.rows = [self._final_row(placed) for placed in ranking.order if placed.entry in entries]
        self.tie_breaks = self._tie_breaks(self.rows[0].stage if self.rows else 1)

    @property
    def headline(self) -> tuple[TieBreak, ...]:
        """The totals that every list shows: both kinds of points, after a duplicate pair's percentage."""
        share = (TieBreak.PERCENTAGE,) if TieBreak.PERCENTAGE in self.tie_breaks else ()
        return *share, *kinds_of_points(self.tie_breaks)

    @cached_property
    def stages(self) -> list[StageStandings]:
        competition = self._ranking.competition
        return [
            StageStandings(
                stage.plan,
                self._tie_breaks(stage.number),
                [
                    self._row(line, line.rank, line)
                    for line in competition.order(stage, self._ranking.after_round)
                    if line.entry in self._entries
                ],
                competition.carried(stage),
                {line.entry: line for line in competition.order(stage, self._ranking.after_round)},
            )
            for stage in competition.stages
            if stage.plan.is_opening or self._begun[stage.number - 1]
        ]

    @property
    def groups(self) -> dict[int, list[Standing]]:
        """Those of the latest stage that has any."""
        return next((stage.groups for stage in reversed(self.stages) if stage.groups), {})

    def _tie_breaks(self, stage_number: int) -> tuple[TieBreak, ...]:
        stage = self._ranking.competition.stage(stage_number)
        return tie_break_order(stage.scheme, round_robin=stage.plan.is_round_robin)

    def _final_row(self, placed: Placed) -> Standing:
        if not placed.lines:
            blank = self._ranking.blanks[placed.entry]
            return replace(self._row(blank, None, blank), group=None, group_rank=None, in_knockout=False)
        figures = last = placed.lines[-1]
        if len(placed.lines) > 1:
            by_points = (line for line in reversed(placed.lines) if not self.plan[line.stage - 1].is_knockout)
            figures = next(by_points, last)
        return self._row(figures, placed.rank, last)

    def _row(self, figures: Line, rank: int | None, last: Line) -> Standing:
        row, is_grouped = figures.row, self._grouped[figures.stage - 1]
        in_knockout = self._begun[last.stage - 1] and self.plan[last.stage - 1].is_knockout
        return Standing(
            self._entries[row.entry],
            rank,
            figures.stage,
            row.match_points,
            row.level_points,
            row.wins,
            row.draws,
            row.losses,
            row.byes,
            row.forfeits,
            row.level_difference,
            row.match_penalty,
            row.level_penalty,
            row.tie_breaks,
            None if in_knockout else row.decided_by,
            figures.group + 1 if is_grouped else None,
            figures.group_rank if is_grouped else None,
            last.stage,
            in_knockout,
            last.still_in,
            in_knockout and last.is_knocked_out,
        )


def standings_of(tournament: Tournament, after_round: int | None = None) -> Standings:
    """The whole ranking, now or after a round. `formats.final_order` says how the stages make one order.

    Every entry has a row, except those on the waiting list. Callers share the rows' entries: only read them.
    """
    ranking = _ranking(settled_version_of(tournament.pk), tournament.pk, after_round)
    return Standings(ranking, shared_entries(tournament))


def ranks_by_round(tournament: Tournament) -> Mapping[int, Mapping[EntryId, int]]:
    """For each round that has a result, each entry's rank after it (in an opening stage's group, there)."""
    return _ranks_by_round(settled_version_of(tournament.pk), tournament.pk)


@cached_by_version(maxsize=32)
def _ranking(pk: int, after_round: int | None) -> _Ranking:
    competition = competition_of(Tournament.objects.get(pk=pk))
    order = final_order(competition, after_round)
    first = competition.stage(1)
    left_out = [placed.entry for placed in order if not placed.lines]
    rows = standings(first.scheme, left_out, (), round_robin=first.plan.is_round_robin)
    counted = [n for n in _rounds_with_results(competition) if after_round is None or n <= after_round]
    blanks = {row.entry: Line(row, 1, 0, 0, 0) for row in rows}
    return _Ranking(competition, order, blanks, after_round, max(counted, default=0))


@cached_by_version(maxsize=8)
def _ranks_by_round(pk: int) -> dict[int, dict[EntryId, int]]:
    competition = competition_of(Tournament.objects.get(pk=pk))
    first, *others = competition.stages
    is_alone = not first.plan.is_knockout and not any(stage.plan.is_opening for stage in others)
    ranks = competition.ranks(first) if is_alone else {}
    for number in sorted(_rounds_with_results(competition) - ranks.keys()):
        ranks[number] = {each.entry: each.rank for each in final_order(competition, number) if each.rank}
    return ranks


def _rounds_with_results(competition: Competition) -> set[int]:
    return {fixture.round for stage in competition.stages for fixture in stage.fixtures if fixture.results}
