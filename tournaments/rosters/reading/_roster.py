"""The result of reading a list: its entries, its notes, and why anything else was not used."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _


class Kind(StrEnum):
    INDIVIDUAL = "individual"
    PAIR = "pair"
    TEAM = "team"


SIZES = {Kind.INDIVIDUAL: 1, Kind.PAIR: 2}


class Status(StrEnum):
    ADMITTED = "admitted"
    WAITING = "waiting"
    SEEKS_PARTNER = "seeks_partner"
    WITHDRAWN = "withdrawn"
    OFFICIAL = "official"
    EXAMPLE = "example"
    HIDDEN = "hidden"
    REPEATED = "repeated"
    DROPPED = "dropped"

    @property
    def is_left_out(self) -> bool:
        return self not in (Status.ADMITTED, Status.WAITING, Status.SEEKS_PARTNER)


@dataclass(frozen=True)
class Note:
    text: str
    row: int | None = None
    # Which of the entries that start in that row.
    part: int = 0

    def __str__(self) -> str:
        if self.row is None:
            return self.text
        return _("Row %(row)d: %(cause)s") % {"row": self.row, "cause": self.text}


@dataclass
class ListedPlayer:
    name: str
    # "male", "female" or empty.
    sex: str = ""
    contact: str = ""
    member_number: str = ""
    is_reserve: bool = False
    # Named as the captain or the one who signed up, so perhaps named again among the players.
    is_captain: bool = False
    row: int = 0

    @property
    def details(self) -> dict[str, str]:
        """What the list says of the player, by the names of a member's fields."""
        details = {"sex": self.sex, "contact": self.contact[:100], "number": self.member_number[:30]}
        return {name: text for name, text in details.items() if text}


@dataclass
class ListedEntry:
    row: int
    people: list[ListedPlayer]
    name: str = ""
    club: str = ""
    seed: int | None = None
    # What any other columns gave, by the name of the entry's field.
    extras: dict[str, Any] = field(default_factory=dict)
    status: Status = Status.ADMITTED
    # Counts the entries that start in one row, from 0.
    part: int = 0
    more_rows: list[int] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)

    @property
    def players(self) -> list[str]:
        return [person.name for person in self.people]

    @property
    def rows(self) -> list[int]:
        return [self.row, *self.more_rows]

    @property
    def details(self) -> dict[str, Any]:
        """The values that are stored in the entry's fields of the same names."""
        return {"name": self.name, "club": self.club, "seed": self.seed, **self.extras}

    def set_detail(self, name: str, value: Any) -> None:
        if name in ("name", "club", "seed"):
            setattr(self, name, value)
        elif value in (None, ""):
            self.extras.pop(name, None)
        else:
            self.extras[name] = value


@dataclass
class Roster:
    """A warning tells what was assumed or left out. A problem stops the whole import."""

    # Every entry that was found, whatever its status.
    listed: list[ListedEntry] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    # Why a row, a cell or a row's word is not used. A word with an empty reason is used.
    row_reasons: dict[int, str] = field(default_factory=dict)
    cell_reasons: dict[tuple[int, int], str] = field(default_factory=dict)
    word_reasons: dict[int, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def entries(self) -> list[ListedEntry]:
        return self._with(Status.ADMITTED)

    @property
    def waiting(self) -> list[ListedEntry]:
        return self._with(Status.WAITING)

    @property
    def seeking(self) -> list[ListedEntry]:
        """People who signed up alone and want a partner."""
        return self._with(Status.SEEKS_PARTNER)

    def _with(self, status: Status) -> list[ListedEntry]:
        return [entry for entry in self.listed if entry.status is status]

    def use(self, row: int, text: str) -> None:
        self.word_reasons[row][text] = ""

    def pass_over(self, row: int, text: str, reason: str) -> None:
        self.word_reasons[row][text] = reason

    def leave_out(self, row: int, text: str) -> None:
        self.row_reasons[row] = _("Not an entry")
        self.warnings.append(
            Note(_("“%(text)s” is not an entry and is left out.") % {"text": text[:60]}, row)
        )
