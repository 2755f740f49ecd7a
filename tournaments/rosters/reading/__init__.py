"""Reads a sign-up list, with no database: bytes → sheets → lines → entries → an account of each cell.

`rosters.matching` then compares them with known people, and `rosters.importing` stores them.
"""

from tournaments.rosters.reading._accounting import STATUS_LABELS, SourceRow
from tournaments.rosters.reading._choices import Choices
from tournaments.rosters.reading._encodings import ENCODINGS
from tournaments.rosters.reading._entries import is_doubtful_name
from tournaments.rosters.reading._layout import Layout
from tournaments.rosters.reading._names import PHONE, holds_several_names
from tournaments.rosters.reading._reader import Reading, open_sheets, read_roster, unread_sheets
from tournaments.rosters.reading._roster import Kind, ListedEntry, ListedPlayer, Note, Roster, Status
from tournaments.rosters.reading._sheets import MAX_BYTES, Row, Sheet, column_letter
from tournaments.rosters.reading.columns import COLUMNS, DETAILS

__all__ = [
    "COLUMNS",
    "DETAILS",
    "ENCODINGS",
    "MAX_BYTES",
    "PHONE",
    "STATUS_LABELS",
    "Choices",
    "Kind",
    "Layout",
    "ListedEntry",
    "ListedPlayer",
    "Note",
    "Reading",
    "Roster",
    "Row",
    "Sheet",
    "SourceRow",
    "Status",
    "column_letter",
    "holds_several_names",
    "is_doubtful_name",
    "open_sheets",
    "read_roster",
    "unread_sheets",
]
