"""Downloads for officials, with unmasked names."""

import re
from collections.abc import Callable
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import pgettext_lazy

from tournaments import exports
from tournaments.models import Tournament
from tournaments.shortcuts import for_referees
from tournaments.wall.listings import Cell, Column, Listing
from tournaments.wall.prizes import award_lists

_Maker = Callable[[Tournament, exports.Names], exports.Table]
_UNMASKED = exports.Names(masked=False)

LISTS: dict[str, tuple[object, _Maker]] = {
    "entries": (pgettext_lazy("sheet", "Entries"), exports.entries_table),
    "results": (pgettext_lazy("sheet", "Pairings and results"), exports.results_table),
    "standings": (pgettext_lazy("sheet", "Standings"), exports.standings_table),
    "cross-table": (pgettext_lazy("sheet", "Cross-table"), exports.cross_table_table),
}


@for_referees
def export(request: HttpRequest, tournament: Tournament, name: str, extension: str) -> HttpResponse:
    if name not in LISTS or extension not in ("csv", "xlsx"):
        raise Http404
    table = LISTS[name][1](tournament, _UNMASKED)
    return exports.download([table], f"{tournament.name} {table.title}", extension)


@for_referees
def workbook(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    tables = [
        exports.entries_table(tournament, _UNMASKED),
        exports.results_table(tournament, _UNMASKED),
        *exports.standings_sheets(tournament, _UNMASKED),
        exports.cross_table_table(tournament, _UNMASKED),
        *map(_sheet, award_lists(tournament, _UNMASKED)),
    ]
    return exports.download(tables, tournament.name, "xlsx")


def _sheet(listing: Listing) -> exports.Table:
    rows = [list(map(_value, listing.columns, row)) for row in listing.rows]
    return exports.Table(listing.title, [column.heading for column in listing.columns], rows)


def _value(column: Column, cell: Cell) -> exports.Value:
    if column.kind in ("key", "figure") and re.fullmatch(r"-?[0-9.]+", cell.text):
        return Decimal(cell.text)
    return f"{cell.text} ({cell.note})" if cell.note else cell.text
