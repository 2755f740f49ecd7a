"""The result of reading a list: its entries, warnings and problems."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _


class Kind(StrEnum):
    INDIVIDUAL = "individual"
    PAIR = "pair"
    TEAM = "team"


@dataclass
class ListedEntry:
    row: int
    players: list[str]
    name: str = ""
    club: str = ""
    seed: int | None = None
    more_rows: list[int] = field(default_factory=list)

    @property
    def details(self) -> dict[str, Any]:
        """The values that are stored in the entry's fields of the same names."""
        return {
            name: value for name, value in vars(self).items() if name not in ("row", "players", "more_rows")
        }


@dataclass(frozen=True)
class Note:
    text: str
    row: int | None = None

    def __str__(self) -> str:
        if self.row is None:
            return self.text
        return _("Row %(row)d: %(cause)s") % {"row": self.row, "cause": self.text}


@dataclass
class Roster:
    """A warning tells what was assumed or left out. A problem stops the whole import."""

    entries: list[ListedEntry] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)

    def leave_out(self, row: int, text: str) -> None:
        self.warnings.append(
            Note(_("“%(text)s” is not an entry and is left out.") % {"text": text[:60]}, row)
        )
