"""The standings and the cross-table as files. Programs read these, so no released column may move."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from tournaments.exports._table import Names, Table, Value, entry_numbers
from tournaments.formats.tie_breaks import TieBreak
from tournaments.models import Tournament
from tournaments.selectors.cross_table import Cell, adjustment_columns, cross_table
from tournaments.selectors.standing_columns import RECORD, Column, figure_text, stage_columns, total_column
from tournaments.selectors.standing_tables import StandingsTables, status_text
from tournaments.selectors.standings import StageStandings, Standing
from tournaments.wording.labels import point_names


def standings_table(tournament: Tournament, names: Names, after_round: int | None = None) -> Table:
    """The final order. With several stages, each row says which one its figures are from."""
    return _final_table(StandingsTables(tournament, after_round), names)


def standings_sheets(tournament: Tournament, names: Names, after_round: int | None = None) -> list[Table]:
    """The final order, then each stage's own table if there are several."""
    tables = StandingsTables(tournament, after_round)
    stages = tables.standings.stages if tables.has_several_stages else []
    return [_final_table(tables, names), *(stage_table(tables, stage, names) for stage in stages)]


def stage_table(tables: StandingsTables, stage: StageStandings, names: Names) -> Table:
    return _table(tables.stage_names[stage.stage.number], tables, stage.rows, names)


def cross_table_table(tournament: Tournament, names: Names) -> Table:
    """Three columns a round, so that the points stay numbers. Each stage's totals follow its rounds."""
    cross, tables = cross_table(tournament), StandingsTables(tournament)
    per_round = (pgettext("sheet", "Opponent"), *point_names(tournament.scheme))
    headings = [pgettext("sheet", "No."), pgettext("sheet", "Club"), pgettext("sheet", "Name")]
    entries = [row.standing.entry for row in cross.rows]
    rows: list[list[Value]] = [[each.number, each.club, names.entry_with_players(each)] for each in entries]
    for stage in tables.standings.stages:
        number, own = stage.stage.number, {row.entry.pk: row for row in stage.rows}
        cells = [
            [each if each and each.stage == number else None for each in row.cells] for row in cross.rows
        ]
        played = [index for index in range(len(cross.rounds)) if any(row[index] for row in cells)]
        totals = list({each.key: each for each in [*adjustment_columns(stage), *_columns(stage)]}.values())
        rounds = [pgettext("sheet", "Round %(number)s") % {"number": cross.rounds[index]} for index in played]
        name = f"{tables.stage_names[number]} " if tables.has_several_stages else ""
        headings += [f"{name}{round} {heading}" for round in rounds for heading in per_round]
        headings += [name + column.heading for column in totals]
        for row, entry, own_cells in zip(rows, entries, cells, strict=True):
            row += [value for index in played for value in _round_values(own_cells[index])]
            row += [_value(column, own[entry.pk]) if entry.pk in own else None for column in totals]
    for row, line in zip(rows, cross.rows, strict=True):
        row.append(line.standing.rank)
    return Table(pgettext("sheet", "Cross-table"), [*headings, pgettext("sheet", "Rank")], rows)


def _final_table(tables: StandingsTables, names: Names) -> Table:
    more = []
    if tables.has_several_stages:
        more += [
            Column(
                "figures",
                gettext("Stage of these figures"),
                lambda row: tables.stage_names[row.stage] if row.rank else None,
            ),
            Column("stage", gettext("Last stage played"), tables.stage_reached),
        ]
    if tables.divisions:
        ranks = tables.division_ranks
        more += [
            Column("division", pgettext("sheet", "Division"), lambda row: row.entry.division),
            Column(
                "division_rank",
                pgettext("sheet", "Rank in the division"),
                lambda row: ranks.get(row.entry.pk),
            ),
        ]
    return _table(pgettext("sheet", "Standings"), tables, tables.standings.rows, names, more)


def _table(
    title: str, tables: StandingsTables, rows: list[Standing], names: Names, more: Sequence[Column] = ()
) -> Table:
    stages = {stage.stage.number: stage for stage in tables.standings.stages}
    shown = dict.fromkeys(row.stage for row in rows) or [1]
    columns = {number: {each.key: each for each in _columns(stages[number])} for number in shown}
    totals = {key: column.heading for own in columns.values() for key, column in own.items()}
    groups = {(n, group): tables.group_name(stages[n], group) for n in shown for group in stages[n].groups}
    if any(row.still_in for row in rows):
        # Not among the remarks, where any word means that the entry has left.
        more = [*more, Column("still_in", gettext("Still in"), _still_in)]
    headings = [
        pgettext("sheet", "Rank"),
        pgettext("sheet", "No."),
        pgettext("sheet", "Name"),
        pgettext("sheet", "Club"),
        *([pgettext("sheet", "Group"), pgettext("sheet", "Rank in the group")] if groups else []),
        *totals.values(),
        pgettext("sheet", "Remarks"),
        *(column.heading for column in more),
    ]
    lines: list[list[Value]] = [
        [
            row.rank,
            row.entry.number,
            names.entry_with_players(row.entry),
            row.entry.club,
            *([groups[row.stage, row.group] if row.group else "", row.group_rank] if groups else []),
            *(_value(columns[row.stage].get(key), row) for key in totals),
            "" if row.entry.is_active else status_text(row),
            *(_value(column, row) for column in more),
        ]
        for row in rows
    ]
    return Table(title, headings, lines)


def _still_in(row: Standing) -> str:
    return status_text(row) if row.entry.is_active else ""


def _columns(stage: StageStandings) -> list[Column]:
    """A file has the wins in place of a record such as 3-0-1, which a spreadsheet cannot add up."""
    columns = (total_column(TieBreak.WINS) if each.key == RECORD else each for each in stage_columns(stage))
    return list({each.key: each for each in columns}.values())


def _value(column: Column | None, row: Standing) -> Value:
    value = column.value(row) if column else None
    return figure_text(value) if isinstance(value, tuple) else value


def _round_values(cell: Cell | None) -> list[Value]:
    if cell is None:
        return [None] * 3
    points = (cell.score.match_points, cell.score.level_points) if cell.score else (None, None)
    return [cell.why_alone or entry_numbers(cell.opponents), *points]
