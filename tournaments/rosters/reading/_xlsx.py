"""Reads xlsx as a stream.

The libraries would lose what users rely on. python-calamine reads an error such as #REF! as an empty cell,
and has no number formats (007) or hidden rows. openpyxl's read-only mode has no merged cells or hidden rows,
and its full mode makes an object for each cell of a merge: hundreds of MB for a 5 kB file with a merged
column, which no limit on the file's size prevents.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

from core.errors import Refused
from tournaments.rosters.reading import _sheets
from tournaments.rosters.reading._docx import read_docx
from tournaments.rosters.reading._sheets import Merge, Sheet

_PARSE_ERRORS = (BadZipFile, ParseError, zlib.error, LookupError, ValueError, EOFError, RuntimeError, OSError)
# Built-in formats that only East Asian editions of Excel define, all of them dates or times.
_EAST_ASIAN_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")


def read_zipped(data: bytes) -> list[Sheet]:
    """An Excel workbook or a Word document: both are zip archives."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # A member is never unpacked beyond the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > _sheets.MAX_UNPACKED_BYTES:
                raise Refused("too_large", _("The workbook is larger than 50 MB when unpacked."))
            if "word/document.xml" in archive.namelist():
                with archive.open("word/document.xml") as document:
                    return [read_docx(document)]
            return _Workbook(archive).visible_sheets()
    except _PARSE_ERRORS as error:
        raise _sheets.unreadable_workbook() from error


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _rich_text(element: Element) -> str:
    """Leaves out phonetic guides, which also sit in `t` elements."""
    parts = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
    return unescape("".join(part.text or "" for part in parts))


def _is_struck(font: Element) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._strings: list[str] = []
        self._formats: list[str] = []
        self._struck_styles: set[str] = set()
        # Of the sheet that is being read.
        self._hidden_rows: set[int] = set()
        self._struck_cells: dict[int, set[int]] = {}

    def visible_sheets(self) -> list[Sheet]:
        paths = {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:].lower()
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        if "xl/sharedstrings.xml" in self._members:
            self._strings = [_rich_text(item) for item in self._elements("xl/sharedstrings.xml", "si")]
        if "xl/styles.xml" in self._members:
            self._read_formats()
        sheets: list[Sheet] = []
        for element in self._elements("xl/workbook.xml", "sheet"):
            attributes = {_local(key): value for key, value in element.items()}
            if attributes.get("state", "visible") == "visible":
                merges: list[Merge] = []
                self._hidden_rows, self._struck_cells = set(), {}
                earlier_rows = sum(len(sheet.rows) for sheet in sheets)
                rows = _sheets.filled_rows(self._rows(paths.pop(attributes["id"]), merges), earlier_rows)
                _sheets.apply_merges(rows, merges)
                _sheets.apply_formats(rows, self._hidden_rows, self._struck_cells)
                sheets.append(Sheet(attributes["name"], rows))
        return sheets

    def _elements(self, path: str, *names: str) -> Iterator[Element]:
        with self._archive.open(self._members[path]) as member:
            for _event, element in iterparse(member):
                if _local(element.tag) in names:
                    yield element
                    element.clear()

    def _read_formats(self) -> None:
        codes = {**_EAST_ASIAN_DATES, **BUILTIN_FORMATS}
        struck_fonts: set[str] = set()
        for group in self._elements("xl/styles.xml", "numFmts", "fonts", "cellXfs"):
            if _local(group.tag) == "numFmts":
                codes.update({int(item.attrib["numFmtId"]): item.get("formatCode", "") for item in group})
            elif _local(group.tag) == "fonts":
                struck_fonts = {str(index) for index, font in enumerate(group) if _is_struck(font)}
            else:
                self._formats = [codes.get(int(style.get("numFmtId", 0)), "") for style in group]
                self._struck_styles = {
                    str(i) for i, style in enumerate(group) if style.get("fontId") in struck_fonts
                }

    def _rows(self, path: str, merges: list[Merge]) -> Iterator[tuple[int, Iterator[tuple[int, str]]]]:
        number = 0
        for element in self._elements(path, "row", "mergeCell"):
            if _local(element.tag) == "row":
                number = int(element.get("r", number + 1))
                if element.get("hidden") in ("1", "true"):
                    self._hidden_rows.add(number)
                yield number, self._cells(element, number)
            else:
                left, top, right, bottom = range_boundaries(element.attrib["ref"])
                if left and top and right and bottom:
                    merges.append(Merge(top, left - 1, bottom, right - 1))

    def _cells(self, row: Element, number: int) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row:
            letters = re.match(r"[A-Z]+", cell.get("r", ""))
            column = column_index_from_string(letters[0]) - 1 if letters else column + 1
            if len(cell):
                if cell.get("s") in self._struck_styles:
                    self._struck_cells.setdefault(number, set()).add(column)
                yield column, self._text(cell)

    def _text(self, cell: Element) -> str:
        if (inline := cell.find("{*}is")) is not None:
            return _rich_text(inline)
        value = cell.findtext("{*}v")
        if not value:
            formula = cell.findtext("{*}f")
            return f"={formula}" if formula and cell.get("t") != "str" else ""
        if cell.get("t") == "s":
            return self._strings[int(value)]
        if cell.get("t", "n") != "n":
            return value
        style = int(cell.get("s", 0))
        number_format = self._formats[style] if style < len(self._formats) else ""
        if is_date_format(number_format) and 1 <= float(value) < 100_000:
            return f"{from_excel(float(value)):%Y-%m-%d}"
        return _sheets.number_text(float(value), number_format)
