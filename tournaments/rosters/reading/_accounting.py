"""Accounts for every filled cell: each piece of it was used, or has a reason why not.

It starts from the source and strikes off what the entries hold. So a word that the reader drops without
a reason is left over here, and gets a note.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.rosters.reading._names import emoji_in
from tournaments.rosters.reading._roster import Note, Roster, Status
from tournaments.rosters.reading._sheets import MAX_CELL_LENGTH, Row, Sheet

STATUS_LABELS = {
    Status.ADMITTED: pgettext_lazy("listed entry", "Enter"),
    Status.WAITING: gettext_lazy("Waiting list"),
    Status.SEEKS_PARTNER: gettext_lazy("Needs a partner"),
    Status.WITHDRAWN: pgettext_lazy("entry", "Withdrawn"),
    Status.OFFICIAL: gettext_lazy("An official"),
    Status.EXAMPLE: gettext_lazy("An example"),
    Status.HIDDEN: gettext_lazy("A hidden row"),
    Status.REPEATED: gettext_lazy("A repeat"),
    Status.DROPPED: gettext_lazy("Leave it out"),
}
_JOINER = re.compile(r"(?i)[\W_]*(?:(?:[和与與跟及搭配]|搭[档檔]|and)[\W_]*)?")


class Piece(NamedTuple):
    text: str
    # Why it is not used. Empty if it is.
    reason: str = ""


@dataclass(frozen=True)
class SourceRow:
    number: int
    # The pieces of each cell, which join to its text.
    cells: dict[int, list[Piece]]

    @property
    def reasons(self) -> list[str]:
        return list(
            dict.fromkeys(piece.reason for pieces in self.cells.values() for piece in pieces if piece.reason)
        )


def account_for(sheet: Sheet, roster: Roster) -> list[SourceRow]:
    words = _words_by_row(roster)
    return [_account_for_row(row, words[row.number], roster) for row in sheet.rows]


def _words_by_row(roster: Roster) -> dict[int, dict[str, str]]:
    words: dict[int, dict[str, str]] = defaultdict(dict)
    for row, reasons in roster.word_reasons.items():
        words[row] = {_compact(text): reason for text, reason in reasons.items()}
    # Entries that are kept come last, and win where two in a row share a club.
    for entry in sorted(roster.listed, key=lambda entry: not entry.status.is_left_out):
        reason = str(STATUS_LABELS[entry.status]) if entry.status.is_left_out else ""
        for row in entry.rows:
            words[row].update({_compact(v): reason for v in entry.details.values() if isinstance(v, str)})
        for person in entry.people:
            words[person.row].update({_compact(text): reason for text in (person.name, person.contact)})
    return words


def _compact(text: str) -> str:
    return "".join(text.split())


def _account_for_row(row: Row, words: dict[str, str], roster: Roster) -> SourceRow:
    cells, left_over = {}, []
    row_reason = roster.row_reasons.get(row.number)
    for column, text in sorted(row.cells.items()):
        if column in row.inherited:
            continue
        if reason := roster.cell_reasons.get((row.number, column)):
            cells[column] = [Piece(text, reason)]
            continue
        cells[column] = []
        for piece, found in _split(text, words):
            if found is None and _JOINER.fullmatch(piece) and piece != text:
                found = ""
            elif found is None and not row_reason:
                left_over.append(piece.strip())
            cells[column].append(Piece(piece, row_reason or _("Not understood") if found is None else found))
        if len(text) >= MAX_CELL_LENGTH:
            roster.warnings.append(Note(_("Only the first 1,000 characters of a cell are read."), row.number))
    if left_over:
        message = _("“%(text)s” is not understood and is left out.") % {"text": " ".join(left_over)[:60]}
        roster.warnings.append(Note(message, row.number))
    return SourceRow(row.number, cells)


def _split(text: str, words: dict[str, str]) -> list[tuple[str, str | None]]:
    """Cuts a cell into runs with the same reason, None where no word is known. Spaces may pad a word."""
    compact = _compact(text)
    if compact in words:
        return [(text, words[compact])]
    places = [index for index, character in enumerate(text) if not character.isspace()]
    reasons: list[str | None] = [None] * len(text)
    known = dict.fromkeys((name for name in emoji_in(text) if name[0] == "["), _("Not needed")) | words
    for word in sorted((word for word in known if word and word in compact), key=len, reverse=True):
        start = compact.find(word)
        while start >= 0:
            span = range(places[start], places[start + len(word) - 1] + 1)
            if all(reasons[index] is None for index in span) and not _cuts_a_word(text, span):
                reasons[span.start : span.stop] = [known[word]] * len(span)
            start = compact.find(word, start + 1)
    runs = groupby(zip(text, reasons, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _reason in run), reason) for reason, run in runs]


def _cuts_a_word(text: str, span: range) -> bool:
    """The serial number 2 does not account for the 2 in 2025, nor Ann for Anna."""
    edges = (text[max(0, edge - 1) : edge + 1] for edge in (span.start, span.stop))
    return any(re.fullmatch("[0-9]{2}|[A-Za-z]{2}", edge) for edge in edges)
