"""The standings as people read them. Every page, picture, sheet and file draws these tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.formats.plan import Deal, Overall, Take, takes_from
from tournaments.formats.tie_breaks import TieBreak, kinds_of_points
from tournaments.models import Entry, Tournament
from tournaments.selectors.contenders import by_division, places_among
from tournaments.selectors.standing_columns import (
    WITHOUT_FIGURE,
    Column,
    Figure,
    figure_text,
    stage_columns,
)
from tournaments.selectors.standings import StageStandings, Standing, standings_of
from tournaments.wording.labels import TIE_BREAKS, group_name, points_text
from tournaments.wording.plans import stage_names


@dataclass(frozen=True, slots=True)
class TableRow:
    """Its cells are worked out when they are asked for, since some pages show only the leaders."""

    standing: Standing
    columns: Sequence[Column]
    # Whether the stage's tie-breaks gave its rank in this table.
    is_by_points: bool

    @property
    def entry(self) -> Entry:
        return self.standing.entry

    @property
    def rank(self) -> int | None:
        return self.standing.rank

    @property
    def values(self) -> list[Figure]:
        return [column.value(self.standing) for column in self.columns]

    @property
    def cells(self) -> list[str]:
        return [figure_text(column.value(self.standing)) for column in self.columns]

    @property
    def status(self) -> str:
        return status_text(self.standing)

    @property
    def placed_by(self) -> str:
        """The tie-break that was needed. Nothing for a row that was level with nobody."""
        row, kind = self.standing, self.standing.decided_by
        if not self.is_by_points or kind is None or kind == next(iter(row.tie_breaks)):
            return ""
        name = str(TIE_BREAKS[kind])
        if kind == TieBreak.SHARED:
            return name
        if kind not in (*WITHOUT_FIGURE, *kinds_of_points(row.tie_breaks)) and row.total(kind) is not None:
            name = f"{name} {figure_text(row.total(kind))}"
        return _("Tie-break: %(name)s") % {"name": name}

    @property
    def penalties(self) -> list[str]:
        row = self.standing
        amounts = zip(kinds_of_points(row.tie_breaks), (row.match_penalty, row.level_penalty), strict=True)
        return [
            _("Penalty: %(name)s −%(points)s") % {"name": TIE_BREAKS[kind], "points": points_text(points)}
            for kind, points in amounts
            if points
        ]


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """The figures of one `stage`, or with none the order over all stages. `group` counts from 1.

    A tournament's only table has no `title`. `note` says what it is ranked by.
    """

    title: str
    note: str
    columns: list[Column]
    rows: list[TableRow]
    stage: StageStandings | None = None
    group: int | None = None

    @property
    def stage_number(self) -> int | None:
        return self.stage.stage.number if self.stage else None


class StandingsTables:
    """A tournament's tables, now or after a round. Their words are in the language that is active."""

    def __init__(self, tournament: Tournament, after_round: int | None = None) -> None:
        self.standings = standings_of(tournament, after_round)
        self._tournament = tournament
        self._plan = self.standings.plan
        self._stages = self.standings.stages
        is_finished = tournament.status == Tournament.Status.FINISHED and not tournament.is_cancelled
        self._is_over = is_finished and after_round is None
        self.stage_names = stage_names(self._plan)

    @cached_property
    def all(self) -> list[StandingsTable]:
        """What matters most comes first: the stages in play, or at the end the final order."""
        latest = [table for stage in self._stages if self._is_latest(stage) for table in self.of_stage(stage)]
        earlier = [each for each in reversed(self._stages) if not self._is_latest(each)]
        # Divisions keep the plan's order, as they do above.
        divisions = [stage.only_division for stage in self._plan]
        earlier.sort(key=lambda each: divisions.index(each.stage.only_division))
        first = self.orders + latest if self._is_over else latest + self.orders
        return first + [table for stage in earlier for table in self.of_stage(stage)]

    @property
    def current(self) -> list[StandingsTable]:
        """For a screen that has no room for the stages that are behind."""
        return [each for each in self.all if (self._is_latest(each.stage) if each.stage else self._is_over)]

    @property
    def has_several_stages(self) -> bool:
        return len(self._stages) > 1

    @cached_property
    def orders(self) -> list[StandingsTable]:
        """The order over all stages, for each division that plays apart. None until a stage follows another.

        It has no points, since those of different stages do not compare.
        """
        if all(stage.stage.is_opening for stage in self._stages):
            return []
        columns = [Column("stage", _("Last stage played"), self.stage_reached, is_main=True, is_wide=True)]
        title = _("Final standings") if self._is_over else _("Overall order")
        note = _("Each entry is placed by the last stage that it played.")
        divisions = self.divisions or [("", self.standings.rows)]
        return [
            StandingsTable(_joined(name, title), note, columns, [TableRow(r, columns, False) for r in rows])
            for name, rows in divisions
        ]

    @cached_property
    def divisions(self) -> list[tuple[str, list[Standing]]]:
        """The name and rows of each division that meets no other, ranked from 1. Empty if all are one."""
        divisions = by_division(self._tournament, (row for row in self.standings.rows if row.rank))
        if len(divisions) < 2:
            return []
        return [(name, _ranked_from_one(rows)) for name, rows in divisions.items()]

    @cached_property
    def division_ranks(self) -> dict[int, int | None]:
        """By entry id. Empty unless there are divisions that never meet."""
        return {row.entry.pk: row.rank for _name, rows in self.divisions for row in rows}

    def of_stage(self, stage: StageStandings) -> list[StandingsTable]:
        """Its table, or its groups' and then, where something depends on it, the order of them all."""
        return self._by_stage[stage.stage.number]

    @cached_property
    def _by_stage(self) -> dict[int, list[StandingsTable]]:
        return {stage.stage.number: self._tables_of(stage) for stage in self._stages}

    def _tables_of(self, stage: StageStandings) -> list[StandingsTable]:
        plan, columns = stage.stage, stage_columns(stage)
        name = self.stage_names[plan.number] if self.has_several_stages else ""
        # A tournament's only stage is its final order, with the disqualified and those who never came.
        whole = stage.rows if self.has_several_stages else self.standings.rows

        def table(title: str, rows: list[Standing], group: int | None = None) -> StandingsTable:
            is_by_points = group is not None or not stage.groups
            lines = [TableRow(row, columns, is_by_points) for row in rows]
            note = _ranked_by(stage) if is_by_points else _("All the groups in one order.")
            return StandingsTable(title, note, columns, lines, stage, group)

        if not stage.groups:
            return [table(name, whole)]
        tables = [
            table(_joined(name, self.group_name(stage, number)), rows, number)
            for number, rows in stage.groups.items()
        ]
        takes = [take for _stage, take in takes_from(self._plan, plan.number)]
        decides_the_order = not takes and not self.orders and plan.deal != Deal.DIVISION
        is_needed = decides_the_order or any(_compares_groups(stage, take) for take in takes)
        if is_needed and len(tables) > 1 and self.standings.after_round:
            tables.append(table(_joined(name, _("All groups")), whole))
        return tables

    def group_name(self, stage: StageStandings, number: int) -> str:
        is_division = stage.stage.deal == Deal.DIVISION
        return (stage.groups[number][0].entry.division if is_division else "") or group_name(number)

    def stage_reached(self, row: Standing) -> str | None:
        return self.stage_names[row.reached] if row.rank else None

    def _is_latest(self, stage: StageStandings) -> bool:
        """Whether no stage that has begun took entries from it."""
        number = stage.stage.number
        return not any(take.stage == number for other in self._stages for take in other.stage.takes)


def status_text(row: Standing) -> str:
    if not row.entry.is_active:
        return row.entry.get_status_display()
    return _("Still in") if row.still_in else ""


def _compares_groups(stage: StageStandings, take: Take) -> bool:
    """Whether who goes on depends on more than the places in each group."""
    edges = (take.first - 1, take.last or 0)
    is_even = stage.stage.overall == Overall.PLACES and not any(edge % len(stage.groups) for edge in edges)
    return not (take.per_group or is_even)


def _ranked_by(stage: StageStandings) -> str:
    if stage.stage.is_knockout:
        return _("The knockout decides the places of those who played in it.")
    return _("Ranked by: %(order)s") % {"order": " → ".join(str(TIE_BREAKS[k]) for k in stage.tie_breaks)}


def _ranked_from_one(rows: list[Standing]) -> list[Standing]:
    places = places_among(rows)
    return [replace(row, rank=places[row.entry.pk]) for row in rows]


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
