"""Tables as files that a spreadsheet opens without changing anything in them."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from unicodedata import east_asian_width

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from tournaments.exports._table import Table, Value
from tournaments.wording.labels import points_text

_CSV = "text/csv; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# XML cannot hold most of these, and the rest would split a cell or a header.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_READ_AS_A_VALUE = re.compile(
    rf"true|false|#[a-z/0]+[!?]?|(?=.*\d)(?:[\d\s.,:/%()$¥￥€£+e年月日时時分秒-]|[ap]m|{_MONTH})++", re.I
)
_WIDEST_COLUMN = 50
# Excel allows 31, and a repeated title gets a number.
_LONGEST_TITLE = 29


def download(tables: Sequence[Table], name: str, extension: str) -> HttpResponse:
    """An attachment named `name`: "xlsx" has a sheet for each table, and "csv" takes exactly one."""
    if extension == "csv":
        (table,) = tables
        response = HttpResponse(csv_bytes(table), content_type=_CSV)
    else:
        response = HttpResponse(xlsx_bytes(tables), content_type=_XLSX)
    stem = re.sub(r'[\\/:*?"<>|]', "_", _printable(name)).strip(". ")
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{extension}") or ""
    return response


def csv_bytes(table: Table) -> bytes:
    """With a byte-order mark, without which Excel reads Chinese in the system's old encoding."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(value) for value in row] for row in _lines(table))
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(tables: Sequence[Table]) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for table in tables:
        title = re.sub(r"[\\/:*?\[\]']", " ", _printable(table.title))[:_LONGEST_TITLE]
        _fill(workbook.create_sheet(title), table)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _lines(table: Table) -> list[Sequence[Value]]:
    return [table.headings, *table.rows]


def _printable(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


def _csv_cell(value: Value) -> str:
    """CSV has no types, so text that a spreadsheet would run or convert is marked as text."""
    if value is None:
        return ""
    if isinstance(value, int | Decimal):
        return points_text(value)
    text = _printable(value)
    if text.startswith(_FORMULA_STARTS):
        return f"'{text}"
    # The pattern admits no quotation mark, so this is a constant. Unlike an apostrophe, it does not show.
    return f'="{text}"' if _READ_AS_A_VALUE.fullmatch(text) else text


def _fill(sheet: Worksheet, table: Table) -> None:
    widths: dict[int, int] = {}
    for row, values in enumerate(_lines(table), 1):
        for column, value in enumerate(values, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(row, column, _printable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                # The type keeps it text on opening, and the format keeps it text after an edit.
                cell.data_type, cell.number_format = "s", "@"
            if row == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            widths[column] = max(widths.get(column, 0), _width(str(cell.value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
