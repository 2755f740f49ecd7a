"""Cards and ranks. A card is its suit and rank, such as ``"S3"``; ``"SB"`` and ``"HR"`` are the jokers."""

from collections.abc import Iterable
from sys import intern
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Rank: TypeAlias = str

SUITS = ("S", "H", "C", "D")
LEVELS: tuple[Rank, ...] = tuple("23456789TJQKA")
JOKER_RANKS: tuple[Rank, ...] = ("B", "R")
RANKS = LEVELS + JOKER_RANKS
SMALL_JOKER, BIG_JOKER = "SB", "HR"

# The shuffle starts from this order, so it can never change. Interned cards compare faster.
DECK: Cards = (*(intern(suit + rank) for suit in SUITS for rank in LEVELS), SMALL_JOKER, BIG_JOKER) * 2
HOLDING_SIZE = 27
_CARDS = frozenset(DECK)
_WILDS = {level: intern("H" + level) for level in LEVELS}


def _strengths(level: Rank) -> dict[Rank, int]:
    ascending = [*(rank for rank in LEVELS if rank != level), level, *JOKER_RANKS]
    return {rank: strength for strength, rank in enumerate(ascending)}


# STRENGTH[level][rank] runs from 0 to 14 (the big joker), and lists the ranks in that order.
STRENGTH = {level: _strengths(level) for level in LEVELS}


def is_card(value: object) -> bool:
    return isinstance(value, str) and value in _CARDS


def is_joker(card: Card) -> bool:
    return card[1] in JOKER_RANKS


def wild_card(level: Rank) -> Card:
    return _WILDS[level]


def is_wild(card: Card, level: Rank) -> bool:
    return card == wild_card(level)


def _display_order(level: Rank) -> dict[Card, int]:
    def place(card: Card) -> tuple[int, bool, int]:
        return -STRENGTH[level][card[1]], not is_wild(card, level), SUITS.index(card[0])

    return {card: index for index, card in enumerate(sorted(_CARDS, key=place))}


_DISPLAY_ORDER = {level: _display_order(level) for level in LEVELS}


def sort_cards(cards: Iterable[Card], level: Rank) -> Cards:
    """Highest first: jokers, wilds, the other level cards, then the ace down to the 2.

    >>> sort_cards(["S2", "S7", "SA", "H7", "SB"], "7")
    ('SB', 'H7', 'S7', 'SA', 'S2')
    """
    return tuple(sorted(cards, key=_DISPLAY_ORDER[level].__getitem__))


def without(holding: Iterable[Card], cards: Iterable[Card]) -> Cards:
    """The holding less one copy of each of the cards. Raises ValueError if one is not there."""
    rest = list(holding)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
