"""What the projector shows of a lot that is being drawn."""

from dataclasses import dataclass

from tournaments.exports import Names
from tournaments.models import Round
from tournaments.selectors.lots import Pick, picks_of

# projector.css sets the cards so many across.
_CARDS_ACROSS = 4
_EARLIER_TABLES = 12


@dataclass(frozen=True, slots=True)
class Card:
    """A group with its entries so far, or a table with its sides."""

    heading: str
    lines: list[str]


@dataclass(frozen=True, slots=True)
class LotScreen:
    shown: int
    total: int
    latest: Card | None
    earlier: list[Card]

    @property
    def rows(self) -> int:
        """How many lines of text the earlier cards take, which sets their size."""
        return -(-len(self.earlier) // _CARDS_ACROSS) * (
            2 + max((len(card.lines) for card in self.earlier), default=0)
        )


def lot_screen(round: Round, names: Names) -> LotScreen:
    """It holds nothing that has yet to be revealed."""
    picks = picks_of(round)
    shown = picks[: round.revealed]

    def card(pick: Pick) -> Card:
        lines = [" / ".join(f"{entry.number} {names.entry(entry)}" for entry in side) for side in pick.sides]
        return Card(" · ".join(filter(None, [pick.label, pick.place])), lines)

    if not shown:
        return LotScreen(0, len(picks), None, [])
    if not shown[-1].is_group:
        tables = [pick for pick in shown[:-1] if not pick.is_group][-_EARLIER_TABLES:]
        return LotScreen(len(shown), len(picks), card(shown[-1]), list(map(card, tables)))
    groups: dict[str, Card] = {}
    for each in map(card, shown):
        groups.setdefault(each.heading, Card(each.heading, [])).lines.extend(each.lines)
    return LotScreen(len(shown), len(picks), card(shown[-1]), list(groups.values()))
