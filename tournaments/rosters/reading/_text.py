"""Splits text into cells, by whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from core.errors import Refused
from core.text import without_escapes
from tournaments.rosters.reading._characters import HAN
from tournaments.rosters.reading._headers import header_score
from tournaments.rosters.reading._numbering import is_numbered, split_chain
from tournaments.rosters.reading._sheets import HEADER_SEARCH_ROWS, Sheet, check_row_count, filled_rows

_SEPARATORS = "\t,;|，；"
_WIDE_GAP, _GAP = "  ", " "
_ONE_COLUMN = ""
_PADDED_NAME = re.compile(rf"(?<!\S)([{HAN}])(?<![男女])\s+(?![男女])([{HAN}])(?!\S)")


def read_text(text: str) -> Sheet:
    text = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", text).rstrip("\x1a\0")
    text = without_escapes(text)
    if re.match(r"\s*(?:<[!?]|<html|<table|<meta|%PDF|\{\\rtf|[\[{]\s*[{\"])", text):
        raise Refused("unreadable", _("The file is a document, not a list. Copy the names and paste them."))
    if declared := re.match(r'(?i)"?sep=(.)"?[^\w\n]*(?=\n)', text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text)
    if separator == _ONE_COLUMN:
        check_row_count(sum(1 for _line in re.finditer(r"\S.*", text)))
        text = "\n".join(piece for line in text.split("\n") for piece in split_chain(line))
    numbered = ((number, enumerate(cells)) for number, cells in _records(text, separator))
    return Sheet("", filled_rows(numbered), separator)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text)
    if separator in (_ONE_COLUMN, _GAP, _WIDE_GAP):
        for number, line in enumerate(lines, 1):
            if text := line.strip()[:10_000]:
                yield number, _split_at_gaps(text, separator) if separator else [_unquoted(text)]
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(cells):
                if any("\n" in cell and _has_unclosed_quote(cell, separator) for cell in cells):
                    raise csv.Error
                yield number, [_unquoted(cell) for cell in cells]
            number += 1
    except csv.Error as error:
        message = _("Row %(row)d has a quotation mark that is never closed, or a cell that is far too long.")
        raise Refused("unreadable", message % {"row": number}) from error


def _has_unclosed_quote(cell: str, separator: str) -> bool:
    return sum(separator in line for line in cell.split("\n")) > 1 or (
        cell.endswith("\n") and separator in cell
    )


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'" else cell


def _split_at_gaps(line: str, gap: str) -> list[str]:
    return re.split(rf"\s{{{len(gap)},}}", _PADDED_NAME.sub(r"\1\2", line))


def _find_separator(text: str) -> str:
    filled = (line[:2000].rstrip("\n") for line in io.StringIO(text) if not line.isspace())
    lines = list(islice(filled, HEADER_SEARCH_ROWS))
    tables = {s: [_cells_of(line, s) for line in lines] for s in [*_SEPARATORS, _WIDE_GAP, _GAP, "、"]}
    scores = {
        s: max((header_score(cells) for cells in tables[s] if len(cells) > 1), default=0) for s in tables
    }
    if any(scores[s] for s in _SEPARATORS):
        return max(_SEPARATORS, key=lambda separator: scores[separator])
    # "Player 1" is one label, and the example line of a group chat is no header.
    loose = max((_WIDE_GAP, _GAP, "、"), key=lambda separator: scores[separator])
    numbered = sum(is_numbered(piece) for line in lines for piece in split_chain(line))
    if scores[loose] > 1 and not any(re.match(r"\s*[1-9]\d?[.、．]", line) for line in lines):
        return loose
    if 2 * sum(len(cells) > 2 for cells in tables["\t"]) > len(lines):
        return "\t"
    if 3 * numbered >= len(lines) or any(header_score([line]) for line in lines):
        return _ONE_COLUMN
    for separator in _SEPARATORS:
        widths = Counter(len(cells) for cells in tables[separator] if len(cells) > 1)
        if widths and 2 * widths.total() > len(lines):
            return separator
    return _ONE_COLUMN


def _cells_of(line: str, separator: str) -> list[str]:
    if separator in (_GAP, _WIDE_GAP):
        return _split_at_gaps(line.strip(), separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
