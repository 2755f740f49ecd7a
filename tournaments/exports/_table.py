from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tournaments.models import Entry, Player

Value = str | int | Decimal | None


@dataclass(frozen=True, slots=True)
class Table:
    """A `str` is text in every file, however much it looks like a number or a formula."""

    title: str
    headings: list[str]
    rows: list[list[Value]]


def entry_numbers(entries: Sequence[Entry]) -> Value:
    return entries[0].number if len(entries) == 1 else " & ".join(str(entry.number) for entry in entries)


@dataclass(frozen=True, slots=True)
class Names:
    """How people are named: `masked` for anyone outside the club."""

    masked: bool

    def entry(self, entry: Entry) -> str:
        return entry.public_name if self.masked else entry.display_name

    def player(self, player: Player) -> str:
        return player.public_name if self.masked else str(player)

    def players(self, players: Iterable[Player | None]) -> str:
        return " / ".join(self.player(player) for player in players if player)

    def entry_with_players(self, entry: Entry) -> str:
        """An entry that has a name of its own is followed by its players."""
        name, players = self.entry(entry), self.players(entry.members)
        return name if players in name else f"{name} ({players})"
