"""Reading a draw: a line for each table, such as "1: 3 12", or for the byes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from django.utils.translation import gettext as _

from tournaments.formats.results import Side
from tournaments.formats.systems.base import Given
from tournaments.services.paper._lines import Line, LineError, Mistake
from tournaments.services.paper._words import Directory, Kind, Word

_LAST_TABLE = 9999
_DIGITS = "一二三四五六七八九"
_NUMBER = rf"\d{{1,9}}|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]"
_TABLE = re.compile(
    rf"(?:第\s*)?({_NUMBER})\s*[号號]?\s*[台臺桌](?![^\W\d])|(?:table|[台臺桌][号號]?)\s*(\d{{1,9}})(?!\d)|(\d{{1,9}})\s*:"
)
_HEADING = re.compile(
    r"(?:[台臺桌][号號次]?|[东東]西方?|南北方?|[编編][号號]|姓名|[对對][阵陣]|table|east|west|north|south|no|name|vs|\W)+"
)


class _Row:
    """Whether its first number is a table's can depend on the other lines."""

    def __init__(self, line: Line, directory: Directory, per_side: int) -> None:
        self.line, self._directory, self._per_side = line, directory, per_side
        written = _TABLE.match(line.plain)
        self._table = _number(next(filter(None, written.groups()))) if written else None
        self._words = directory.words(line.plain[written.end() if written else 0 :])
        self.is_bye = any(word.kind == Kind.BYE for word in self._words)

    def fits(self, *, numbered: bool) -> bool:
        with suppress(LineError):
            return bool(self.table(numbered=numbered))
        return False

    def table(self, *, numbered: bool) -> Given:
        table, words = self._table, self._words
        if numbered and table is None and words and words[0].kind == Kind.NUMBER:
            table, words = int(words[0].text[:9]), words[1:]
        if numbered != (table is not None):
            raise LineError(_("Give a table's number on every line, or on none."))
        if table is not None and not 1 <= table <= _LAST_TABLE:
            raise LineError(_("Tables are numbered from 1 to %(most)s.") % {"most": _LAST_TABLE})
        return Given(table, self._sides(words))

    def byes(self, *, numbered: bool) -> list[Given]:
        words = [word for word in self._words if word.kind not in (Kind.BYE, Kind.VERSUS)]
        # "5 7 bye" may be table 5 or two byes. Only a spreadsheet's columns, or a "vs", tell.
        is_clear = self._table is not None or self._words[0].kind == Kind.BYE
        has_columns = "\t" in self.line.text or any(word.kind == Kind.VERSUS for word in self._words)
        if numbered and has_columns and not is_clear and len(words) > 1 and words[0].kind == Kind.NUMBER:
            words = words[1:] if len(self._directory.entries(words[1:])) == 1 else words
        entries = self._directory.entries(words)
        if not entries or (len(entries) > 1 and not is_clear):
            raise LineError(_("Write the byes like this: “Bye: 7”."))
        return [Given(None, ((entry,), ())) for entry in entries]

    def _sides(self, words: Sequence[Word]) -> tuple[Side, Side]:
        read, size = self._directory.entries, self._per_side
        versus = next((index for index, word in enumerate(words) if word.kind == Kind.VERSUS), None)
        if versus is None:
            entries = read(words)
            first, second = entries[:size], entries[size:]
        else:
            first, second = read(words[:versus]), read(words[versus + 1 :])
        if len(first) != size or len(second) != size:
            message = _(
                "A table needs %(needed)s entries, %(size)s on each side, and this line names %(count)s."
            )
            raise LineError(message % {"needed": 2 * size, "size": size, "count": len(first) + len(second)})
        return tuple(first), tuple(second)


def read_tables(
    lines: Sequence[Line], directory: Directory, per_side: int
) -> tuple[dict[Given, Line], list[Mistake]]:
    """Each table and bye with the line that gave it, and the lines that gave none."""
    rows, mistakes = [], []
    for line in lines[1:] if lines and _HEADING.fullmatch(lines[0].plain[:200]) else lines:
        try:
            rows.append(_Row(line, directory, per_side))
        except LineError as error:
            mistakes.append(Mistake(line, str(error)))
    playing = [row for row in rows if not row.is_bye]
    votes = [row.fits(numbered=True) - row.fits(numbered=False) for row in playing]
    numbered = (any(votes) and sum(votes) >= 0) or any(_TABLE.match(row.line.plain) for row in playing)
    tables: dict[Given, Line] = {}
    seen, numbers = Listed(directory), count(1)
    table_lines: dict[int | None, Line] = {}
    for row in rows:
        try:
            if not row.is_bye and not row.fits(numbered=numbered) and row.fits(numbered=not numbered):
                raise LineError(_("Give a table's number on every line, or on none."))
            read = row.byes(numbered=numbered) if row.is_bye else [row.table(numbered=numbered)]
            for table, sides in read:
                seen.add([*sides[0], *sides[1]], row.line)
                if table and table_lines.setdefault(table, row.line) != row.line:
                    message = _("Table %(table)s is also on line %(line)s.")
                    raise LineError(message % {"table": table, "line": table_lines[table].number})
                tables[Given(table or (None if row.is_bye else next(numbers)), sides)] = row.line
        except LineError as error:
            mistakes.append(Mistake(row.line, str(error)))
    return tables, mistakes


class Listed:
    """The entries that the lines so far have named."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._lines: dict[int, int] = {}

    def add(self, entries: Sequence[int], line: Line) -> None:
        for entry in entries:
            if entry in self._lines:
                message = _("%(entry)s is already on line %(line)s.")
                raise LineError(message % {"entry": self._directory.label(entry), "line": self._lines[entry]})
            self._lines[entry] = line.number


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return (10 * (_DIGITS.find(tens) + 1) if ten else 0) + (_DIGITS.find(units) + 1 if units else 0)
