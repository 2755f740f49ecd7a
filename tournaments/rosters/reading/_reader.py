"""Reads a list step by step. The user can override each step through `Choices`."""

import re
from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.rosters.reading._accounting import SourceRow, account_for
from tournaments.rosters.reading._characters import simplified
from tournaments.rosters.reading._choices import Choices
from tournaments.rosters.reading._edits import apply_edits
from tournaments.rosters.reading._encodings import ENCODINGS, decode
from tournaments.rosters.reading._entries import check_entries, doubt_names, mark_repeats
from tournaments.rosters.reading._grouping import build_entries
from tournaments.rosters.reading._headers import find_header
from tournaments.rosters.reading._layout import Layout
from tournaments.rosters.reading._names import holds_people
from tournaments.rosters.reading._roster import Note, Roster
from tournaments.rosters.reading._sheets import Sheet, check_size
from tournaments.rosters.reading._tables import read_sheet
from tournaments.rosters.reading._text import read_text
from tournaments.rosters.reading._xls import read_xls
from tournaments.rosters.reading._xlsx import read_zipped
from tournaments.rosters.reading.columns import Club, TeamName

_SIDE_SHEET = re.compile(
    "(?i)[示样范]例|样[表张]|模板|说明|须知|[候替]补|退赛|裁判|工作人员|[旧舊]|作废|去年|上届"
    "|example|sample|template|instruction|read ?me|wait|official|old"
)


@dataclass(frozen=True)
class Reading:
    roster: Roster
    layout: Layout
    sheet: Sheet
    # The sheet's rows, marked with what was used.
    source: list[SourceRow]
    sheet_names: list[str]
    # Empty for a workbook.
    encoding: str


def read_roster(data: bytes, choices: Choices | None = None) -> Reading:
    """Raises Refused for a file that cannot be opened. Errors in its rows go in the roster's problems."""
    choices = choices or Choices()
    roster = Roster()
    sheets, encoding = _open(data, choices.encoding, roster)
    sheet = _choose_sheet(sheets, choices.sheet, roster)
    layout, lines = read_sheet(sheet, choices, roster)
    kind = build_entries(lines, choices.kind, roster, pair_up=choices.pair_up)
    _read_shared_names_as_clubs(layout, choices, roster)
    mark_repeats(roster)
    doubt_names(roster)
    numbers = {row.number for row in sheet.rows}
    apply_edits(roster, {key: edit for key, edit in choices.edits.items() if key[0] in numbers})
    check_entries(roster, kind)
    if not roster.problems and all(entry.status.is_left_out for entry in roster.listed):
        roster.problems.append(Note(_("No entries were found in the list.")))
    source = account_for(sheet, roster)
    for notes in (roster.warnings, roster.problems):
        notes[:] = sorted(dict.fromkeys(notes), key=lambda note: note.row or 0)
    return Reading(roster, layout, sheet, source, [sheet.name for sheet in sheets], encoding)


def open_sheets(data: bytes, encoding: str = "") -> tuple[list[Sheet], list[Note]]:
    """The filled sheets of any file that is read here, and any warnings. For lists of other things."""
    notes = Roster()
    return _open(data, encoding, notes)[0], notes.warnings


def unread_sheets(sheets: list[Sheet], chosen: Sheet) -> list[Note]:
    others = ", ".join(sheet.name for sheet in sheets if sheet is not chosen)
    message = _("Only the sheet “%(name)s” is read. The workbook also has: %(others)s.")
    return [Note(message % {"name": chosen.name, "others": others})] if others else []


def _open(data: bytes, encoding: str, roster: Roster) -> tuple[list[Sheet], str]:
    """Detects the file type from its contents, because a file's extension is often wrong."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        sheets, encoding = read_zipped(data), ""
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        if "WordDocument".encode("utf-16-le") in data:
            raise Refused("unreadable", _("This is an old Word file. Save it as docx, or paste its table."))
        sheets, encoding = read_xls(data), ""
    else:
        text, encoding, is_doubtful = decode(data, encoding)
        if is_doubtful:
            message = _("The encoding seems to be %(encoding)s. If the names look wrong, choose another.")
            roster.warnings.append(Note(message % {"encoding": ENCODINGS[encoding]}))
        sheets = [read_text(text)]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled, encoding
    raise Refused("empty", _("The list is empty."))


def _choose_sheet(sheets: list[Sheet], name: str, roster: Roster) -> Sheet:
    if name:
        if named := [sheet for sheet in sheets if sheet.name == name]:
            return named[0]
        message = _("There is no filled sheet named “%(name)s”.") % {"name": name}
        raise Refused("no_such_sheet", message)
    if len(sheets) == 1:
        return sheets[0]
    chosen = max(sheets, key=_sheet_score)
    roster.warnings += unread_sheets(sheets, chosen)
    return chosen


def _sheet_score(sheet: Sheet) -> tuple[bool, ...]:
    top = sheet.top_rows
    names = sum(any(map(holds_people, row.cells.values())) for row in top)
    is_main = not _SIDE_SHEET.search(simplified(sheet.name))
    is_real = not any(re.search("某某|[示样範范]例|XXX", row.text) for row in top[:3]) or names > 4
    return (
        names > 0 and is_main,
        is_real,
        names > 1 and find_header(sheet) is not None,
        names > 1 and len(sheet.columns) > 1,
    )


def _read_shared_names_as_clubs(layout: Layout, choices: Choices, roster: Roster) -> None:
    """A team name that many entries share, such as their 代表队, is their club."""
    columns = layout.columns(TeamName)
    if len(columns) > 1 or set(columns) & set(choices.roles) or any(entry.club for entry in roster.listed):
        return
    entries = roster.entries
    sharing = sum(
        size for size in Counter(entry.name for entry in entries if entry.name).values() if size > 1
    )
    # Two pairs may choose one name by chance.
    if sharing > 2 and 3 * sharing >= len(entries) and not layout.columns(Club):
        layout.roles.update(dict.fromkeys(columns, Club))
        for entry in roster.listed:
            entry.name, entry.club = "", entry.name
