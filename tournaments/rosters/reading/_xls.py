"""Reads the workbooks of Excel 97 to 2003, with xlrd because it gives number formats and error cells."""

import io
from collections.abc import Iterator

import xlrd

from core.errors import Refused
from tournaments.rosters.reading import _sheets
from tournaments.rosters.reading._sheets import Merge, Row, Sheet


def read_xls(data: bytes) -> list[Sheet]:
    try:
        with xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        ) as book:
            return _visible_sheets(book)
    except Refused:
        raise
    except Exception as error:  # xlrd reports damage with almost any type of exception.
        raise _sheets.unreadable_workbook() from error


def _visible_sheets(book: xlrd.Book) -> list[Sheet]:
    sheets: list[Sheet] = []
    for index in range(book.nsheets):
        source = book.sheet_by_index(index)
        if not source.visibility:
            cells = ((row + 1, _cells(book, source, row)) for row in range(source.nrows))
            rows = _sheets.filled_rows(cells, sum(len(sheet.rows) for sheet in sheets))
            merges = (
                Merge(top + 1, left, bottom, right - 1) for top, bottom, left, right in source.merged_cells
            )
            _sheets.apply_merges(rows, merges)
            hidden = {row + 1 for row, info in source.rowinfo_map.items() if info.hidden}
            _sheets.apply_formats(rows, hidden, {row.number: _struck(book, source, row) for row in rows})
            sheets.append(Sheet(source.name, rows))
        book.unload_sheet(index)
    return sheets


def _struck(book: xlrd.Book, source: xlrd.sheet.Sheet, row: Row) -> set[int]:
    styles = {
        c: book.xf_list[source.cell_xf_index(row.number - 1, c)] for c in row.cells.keys() - row.inherited
    }
    return {column for column, style in styles.items() if book.font_list[style.font_index].struck_out}


def _cells(book: xlrd.Book, source: xlrd.sheet.Sheet, row: int) -> Iterator[tuple[int, str]]:
    for column, kind in enumerate(source.row_types(row)):
        value = source.cell_value(row, column)
        if kind == xlrd.XL_CELL_TEXT:
            yield column, str(value)
        elif kind == xlrd.XL_CELL_DATE and 1 <= float(value) < 100_000:
            yield column, f"{xlrd.xldate_as_datetime(float(value), book.datemode):%Y-%m-%d}"
        elif kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            style = book.format_map.get(book.xf_list[source.cell_xf_index(row, column)].format_key)
            yield column, _sheets.number_text(float(value), (style.format_str or "") if style else "")
        elif kind == xlrd.XL_CELL_ERROR:
            yield column, xlrd.error_text_from_code[int(value)]
