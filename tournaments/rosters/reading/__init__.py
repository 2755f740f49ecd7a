"""Turns a sign-up list into entries, with no database: bytes → sheets → columns → entries.

`rosters.matching` then compares them with known people, and `rosters.importing` stores them.
"""

from tournaments.rosters.reading._columns import Layout
from tournaments.rosters.reading._encodings import ENCODINGS
from tournaments.rosters.reading._headers import Role
from tournaments.rosters.reading._names import comparable
from tournaments.rosters.reading._reader import Choices, Reading, open_sheets, read_roster
from tournaments.rosters.reading._roster import Kind, ListedEntry, Note, Roster
from tournaments.rosters.reading._sheets import MAX_BYTES, Row, Sheet, check_size, column_letter

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "Choices",
    "Kind",
    "Layout",
    "ListedEntry",
    "Note",
    "Reading",
    "Role",
    "Roster",
    "Row",
    "Sheet",
    "check_size",
    "column_letter",
    "comparable",
    "open_sheets",
    "read_roster",
]
