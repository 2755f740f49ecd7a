"""The sparse grid that every kind of file is read into, and the limits on its size."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.errors import Refused
from core.text import without_escapes

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_ROWS = 10_000
_MAX_COLUMNS = 256
MAX_CELL_LENGTH = 1000
HEADER_SEARCH_ROWS = 30


@dataclass
class Row:
    """`number` counts from 1 as the user's program shows it. `cells` holds only the filled columns."""

    number: int
    cells: dict[int, str]
    # How many cells it was written with, empty ones included.
    width: int = 0
    # Columns whose text comes from a merged cell above.
    inherited: set[int] = field(default_factory=set)
    # For a merged cell that starts in this row, the last column that it covers.
    merged_to: dict[int, int] = field(default_factory=dict)
    is_hidden: bool = False
    # Columns whose text is struck through.
    struck: set[int] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(text for _column, text in sorted(self.cells.items()))


@dataclass
class Sheet:
    name: str
    rows: list[Row]
    # In separated text, a stray separator moves the rest of its row into the wrong columns.
    separator: str = ""

    @property
    def columns(self) -> list[int]:
        return sorted({column for row in self.rows for column in row.cells})

    @property
    def top_rows(self) -> list[Row]:
        """Where its headings can be."""
        return self.rows[:HEADER_SEARCH_ROWS]


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def column_letter(column: int) -> str:
    return get_column_letter(column + 1)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused("too_large", _("The list is larger than 5 MB. Save only the names and try again."))


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise Refused("too_many_rows", _("The list has more than 10,000 filled rows."))


def check_column_count(count: int) -> None:
    if count > _MAX_COLUMNS:
        raise Refused("too_many_columns", _("The list has more than 256 filled columns."))


def unreadable_workbook() -> Refused:
    return Refused(
        "unreadable",
        _("The file is damaged, has a password or is not an Excel or Word file. Save it as xlsx or CSV."),
    )


def filled_rows(
    numbered_cells: Iterable[tuple[int, Iterable[tuple[int, str]]]], earlier_rows: int = 0
) -> list[Row]:
    """Stops reading as soon as there are too many, counting the `earlier_rows` of other sheets."""
    rows: list[Row] = []
    columns: set[int] = set()
    for number, cells in numbered_cells:
        filled, column = {}, -1
        for column, raw in cells:
            if raw and (text := clean_cell(raw)):
                filled[column] = text
        if filled:
            rows.append(Row(number, filled, width=column + 1))
            columns.update(filled)
            check_row_count(earlier_rows + len(rows))
            check_column_count(len(columns))
    return rows


def clean_cell(raw: str) -> str:
    """Drops invisible characters and what spreadsheets add to keep a value as text or as a number."""
    text = unicodedata.normalize("NFC", without_escapes(raw.strip()[:MAX_CELL_LENGTH]))
    if not text.isprintable():
        text = re.sub(r"[^\S\n]", " ", re.sub(r"\r\n?|[\v\u2028]", "\n", text))
        text = "".join(
            c for c in text if c in "\n\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
        text = re.sub(r"(?<![\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])\u200d", "", text)  # Kept in emoji.
    wrapped = re.fullmatch(r"""="(.*)"|'([-=+@\d].*)|(\d+)\.0+""", text.strip())
    return (wrapped[wrapped.lastindex or 0] if wrapped else text).strip()


def number_text(value: float, number_format: str) -> str:
    """A number as the spreadsheet shows it: 2025 and not 2025.0, and 007 under the format 000."""
    width = len(number_format) if set(number_format) == {"0"} else 0
    return f"{value:.15g}".zfill(min(width, 30))


def apply_formats(rows: list[Row], hidden: Container[int], struck: Mapping[int, set[int]]) -> None:
    for row in rows:
        row.is_hidden = row.number in hidden
        row.struck = struck.get(row.number, set())


def apply_merges(rows: list[Row], merges: Iterable[Merge]) -> None:
    position = {row.number: index for index, row in enumerate(rows)}
    for merge in merges:
        index = position.get(merge.top)
        if index is None or merge.left not in rows[index].cells:
            continue
        if merge.right > merge.left:
            rows[index].merged_to[merge.left] = merge.right
        for below in range(index + 1, len(rows)):
            if rows[below].number > merge.bottom or merge.left in rows[below].cells:
                break
            rows[below].cells[merge.left] = rows[index].cells[merge.left]
            rows[below].inherited.add(merge.left)
