"""The cross-table as it is printed."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names, totals_of
from tournaments.formats.tie_breaks import TieBreak
from tournaments.models import Tournament
from tournaments.selectors import cross_table as selector
from tournaments.selectors.standings import standings_of
from tournaments.wall.listings import Cell, Column, Listing, entry_cell, number_cell
from tournaments.wording.labels import OUTCOMES, TIE_BREAKS, points_text

_ROUNDS_ACROSS = 9
_OPPONENTS = (TieBreak.OPPONENT_MATCH_POINTS, TieBreak.OPPONENT_LEVEL_POINTS)


def cross_sheets(tournament: Tournament, names: Names) -> list[Listing]:
    """More rounds than fit across the paper go on to further sheets, each with the names and totals."""
    cross = selector.cross_table(tournament)
    standings = standings_of(tournament)
    totals = [*standings.headline, TieBreak.WINS]
    totals += [total for total in _OPPONENTS if total in standings.tie_breaks]
    sheets = []
    for start in range(0, len(cross.rounds), _ROUNDS_ACROSS):
        part = slice(start, start + _ROUNDS_ACROSS)
        columns = [
            Column(pgettext("sheet", "No."), "figure"),
            Column(pgettext("sheet", "Club"), "text"),
            Column(pgettext("sheet", "Name"), "name"),
            *(
                Column(pgettext("sheet", "Round %(number)s") % {"number": n}, "score")
                for n in cross.rounds[part]
            ),
            *(Column(str(TIE_BREAKS[total]), "figure") for total in totals),
            Column(pgettext("sheet", "Rank"), "key"),
        ]
        rows = [
            [
                number_cell(row.standing.entry.number),
                Cell(row.standing.entry.club),
                entry_cell(row.standing.entry, names),
                *map(_round_cell, row.cells[part]),
                *map(number_cell, totals_of(row.standing, totals)),
                number_cell(row.standing.rank),
            ]
            for row in cross.rows
        ]
        sheets.append(Listing(pgettext("sheet", "Cross-table"), columns, rows))
    return sheets


def _round_cell(cell: selector.Cell | None) -> Cell:
    if cell is None:
        return Cell("")
    points = (
        " / ".join(map(points_text, (cell.score.match_points, cell.score.level_points))) if cell.score else ""
    )
    if not cell.opponents:
        return Cell(points, str(OUTCOMES[cell.results[0].outcome]) if cell.results else "")
    numbers = {"opponents": ",".join(str(entry.number) for entry in cell.opponents)}
    if cell.partner:
        return Cell(points, _("+%(partner)s v %(opponents)s") % {"partner": cell.partner.number, **numbers})
    return Cell(points, _("v %(opponents)s") % numbers)
