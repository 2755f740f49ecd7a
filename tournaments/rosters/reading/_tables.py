"""Finds a sheet's tables, or that it is a typed list, and reads them into lines."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.rosters.reading._chat import read_chat
from tournaments.rosters.reading._choices import Choices
from tournaments.rosters.reading._headers import find_header, is_another_header, names_players, role_of
from tournaments.rosters.reading._labels import plain_label
from tournaments.rosters.reading._layout import Layout, detect_layout, unknown_columns, unknown_header
from tournaments.rosters.reading._line import Line
from tournaments.rosters.reading._names import holds_people, looks_like_team, split_words
from tournaments.rosters.reading._numbering import is_numbered
from tournaments.rosters.reading._remarks import Meaning, word_meaning
from tournaments.rosters.reading._roster import ListedEntry, Note, Roster
from tournaments.rosters.reading._rows import TableReader
from tournaments.rosters.reading._sections import Section, as_labelled_text
from tournaments.rosters.reading._sheets import Row, Sheet, column_letter
from tournaments.rosters.reading.columns import COLUMNS, Ignored, Players


def read_sheet(sheet: Sheet, choices: Choices, roster: Roster) -> tuple[Layout, list[Line]]:
    """Returns the layout of the first table. A typed list's has no columns."""
    header = _header(sheet, choices)
    section = Section(roster)
    for row in sheet.rows:
        if row.number in choices.skipped_rows and row is not header:
            roster.row_reasons[row.number] = _("Leave it out")
            roster.warnings.append(
                Note(_("“%(text)s” is left out, as you chose.") % {"text": row.text[:60]}, row.number)
            )
    sheet = replace(
        sheet, rows=[r for r in sheet.rows if r is header or r.number not in choices.skipped_rows]
    )
    if not choices.roles and choices.header_row is None and (top := _heads_of_teams(sheet, header)):
        return Layout(None, {}, {}, sheet.rows, []), _read_teams_downwards(sheet, top, roster)
    if _is_typed_list(sheet, header, choices):
        return Layout(None, {}, {}, sheet.rows, []), read_chat(sheet.rows, choices.kind, section)
    if (
        header is None
        and choices.header_row is None
        and (header := unknown_header(detect_layout(sheet, None)))
    ):
        roster.leave_out(header.number, header.text)
    first, lines = None, []
    for table, table_header in _tables(sheet, header):
        layout = detect_layout(table, table_header)
        first = first or layout
        if _labels(layout) == _labels(first):
            layout.roles.update(
                first.roles | {c: COLUMNS[k] for c, k in choices.roles.items() if c in layout.roles}
            )
            layout.refused = frozenset(column for column, key in choices.roles.items() if key == Ignored.key)
        if layout is first or _labels(layout) != _labels(first):
            _warn_of_uncertain_columns(layout, choices, roster)
        _read_top(table, layout, section)
        if layout.columns(Players):
            # Numbers start again in each table, so equal ones do not join its rows to another's.
            for line in TableReader(table, layout, choices.kind, section).lines():
                line.number = line.number and f"{table.rows[0].number}/{line.number}"
                lines.append(line)
        elif layout is first:
            roster.problems.append(
                Note(_("No column of players' names was found. Say which column holds them."))
            )
            roster.row_reasons.update({row.number: _("Names no player") for row in layout.body})
        else:
            for row in layout.body:
                roster.leave_out(row.number, row.text)
    return first or Layout(None, {}, {}, [], []), lines


def _labels(layout: Layout) -> dict[int, str]:
    return {column: plain_label(label) for column, label in layout.labels.items()}


def _header(sheet: Sheet, choices: Choices) -> Row | None:
    if choices.header_row is None:
        return find_header(sheet)
    header = next((row for row in sheet.rows if row.number == choices.header_row), None)
    if choices.header_row and header is None:
        raise Refused("no_such_row", _("Row %(row)d is empty.") % {"row": choices.header_row})
    return header


