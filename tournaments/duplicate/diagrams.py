"""A board's cards suit by suit, for the official who lays them out from two decks."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine import shuffle
from games.engine.cards import LEVELS, Cards, is_joker
from games.wording import SUIT_SIGNS, level_text
from tournaments.models import Board

_NO_ENTROPY = ("",) * 4


@dataclass(frozen=True, slots=True)
class Holding:
    """`suits` has each suit's sign with its ranks, highest first."""

    seat: int
    suits: list[tuple[str, list[str]]]
    jokers: list[str]


@dataclass(frozen=True, slots=True)
class Diagram:
    number: int
    level: str
    leader: int
    holdings: list[Holding]


def diagram_of(board: Board) -> Diagram:
    deal = shuffle.deal(board.secret, _NO_ENTROPY, board.level)
    holdings = [_holding(seat, cards) for seat, cards in enumerate(deal.holdings)]
    return Diagram(board.number, level_text(board.level), deal.leader, holdings)


def _holding(seat: int, cards: Cards) -> Holding:
    plain = sorted((card for card in cards if not is_joker(card)), key=lambda card: -LEVELS.index(card[1]))
    suits = [
        (sign, [level_text(card[1]) for card in plain if card[0] == suit])
        for suit, sign in SUIT_SIGNS.items()
    ]
    return Holding(seat, suits, [_("big joker")] * cards.count("HR") + [_("small joker")] * cards.count("SB"))
