"""Reads each row of a table by the roles of its columns."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.rosters.reading._characters import HAN
from tournaments.rosters.reading._columns import Layout
from tournaments.rosters.reading._headers import Role, plain_label
from tournaments.rosters.reading._names import holds_people, is_placeholder, split_names
from tournaments.rosters.reading._roster import ListedEntry, Note, Roster
from tournaments.rosters.reading._sheets import Row, Sheet, column_letter

_TOTAL = re.compile(
    r"(?:[合总總小共]\s*[计計]|[总總]人?[数數]|(?:grand |sub)?totals?|sum|count|end)\s*(?:$|[:：(（]|\d)"
    r"|共\s*\d+\s*[人队隊对對组組]",
    re.I,
)
_FOOTNOTE = re.compile(
    r"(?:[备備]?[注註]|[说說]明|[领領][队隊]|教[练練]|裁判[长長]?|[联聯].{1,3}|[填制製]表.{0,2}|[审審]核人?"
    r"|[负負][责責]人|.{0,2}日期"
    r"|notes?|contact|source|date)\s*[:：]|(?:generated|exported|printed|page) "
    r"|#\s|以上|(?:示?例|[样樣]例|example)$",
    re.I,
)
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)|#{3,}")
_LOST_CHARACTER = re.compile(rf"\ufffd|\?\?|[{HAN}]\?|\?[{HAN}]")
_SEED = re.compile(r"(?:#|no\.?|第|[种種]子|seed)?\s*(\d{1,4})\s*[号號]?(?:[种種]子)?", re.I)


@dataclass
class Line:
    """The part of an entry that one row holds, and the row's serial number."""

    entry: ListedEntry
    number: str


def read_lines(sheet: Sheet, layout: Layout, roster: Roster) -> Iterator[Line]:
    header = [plain_label(text) for text in layout.header.cells.values()] if layout.header else None
    for row in layout.body:
        if [plain_label(text) for text in row.cells.values()] == header or re.fullmatch(
            r"[-=:+ ]+", row.text
        ):
            continue
        if _is_title_or_footer(row, layout):
            roster.leave_out(row.number, row.text)
            continue
        line = Line(_entry(row, layout, roster), _first(row, layout, Role.NUMBER))
        if line.entry.players:
            _check_cells(row, sheet, layout, roster)
            yield line
        elif set(row.cells) - row.inherited - set(layout.columns(Role.NUMBER)):
            message = _("“%(text)s” names no player and is left out.") % {"text": row.text[:60]}
            roster.warnings.append(Note(message, row.number))


def _is_title_or_footer(row: Row, layout: Layout) -> bool:
    """A title, a total or a footnote."""
    first = row.cells[min(row.cells)]
    player_columns = layout.columns(Role.PLAYERS)
    if _TOTAL.match(first):
        return not any(holds_people(row.cells.get(c, "")) for c in player_columns if c != min(row.cells))
    if _FOOTNOTE.match(first) or any(_TOTAL.match(row.cells.get(c, "")) for c in player_columns):
        return True
    is_lone = len(row.cells) == 1 and len(layout.roles) > 1
    return is_lone and len(first) > 4 and "\n" not in first and not holds_people(first)


def _first(row: Row, layout: Layout, role: Role) -> str:
    texts = (" ".join(row.cells.get(column, "").split()) for column in layout.columns(role))
    return next((text for text in texts if text and not is_placeholder(text)), "")


def _entry(row: Row, layout: Layout, roster: Roster) -> ListedEntry:
    entry = ListedEntry(row.number, [], _first(row, layout, Role.NAME), _first(row, layout, Role.CLUB))
    columns, surnames = layout.player_columns(), layout.columns(Role.SURNAME)
    for index, column in enumerate(columns):
        text = "" if column in row.inherited else row.cells.get(column, "")
        if index < len(surnames):
            surname = row.cells.get(surnames[index], "")
            text = surname + text if re.match(f"[{HAN}]", surname) else f"{text} {surname}"
        if _SPREADSHEET_ERROR.fullmatch(text) or text.startswith("=") or text.isdigit():
            entry.players.append(text)
            continue
        names, remarks = split_names(text, commas_separate=len(columns) == 1)
        entry.players += names
        if remarks:
            message = _("The remark “%(text)s” is left out.") % {"text": " ".join(remarks)}
            roster.warnings.append(Note(message, row.number))
    if seed := _first(row, layout, Role.SEED):
        if number := _SEED.fullmatch(unicodedata.normalize("NFKC", seed)):
            entry.seed = int(number[1]) or None
        elif seed.lower() not in ("否", "no", "n"):
            message = _("The seed “%(text)s” is not a whole number such as 1.") % {"text": seed}
            roster.problems.append(Note(message, row.number))
    return entry


def _check_cells(row: Row, sheet: Sheet, layout: Layout, roster: Roster) -> None:
    for column in layout.columns(Role.PLAYERS, Role.SURNAME, Role.NAME, Role.CLUB):
        params = {"text": row.cells.get(column, ""), "column": column_letter(column)}
        if _SPREADSHEET_ERROR.fullmatch(params["text"]):
            message = _("Column %(column)s holds the spreadsheet error %(text)s.")
            roster.problems.append(Note(message % params, row.number))
        elif _LOST_CHARACTER.search(params["text"]):
            message = _("“%(text)s” seems to have lost a character when the file was saved.")
            roster.warnings.append(Note(message % params, row.number))
        elif re.fullmatch(r"\d{4}-\d\d-\d\d|\d{1,2}月\d{1,2}日|\d\.\d+E\+\d+", params["text"]):
            message = _("The spreadsheet may have turned a name into the date or number “%(text)s”.")
            roster.warnings.append(Note(message % params, row.number))
    if not (sheet.separator and layout.header):
        return
    last = max(layout.labels)
    overflows = any(c >= layout.header.width and layout.roles[c] is Role.IGNORE for c in row.cells)
    if (overflows and layout.roles[last] is not Role.IGNORE) or (
        sheet.separator == " " and last not in row.cells
    ):
        message = _("The cells do not line up with the header. Look for a stray or missing separator.")
        roster.problems.append(Note(message, row.number))
