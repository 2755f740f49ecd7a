"""Reads each row of a table by the roles of its columns."""

import re
from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.rosters.reading._blocks import find_blocks, owner_columns
from tournaments.rosters.reading._characters import HAN
from tournaments.rosters.reading._headers import is_form_row, role_of
from tournaments.rosters.reading._labels import is_about_partner
from tournaments.rosters.reading._layout import Layout
from tournaments.rosters.reading._line import Line
from tournaments.rosters.reading._names import holds_people, is_ditto, is_placeholder
from tournaments.rosters.reading._remarks import STATUSES, Meaning, remark_meaning, word_meaning
from tournaments.rosters.reading._roster import Kind, ListedEntry, Note, Roster, Status
from tournaments.rosters.reading._sections import Section, as_labelled_text
from tournaments.rosters.reading._sheets import Row, Sheet, column_letter
from tournaments.rosters.reading.columns import (
    Cell,
    Club,
    Detail,
    Duty,
    Ignored,
    Number,
    Officials,
    Players,
    Reserves,
    Surname,
    TeamName,
)

_TOTAL = re.compile(
    r"(?:[合总總小共]\s*[计計]|[总總]人?[数數]|(?:grand |sub)?totals?|sum|count|end)\s*(?:$|[:：(（]|\d)"
    r"|共\s*\d+\s*[人队隊对對组組]",
    re.I,
)
_FOOTNOTE = re.compile(
    r"(?:[备備]?[注註]|[说說]明|[领領][队隊]|教[练練]|裁判[长長]?|[联聯].{1,3}|[填制製]表.{0,2}|[审審]核人?"
    r"|[负負][责責]人|.{0,2}日期"
    r"|notes?|contact|source|date)\s*[:：]|(?:generated|exported|printed|page) "
    r"|#\s|以上|(?:[填制製]表人?|[审審]核人?|[联聯][系繫絡]人"
    r"|[负負][责責]人|[备備][注註]|[说說]明|.{2,4}(?:[盖蓋]章|意[见見]))$",
    re.I,
)
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)|#{3,}")
_LOST_CHARACTER = re.compile(rf"\ufffd|\?\?|[{HAN}]\?|\?[{HAN}]")


