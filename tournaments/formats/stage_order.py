"""The order of all a stage's entries, from the tables of its groups."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tournaments.formats.knockout import Knockout
from tournaments.formats.lots import Seed, lot
from tournaments.formats.plan import Overall, PartBy
from tournaments.formats.results import EntryId, Fixture
from tournaments.formats.scoring import score_fixture
from tournaments.formats.standings import Row
from tournaments.formats.state import StageState
from tournaments.formats.tie_breaks import RULES, TieBreak


@dataclass(slots=True)
class Line:
    """An entry's place in a stage. `group` counts from 0, and `rank` is over all the groups.

    In a knockout the bracket gives the ranks, and one that is `still_in` stands at the place it is sure of.
    """

    row: Row
    stage: int
    group: int
    group_rank: int
    rank: int
    still_in: bool = False
    # Its place in a knockout before those who went out together are parted.
    bracket_rank: int = 0
    # Not so of its winner, nor of those who were left when it stopped.
    is_knocked_out: bool = False

    @property
    def entry(self) -> EntryId:
        return self.row.entry


def knockout_lines(
    stage: StageState,
    group: int,
    knockout: Knockout,
    rows: Sequence[Row],
    fixtures: Iterable[Fixture],
    *,
    is_over: bool,
) -> list[Line]:
    """By how far each got, and then by the stage's rule for those who went out together."""
    placings = {placing.entry: placing for placing in knockout.placings()}
    parting = _parting(stage, group, rows, fixtures)
    keys = {
        entry: (placing.rank, 0 if placing.still_in and not is_over else parting(entry))
        for entry, placing in placings.items()
    }
    first_places: dict[tuple[int, int], int] = {}
    lines = []
    for place, row in enumerate(sorted(rows, key=lambda row: keys[row.entry]), 1):
        placing = placings[row.entry]
        rank = max(placing.rank, first_places.setdefault(keys[row.entry], place))
        still_in = placing.still_in and not is_over
        is_out = not placing.still_in and placing.rank > 1
        lines.append(Line(row, stage.number, group, rank, rank, still_in, placing.rank, is_out))
    return lines


def overall_order(stage: StageState, tables: Sequence[Sequence[Line]], seed: Seed) -> list[Line]:
    """Every group's lines in one order, which keeps each group's own. It sets their `rank`."""
    if len(tables) == 1:
        return list(tables[0])
    key = _overall_key(stage, seed)
    keyed = [[(key(line), line) for line in table] for table in tables]
    lines: list[Line] = []
    previous = None
    for place, (value, line) in enumerate(heapq.merge(*keyed, key=lambda item: item[0], reverse=True), 1):
        is_level = value == previous and (
            line.group != lines[-1].group or line.group_rank == lines[-1].group_rank
        )
        line.rank = lines[-1].rank if is_level else place
        lines.append(line)
        previous = value
    return lines


def _overall_key(stage: StageState, seed: Seed) -> Callable[[Line], tuple[Any, ...]]:
    plan = stage.plan
    if plan.is_knockout:
        return lambda line: (-line.group_rank,)
    if plan.overall == Overall.PLACES:
        return lambda line: (-line.group_rank, *line.row.per_match)

    def by_figures(line: Line) -> tuple[Any, ...]:
        row = line.row
        totals = [
            value
            for kind, value in zip(row.tie_breaks, row.key, strict=True)
            if not RULES[kind].only_for_ties
        ]
        if row.decided_by is None:
            return *totals, -line.group_rank
        by_lot = -lot(seed, "standings", row.entry) if TieBreak.LOT in row.tie_breaks else 0
        # Round robins of different sizes have different numbers of matches.
        return *(() if not plan.has_fixed_schedule else row.per_match), *totals, by_lot

    return by_figures


def _parting(
    stage: StageState, group: int, rows: Sequence[Row], fixtures: Iterable[Fixture]
) -> Callable[[EntryId], int]:
    """Lower is better."""
    match stage.plan.part_by:
        case PartBy.SHARED:
            return lambda entry: 0
        case PartBy.SEED:
            return {entry: seed for seed, entry in enumerate(stage.settled.lineup[group])}.__getitem__
        case PartBy.TIE_BREAKS:
            return {row.entry: row.rank for row in rows}.__getitem__
    # A narrow loss is best and a forfeit worst. Equal margins go by the levels reached, then the tie-breaks.
    last = {
        side[0]: (-score.forfeits, score.level_difference, score.levels_gained)
        for fixture in fixtures
        if fixture.sides[1] and fixture.results
        for side, score in zip(fixture.sides, score_fixture(stage.scheme, fixture), strict=True)
    }
    keys = {row.entry: (last.get(row.entry, (0, 0, 0)), -row.rank) for row in rows}
    places = {key: place for place, key in enumerate(sorted(set(keys.values()), reverse=True))}
    return lambda entry: places[keys[entry]]
