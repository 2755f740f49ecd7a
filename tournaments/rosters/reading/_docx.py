"""Reads a Word document as one sheet: a row for each line of text, and for each row of a table.

python-docx would skip, without a word, what was typed into a form's content controls or with changes tracked.
"""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, parse

from tournaments.rosters.reading import _sheets
from tournaments.rosters.reading._sheets import Row, Sheet

_SPACES = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted or moved text, settings, and a text box's second copy for older programs.
_UNSEEN = ("del", "moveFrom", "pPr", "Fallback")


def read_docx(document: IO[bytes]) -> Sheet:
    rows: list[Row] = []
    for number, row in enumerate(_rows(parse(document).getroot()), 1):
        if row.cells:
            row.number = number
            rows.append(row)
            _sheets.check_row_count(len(rows))
            _sheets.check_column_count(max(row.cells))
    return Sheet("", rows)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, whatever wraps them."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN:
            yield from _within(child, *names)


def _setting(element: Element, path: str) -> str | None:
    """None if it is absent, and empty if it has no value."""
    found = element.find("/".join("{*}" + name for name in path.split("/")))
    return None if found is None else next(iter(found.attrib.values()), "")


def _rows(parent: Element) -> Iterator[Row]:
    for block in _within(parent, "p", "tbl"):
        if _name(block) == "tbl":
            yield from _table_rows(block)
            continue
        # Word's own numbering is not in the text.
        bullet = "• " if _setting(block, "pPr/numPr/numId") not in (None, "0") else ""
        for line in _text(block).split("\n"):
            cells = dict(enumerate(filter(None, map(_sheets.clean_cell, line.split("\t")))))
            if len(cells) == 1:
                cells[0] = bullet + cells[0]
            yield Row(0, cells, struck=set(cells) if _is_struck([block]) else set())


def _table_rows(table: Element) -> Iterator[Row]:
    above: dict[int, str] = {}
    for source in _within(table, "tr"):
        row, column = Row(0, {}), int(_setting(source, "trPr/gridBefore") or 0)
        for cell in _within(source, "tc"):
            paragraphs = [block for block in _within(cell, "p", "tbl") if _name(block) == "p"]
            span = int(_setting(cell, "tcPr/gridSpan") or 1)
            if _setting(cell, "tcPr/vMerge") in ("", "continue") and column in above:
                row.cells[column] = above[column]
                row.inherited.add(column)
            elif text := _sheets.clean_cell("\n".join(map(_text, paragraphs))):
                row.cells[column] = text
                if span > 1:
                    row.merged_to[column] = column + span - 1
                if _is_struck(paragraphs):
                    row.struck.add(column)
            column += span
        above = row.cells
        yield row
        for inner in _within(source, "tbl"):
            yield from _table_rows(inner)


def _text(paragraph: Element) -> str:
    pieces = []
    for part in _within(paragraph, "t", "p", *_SPACES):
        # A paragraph inside another is in a text box.
        pieces.append(
            f"\n{_text(part)}\n" if _name(part) == "p" else _SPACES.get(_name(part), part.text or "")
        )
    return "".join(pieces)


def _is_struck(paragraphs: list[Element]) -> bool:
    runs = [run for paragraph in paragraphs for run in _within(paragraph, "r") if _text(run).strip()]
    settings = ({_setting(run, "rPr/strike"), _setting(run, "rPr/dstrike")} for run in runs)
    return bool(runs) and all(each - {None, "0", "false"} for each in settings)