class TableReader:
    def __init__(self, sheet: Sheet, layout: Layout, kind: Kind | None, section: Section) -> None:
        self.sheet, self.layout, self.section = sheet, layout, section
        self.roster: Roster = section.roster
        self.blocks = find_blocks(layout, kind)
        self.owners = [owner_columns(layout, block) for block in self.blocks]
        self.players = layout.player_columns()
        # The last value of each column, for 同上.
        self.above: dict[int, str] = {}

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for row in self.layout.body:
            if not self._is_heading_or_footer(row):
                lines += self._lines_of(row)
        self._doubt_unnumbered(lines)
        return self._in_order(lines)

    def _is_heading_or_footer(self, row: Row) -> bool:
        own = {c: text for c, text in row.cells.items() if c not in row.inherited} or row.cells
        cells = list(own.values())
        if re.fullmatch(r"[-=:+ ]+", row.text):
            self.roster.row_reasons[row.number] = _("Not an entry")
            return True
        # In its own column, a lone team or club is an entry that has no players yet.
        may_name = not issubclass(self.layout.roles[min(own)], Detail)
        if len(set(cells)) == 1 and self.section.take_heading(row.number, cells[0], may_name=may_name):
            return True
        is_form = re.search("[:：]", cells[0]) or (is_form_row(cells) and not word_meaning(cells[0]))
        if is_form and self.section.take_fields(row.number, as_labelled_text(cells)):
            self.roster.row_reasons[row.number] = _("Not an entry")
            return True
        if self._is_title_or_footer(row):
            self.roster.leave_out(row.number, row.text)
            return True
        return False

    def _is_title_or_footer(self, row: Row) -> bool:
        first = row.cells[min(row.cells)]
        if _TOTAL.match(first):
            return not any(holds_people(row.cells.get(c, "")) for c in self.players if c != min(row.cells))
        labelled = re.match("([^:：]+)[:：]\\s*\\S", first)
        if labelled and role_of(labelled[1]) is Officials:
            return True
        if _FOOTNOTE.match(first) or any(_TOTAL.match(row.cells.get(c, "")) for c in self.players):
            return True
        is_lone = len(row.cells) == 1 and len(self.layout.roles) > 1
        return is_lone and len(first) > 4 and "\n" not in first and not holds_people(first)

    def _lines_of(self, row: Row) -> Iterator[Line]:
        cells = self._without_dittos(row)
        lines = [self._line(row, cells, part) for part in range(len(self.blocks))]
        for part, line in enumerate(line for line in lines if line.entry.people):
            line.entry.part = part if len(lines) == 1 else line.entry.part
            self._check_cells(row, line)
            yield line
        if any(line.entry.people for line in lines):
            self.roster.warnings += [
                n for line in lines if not line.entry.people for n in line.entry.warnings
            ]
            return
        self.roster.word_reasons.pop(row.number, None)
        self.roster.row_reasons[row.number] = _("Names no player")
        if set(row.cells) - row.inherited - set(self.layout.columns(Number)):
            message = _("“%(text)s” names no player and is left out.") % {"text": row.text[:60]}
            self.roster.warnings.append(Note(message, row.number))

    def _without_dittos(self, row: Row) -> dict[int, str]:
        cells = dict(row.cells)
        for column, text in row.cells.items():
            if not is_ditto(text):
                self.above[column] = text
            elif column in self.above and column not in self.players:
                cells[column] = self.above[column]
                self.roster.use(row.number, text)
            elif column not in self.players:
                del cells[column]
        return cells

    def _line(self, row: Row, cells: dict[int, str], part: int) -> Line:
        line = Line(ListedEntry(row.number, [], part=part), self.roster)
        block = self.blocks[part]
        players = [column for column in self.players if column in block]
        self._read_players(row, cells, players, line)
        for column in block:
            if column in cells and column not in players:
                self._read_cell(column, cells[column], line, self.owners[part].get(column))
        if row.is_hidden:
            line.set_status(Status.HIDDEN)
        if line.entry.people and all(c in row.struck for c, people in line.by_column.items() if people):
            line.set_status(Status.WITHDRAWN)
        elif struck := [row.cells[c] for c in block if c in row.struck and c in row.cells]:
            line.warn(
                _("Check whether this entry plays: “%(text)s” is struck through.")
                % {"text": " ".join(struck)}
            )
        self.section.apply(line)
        return line

    def _read_players(self, row: Row, cells: dict[int, str], columns: list[int], line: Line) -> None:
        surnames = self.layout.columns(Surname)
        # Reserves come last, so that a yes in their column finds the row's players.
        for index, column in enumerate(sorted(columns, key=lambda c: self.layout.roles[c] is Reserves)):
            role, label = self.layout.roles[column], self.layout.labels.get(column, "")
            text = "" if column in row.inherited else cells.get(column, "")
            if index < len(surnames) and (surname := cells.get(surnames[index])):
                line.use(text)
                text = surname + text if re.match(f"[{HAN}]", surname) else f"{text} {surname}"
            before = len(line.entry.people)
            if _SPREADSHEET_ERROR.fullmatch(text) or text.startswith("="):
                line.add_player(text)
            elif text:
                role.read(Cell(text, label, commas_separate=len(columns) == 1), line)
            elif is_about_partner(label):
                line.lacks_partner = True
            line.by_column[column] = line.entry.people[before:]

    def _read_cell(self, column: int, text: str, line: Line, owner: int | None) -> None:
        role, label = self.layout.roles[column], self.layout.labels.get(column, "")
        meaning = word_meaning(text)
        if role is Ignored:
            self._read_ignored(column, text, line)
        elif role is Officials:
            self.roster.cell_reasons[line.entry.row, column] = _("An official")
        elif is_placeholder(text) and not re.fullmatch("[√✓✔×✗✘]", text):
            line.pass_over(text, _("Stands for an empty cell"))
        elif role in (TeamName, Club) and meaning in (Meaning.OFFICIAL, Meaning.EXAMPLE, Meaning.WAITING):
            line.set_status(STATUSES[meaning])
            line.use(text)
        elif role is Duty and not meaning and "职务" in label:
            self.roster.cell_reasons[line.entry.row, column] = _("Not needed")
        else:
            if role in (TeamName, Club):
                text = _without_status(text, line)
            owners = line.entry.people if owner is None else line.by_column.get(owner, [])
            role.read(Cell(text, label, tuple(owners)), line)

    def _read_ignored(self, column: int, text: str, line: Line) -> None:
        """退赛 counts wherever it is written, unless it answers some other question."""
        label = self.layout.labels.get(column, "")
        meaning = word_meaning(text) if role_of(label) else remark_meaning(text)
        is_status = meaning in (Meaning.WITHDRAWN, Meaning.WAITING, Meaning.EXAMPLE) and not re.search(
            "[餐饭宿宴]|是否", label
        )
        is_stray = not label and self.layout.header and not text.isdigit()
        if column not in self.layout.refused and (is_status or is_stray):
            line.add_remark(text)
        else:
            is_known = column in self.layout.refused or role_of(label)
            reason = _("Not needed") if is_known else _("This column is not read")
            self.roster.cell_reasons[line.entry.row, column] = reason

    def _check_cells(self, row: Row, line: Line) -> None:
        layout = self.layout
        for column in self.blocks[line.entry.part]:
            if not issubclass(layout.roles[column], Players | Surname | TeamName | Club):
                continue
            params = {"text": row.cells.get(column, ""), "column": column_letter(column)}
            if _SPREADSHEET_ERROR.fullmatch(params["text"]):
                line.refuse(_("Column %(column)s holds the spreadsheet error %(text)s.") % params)
            elif _LOST_CHARACTER.search(params["text"]):
                line.warn(_("“%(text)s” seems to have lost a character when the file was saved.") % params)
            elif re.fullmatch(r"\d{4}-\d\d-\d\d|\d{1,2}月\d{1,2}日|\d\.\d+E\+\d+", params["text"]):
                line.warn(
                    _("The spreadsheet may have turned a name into the date or number “%(text)s”.") % params
                )
        if not (self.sheet.separator and layout.header) or line.entry.status is not Status.ADMITTED:
            return
        last = max(layout.labels)
        if not issubclass(layout.roles[last], Players | Detail):
            return
        extra = [
            text for c, text in row.cells.items() if c >= layout.header.width and layout.roles[c] is Ignored
        ]
        if not all(map(word_meaning, extra)) or (self.sheet.separator == " " and last not in row.cells):
            line.refuse(_("The cells do not line up with the header. Look for a stray or missing separator."))

    def _doubt_unnumbered(self, lines: list[Line]) -> None:
        """Under an official's row, rows with no number are officials too. After a gap, they are in doubt."""
        for previous, line in pairwise(lines):
            if line.number or line.entry.name or not self.layout.columns(Number):
                continue
            if previous.entry.status is Status.OFFICIAL and not self.layout.columns(Duty):
                line.set_status(Status.OFFICIAL)
            elif previous.number and line.entry.row > previous.entry.row + 1:
                line.warn(
                    _("“%(text)s” has no number, and is read as an entry.")
                    % {"text": " ".join(line.entry.players)}
                )

    def _in_order(self, lines: list[Line]) -> list[Line]:
        """Lists side by side are read one after the other, unless their numbers run across."""
        if len(self.blocks) == 1 or set(self.blocks[0]) & set(self.blocks[1]):
            return lines
        numbers = [int(line.number) for line in lines if re.fullmatch("[0-9]{1,5}", line.number)]
        if len(numbers) == len(lines) and numbers == sorted(set(numbers)):
            return lines
        if len(set(numbers)) < len(numbers):
            for line in lines:
                line.number = line.number and f"{line.entry.part}/{line.number}"
        return sorted(lines, key=lambda line: line.entry.part)


def _without_status(text: str, line: Line) -> str:
    """Takes the remark from 满堂彩（已退赛）."""
    marked = re.fullmatch(r"(.+?)\s*[(（【]([^()（）]+)[)）】]", text)
    if marked and remark_meaning(marked[2]) in (
        Meaning.WITHDRAWN,
        Meaning.WAITING,
        Meaning.EXAMPLE,
        Meaning.RESERVE,
    ):
        line.add_remark(marked[2])
        return marked[1]
    return text
