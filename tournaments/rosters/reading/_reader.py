"""Reads a list step by step. The user can override each step through `Choices`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.rosters.reading._chat import CHAT_ROLES, is_numbered, tabulate
from tournaments.rosters.reading._columns import (
    Layout,
    detect_layout,
    find_header,
    unknown_header,
    unread_names,
)
from tournaments.rosters.reading._encodings import ENCODINGS, decode
from tournaments.rosters.reading._entries import build_entries
from tournaments.rosters.reading._headers import Role
from tournaments.rosters.reading._names import holds_people
from tournaments.rosters.reading._roster import Kind, Note, Roster
from tournaments.rosters.reading._rows import read_lines
from tournaments.rosters.reading._sheets import Sheet, check_size, column_letter
from tournaments.rosters.reading._text import read_text
from tournaments.rosters.reading._xls import read_xls
from tournaments.rosters.reading._xlsx import read_xlsx


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the list. A `header_row` of 0 says that there is none."""

    kind: Kind | None = None
    encoding: str = ""
    sheet: str = ""
    header_row: int | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)
    skipped_rows: frozenset[int] = frozenset()
    pair_up: bool = False


@dataclass(frozen=True)
class Reading:
    roster: Roster
    layout: Layout
    sheet: Sheet
    sheet_names: list[str]
    # Empty for a workbook.
    encoding: str


def read_roster(data: bytes, choices: Choices | None = None) -> Reading:
    """Raises Refused for a file that cannot be opened. Errors in its rows go in the roster's problems."""
    choices = choices or Choices()
    roster = Roster()
    sheets, encoding = _open(data, choices.encoding, roster)
    sheet = _choose_sheet(sheets, choices.sheet, roster)
    table, layout = _table(sheet, choices, roster)
    layout.body = [row for row in layout.body if row.number not in choices.skipped_rows]
    if layout.columns(Role.PLAYERS):
        if (column := _shared_team_column(table, layout, choices)) is not None:
            layout.roles[column] = Role.CLUB
        build_entries(list(read_lines(table, layout, roster)), choices.kind, roster, pair_up=choices.pair_up)
        if not roster.entries:
            roster.problems.append(Note(_("No entries were found in the list.")))
    else:
        roster.problems.append(Note(_("No column of players' names was found. Say which column holds them.")))
    for notes in (roster.warnings, roster.problems):
        notes[:] = sorted((n for n in notes if n.row not in choices.skipped_rows), key=lambda n: n.row or 0)
    return Reading(roster, layout, sheet, [sheet.name for sheet in sheets], encoding)


def open_sheets(data: bytes, encoding: str = "") -> tuple[list[Sheet], list[Note]]:
    """The filled sheets of any file that is read here, and any warnings. For lists of other things."""
    notes = Roster()
    return _open(data, encoding, notes)[0], notes.warnings


def _open(data: bytes, encoding: str, roster: Roster) -> tuple[list[Sheet], str]:
    """Detects the file type from its contents, because a file's extension is often wrong."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        sheets, encoding = read_xlsx(data), ""
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        sheets, encoding = read_xls(data), ""
    else:
        text, encoding, is_doubtful = decode(data, encoding)
        sheets = [read_text(text)]
        if is_doubtful:
            message = _("The encoding seems to be %(encoding)s. If the names look wrong, choose another.")
            roster.warnings.append(Note(message % {"encoding": ENCODINGS[encoding]}))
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
    others = ", ".join(sheet.name for sheet in sheets if sheet is not chosen)
    message = _("Only the sheet “%(name)s” is read. The workbook also has: %(others)s.")
    roster.warnings.append(Note(message % {"name": chosen.name, "others": others}))
    return chosen


def _sheet_score(sheet: Sheet) -> tuple[bool, bool]:
    names = sum(any(map(holds_people, row.cells.values())) for row in sheet.rows[:30])
    return names > 1 and find_header(sheet) is not None, names > 1 and len(sheet.columns) > 1


def _table(sheet: Sheet, choices: Choices, roster: Roster) -> tuple[Sheet, Layout]:
    if choices.header_row is None:
        header = find_header(sheet)
    else:
        header = next((row for row in sheet.rows if row.number == choices.header_row), None)
        if choices.header_row and header is None:
            raise Refused("no_such_row", _("Row %(row)d is empty.") % {"row": choices.header_row})
    layout = detect_layout(sheet, header)
    if header is None and choices.header_row is None and (header := unknown_header(layout)):
        roster.leave_out(header.number, header.text)
        layout = detect_layout(sheet, header)
    is_list = all(len(row.cells) == 1 for row in sheet.rows) and not sheet.separator
    if is_list and (header is None or any(is_numbered(row.text) for row in layout.body[:3])):
        sheet = tabulate(Sheet(sheet.name, layout.body), choices.kind, roster)
        layout = Layout(header, {}, {column: CHAT_ROLES[column] for column in sheet.columns}, sheet.rows, [])
    elif header:
        _warn_of_names_above_header(sheet, layout, roster)
    layout.roles.update({column: role for column, role in choices.roles.items() if column in layout.roles})
    _warn_of_uncertain_columns(layout, choices, roster)
    return sheet, layout


def _shared_team_column(sheet: Sheet, layout: Layout, choices: Choices) -> int | None:
    """Finds a team-name column whose values many entries share, such as 代表队. It is read as their clubs."""
    columns = layout.columns(Role.NAME)
    if len(columns) != 1 or columns[0] in choices.roles or layout.columns(Role.CLUB):
        return None
    trial = Roster()
    build_entries(list(read_lines(sheet, layout, trial)), choices.kind, trial, pair_up=choices.pair_up)
    sizes = Counter(entry.name for entry in trial.entries if entry.name).values()
    sharing = sum(size for size in sizes if size > 1)
    # Two pairs may choose one name by chance.
    return columns[0] if sharing > 2 and 3 * sharing >= len(trial.entries) else None


def _warn_of_uncertain_columns(layout: Layout, choices: Choices, roster: Roster) -> None:
    if guessed := [column_letter(column) for column in sorted(layout.guessed) if column not in choices.roles]:
        message = _("These columns have no known heading, so their meaning is a guess: %(columns)s.")
        roster.warnings.append(Note(message % {"columns": ", ".join(guessed)}))
    for column in unread_names(layout):
        message = _("Column %(column)s (%(label)s) may hold names, but is not read.")
        roster.warnings.append(
            Note(message % {"column": column_letter(column), "label": layout.labels[column]})
        )


def _warn_of_names_above_header(sheet: Sheet, layout: Layout, roster: Roster) -> None:
    """Sorting a sheet can move its header below some entries."""
    columns = layout.columns(Role.PLAYERS)
    for row in sheet.rows:
        if row is layout.header:
            return
        if len(row.cells) > 1 and columns and all(holds_people(row.cells.get(c, "")) for c in columns):
            message = _("“%(text)s” is above the header and is left out.") % {"text": row.text[:60]}
            roster.warnings.append(Note(message, row.number))
