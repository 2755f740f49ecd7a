"""The cross-table as it is printed."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names
from tournaments.models import Tournament
from tournaments.selectors import cross_table as selector
from tournaments.selectors.standing_columns import figure_text
from tournaments.wall.listings import (
    Cell,
    Column,
    Listing,
    entry_cell,
    figure_column,
    join_with_dots,
    number_cell,
)
from tournaments.wording.labels import points_text

_ROUNDS_ACROSS = 9


def cross_sheets(tournament: Tournament, names: Names) -> list[Listing]:
    """More rounds than fit across the paper go on to further sheets, each with the names and totals."""
    return [
        _sheet(table, slice(start, start + _ROUNDS_ACROSS), names)
        for table in selector.stage_cross_tables(tournament)
        for start in range(0, len(table.rounds), _ROUNDS_ACROSS)
    ]


def _sheet(table: selector.StageCrossTable, part: slice, names: Names) -> Listing:
    columns = [
        Column(pgettext("sheet", "No."), "figure"),
        Column(pgettext("sheet", "Club"), "text"),
        Column(pgettext("sheet", "Name"), "name"),
        *(Column(pgettext("sheet", "Round %(number)s") % {"number": n}, "score") for n in table.rounds[part]),
        *map(figure_column, table.columns),
        Column(pgettext("sheet", "Rank"), "key"),
    ]
    rows = [
        [
            number_cell(row.standing.entry.number),
            Cell(row.standing.entry.club),
            entry_cell(row.standing.entry, names),
            *map(_round_cell, row.cells[part]),
            *(Cell(total) for _is_main, total in totals),
            Cell(figure_text(row.standing.rank)),
        ]
        for row, totals in table.lines
    ]
    return Listing(join_with_dots(table.title, pgettext("sheet", "Cross-table")), columns, rows)


def _round_cell(cell: selector.Cell | None) -> Cell:
    if cell is None:
        return Cell("")
    points = (
        " / ".join(map(points_text, (cell.score.match_points, cell.score.level_points))) if cell.score else ""
    )
    if not cell.opponents:
        return Cell(points, cell.why_alone)
    numbers = {"opponents": ",".join(str(entry.number) for entry in cell.opponents)}
    if cell.partner:
        return Cell(points, _("+%(partner)s v %(opponents)s") % {"partner": cell.partner.number, **numbers})
    return Cell(points, _("v %(opponents)s") % numbers)
