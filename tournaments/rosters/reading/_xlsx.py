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
from tournaments.rosters.reading._sheets import Merge, Sheet

_PARSE_ERRORS = (BadZipFile, ParseError, zlib.error, LookupError, ValueError, EOFError, RuntimeError, OSError)
# Built-in formats that only East Asian editions of Excel define, all of them dates or times.
_EAST_ASIAN_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")


def read_xlsx(data: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # A member is never unpacked beyond the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > _sheets.MAX_UNPACKED_BYTES:
                raise Refused("too_large", _("The workbook is larger than 50 MB when unpacked."))
            return _Workbook(archive).visible_sheets()
    except _PARSE_ERRORS as error:
        raise _sheets.unreadable_workbook() from error


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _rich_text(element: Element) -> str:
    """Leaves out phonetic guides, which also sit in `t` elements."""
    parts = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
    return unescape("".join(part.text or "" for part in parts))


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._strings: list[str] = []
        self._formats: list[str] = []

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
                earlier_rows = sum(len(sheet.rows) for sheet in sheets)
                rows = _sheets.filled_rows(self._rows(paths.pop(attributes["id"]), merges), earlier_rows)
                _sheets.apply_merges(rows, merges)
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
        for group in self._elements("xl/styles.xml", "numFmts", "cellXfs"):
            if _local(group.tag) == "numFmts":
                codes.update({int(item.attrib["numFmtId"]): item.get("formatCode", "") for item in group})
            else:
                self._formats = [codes.get(int(style.get("numFmtId", 0)), "") for style in group]

    def _rows(self, path: str, merges: list[Merge]) -> Iterator[tuple[int, Iterator[tuple[int, str]]]]:
        number = 0
        for element in self._elements(path, "row", "mergeCell"):
            if _local(element.tag) == "row":
                number = int(element.get("r", number + 1))
                yield number, self._cells(element)
            else:
                left, top, right, bottom = range_boundaries(element.attrib["ref"])
                if left and top and right and bottom:
                    merges.append(Merge(top, left - 1, bottom, right - 1))

    def _cells(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row:
            letters = re.match(r"[A-Z]+", cell.get("r", ""))
            column = column_index_from_string(letters[0]) - 1 if letters else column + 1
            if len(cell):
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