def _is_typed_list(sheet: Sheet, header: Row | None, choices: Choices) -> bool:
    if all(len(row.cells) == 1 for row in sheet.rows) and not sheet.separator:
        if header is None:
            return True
        below = [row.text for row in sheet.rows if row.number > header.number]
        return header.text.endswith((":", "：")) or any(map(is_numbered, below[:3]))
    # A form has its labels down the side.
    labels = [
        role for row in sheet.rows if len(row.cells) > 1 and (role := role_of(row.cells[min(row.cells)]))
    ]
    is_form = any(map(names_players, labels)) and 2 * len(labels) > sum(
        len(row.cells) > 1 for row in sheet.rows
    )
    return header is None and is_form and not choices.roles


def _heads_of_teams(sheet: Sheet, header: Row | None) -> Row | None:
    """A row of team names, each with its players below it."""
    top = next((row for row in sheet.rows if len(row.cells) > 1), None)
    if header or not top or not all(map(looks_like_team, top.cells.values())):
        return None
    below = [text for row in sheet.rows if row.number > top.number for text in row.cells.values()]
    return top if 2 * sum(map(holds_people, below)) > len(below) else None


def _read_teams_downwards(sheet: Sheet, top: Row, roster: Roster) -> list[Line]:
    """Whatever stands outside the teams' columns is left over, and so gets a note."""
    lines = []
    for part, (column, name) in enumerate(top.cells.items()):
        line = Line(ListedEntry(top.number, [], name, part=part), roster)
        for row in sheet.rows:
            if row.number > top.number and column in row.cells and not row.is_hidden:
                line.entry.row = row.number
                line.entry.more_rows.append(row.number)
                line.add_words(split_words(row.cells[column]))
        line.entry.row = top.number
        lines.append(line)
    return lines


def _tables(sheet: Sheet, header: Row | None) -> Iterator[tuple[Sheet, Row | None]]:
    """Each header starts a table. Rows between two stay with the upper, which reads them as headings."""
    rows: list[Row] = []
    for row in sheet.rows:
        is_below = header is not None and row.number > header.number and rows[-1] is not header
        if is_below and is_another_header(row):
            yield replace(sheet, rows=rows), header
            rows, header = [], row
        rows.append(row)
    if rows:
        yield replace(sheet, rows=rows), header


def _read_top(table: Sheet, layout: Layout, section: Section) -> None:
    """The header, and the titles and form fields above it."""
    roster, players = section.roster, layout.columns(Players)
    for row in table.rows[: len(table.rows) - len(layout.body)]:
        cells = list(row.cells.values())
        if layout.header and row.number >= layout.header.number:
            roster.word_reasons[row.number].update(dict.fromkeys(cells, ""))
            continue
        roster.row_reasons[row.number] = _("Title or announcement")
        if (
            len(cells) > 1
            and players
            and all(holds_people(row.cells.get(c, "")) for c in players)
            and not role_of(cells[0])
        ):
            # Sorting a sheet can move its header below some entries.
            message = _("“%(text)s” is above the header and is left out.") % {"text": row.text[:60]}
            roster.warnings.append(Note(message, row.number))
        elif not section.take_fields(row.number, as_labelled_text(cells)) and len(cells) == 1:
            is_last = layout.header is not None and row.number + 1 == layout.header.number
            is_team = (
                is_last and word_meaning(cells[0]) is not Meaning.OFFICIAL and cells[0].endswith(("队", "隊"))
            )
            section.take_heading(row.number, cells[0], may_name=is_team)


def _warn_of_uncertain_columns(layout: Layout, choices: Choices, roster: Roster) -> None:
    if guessed := [column_letter(column) for column in sorted(layout.guessed) if column not in choices.roles]:
        message = _("These columns have no known heading, so their meaning is a guess: %(columns)s.")
        roster.warnings.append(Note(message % {"columns": ", ".join(guessed)}))
    for column, may_hold_names in unknown_columns(layout).items():
        if may_hold_names:
            message = _("Column %(column)s (%(label)s) may hold names, but is not read.")
        else:
            message = _("Column %(column)s (%(label)s) is not understood, and is not read.")
        roster.warnings.append(
            Note(message % {"column": column_letter(column), "label": layout.labels[column]})
        )
