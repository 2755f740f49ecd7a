"""Cached lookup tables of the plays that the cards of one rank can make.

A holding packs into one byte a rank, with two bits for each suit. That byte is the key to a Group.
"""

from collections.abc import Callable, Iterable
from functools import cache
from operator import getitem, itemgetter
from sys import intern
from typing import Any, NamedTuple

from games.engine.cards import DECK, JOKER_RANKS, LEVELS, STRENGTH, SUITS, Card, Cards, Rank, wild_card
from games.engine.combinations import KIND_OF_SET, SEQUENCE_RANKS, Reading

# A mask is rows of one bit a rank, from the low ace to the high one.
ROW = len(SEQUENCE_RANKS)
_WILD_BYTE = 15  # after the ranks
_DEARER_THAN_ANY_SPLIT = 10


class Play(NamedTuple):
    cards: Cards
    reading: Reading


class Group(NamedTuple):
    """The natural cards of one rank, and the plays that they make with the holding's wilds."""

    naturals: Cards
    single: Play | None
    pair: Play | None
    triple: Play | None
    sets: tuple[Play, ...]  # those of the three that exist
    bombs: tuple[Play, ...]
    pair_cost: int  # of using the pair in a full house
    in_sequence: tuple[Cards, ...]  # its part of a sequence, by the number of cards that takes
    count_mask: int  # a row each for at least one, two and three cards
    suit_mask: int  # a row for each suit


def field_of_group(name: str) -> Callable[[Group], Any]:
    """Does what ``attrgetter`` does, in a third of the time."""
    return itemgetter(Group._fields.index(name))


def groups_of(holding: Cards, level: Rank) -> tuple[list[Group], Cards]:
    """A group for each of the 15 ranks, weakest first, and the wilds."""
    packed = sum(map(_PACKED[level].__getitem__, holding)).to_bytes(_WILD_BYTE + 1, "little")
    tables, wilds = _tables(level, packed[_WILD_BYTE])
    return list(map(getitem, tables, packed)), wilds


def _packed(card: Card, level: Rank) -> int:
    if card == wild_card(level):
        return 1 << 8 * _WILD_BYTE
    return 1 << (8 * STRENGTH[level][card[1]] + 2 * SUITS.index(card[0]))


_PACKED = {level: {card: _packed(card, level) for card in DECK} for level in LEVELS}


class _GroupTable(dict[int, Group]):
    """The groups of one rank by their byte, each made when it is first needed."""

    def __init__(self, rank: Rank, wilds: Cards) -> None:
        self._rank, self._wilds = rank, wilds

    def __missing__(self, byte: int) -> Group:
        group = self[byte] = _group(self._rank, byte, self._wilds)
        return group


def _group(rank: Rank, byte: int, wilds: Cards) -> Group:
    naturals, count_mask, suit_mask = _unpacked(rank, byte)
    # Wilds on their own are level cards.
    cards = naturals + wilds if naturals or (wilds and wilds[0][1] == rank) else ()
    plays = [_set_of(cards[:size], rank) for size in range(1, len(cards) + 1)]
    single, pair, triple = [*plays, None, None, None][:3]
    pair_cost = len(naturals) if len(naturals) >= 2 else _DEARER_THAN_ANY_SPLIT - len(naturals)
    in_sequence = _prefixes((naturals + wilds)[:3])
    return Group(
        naturals,
        single,
        pair,
        triple,
        tuple(plays[:3]),
        tuple(plays[3:]),
        pair_cost,
        in_sequence,
        count_mask,
        suit_mask,
    )


# The next three are cached so that groups share their parts, which keeps the tables small.
@cache
def _unpacked(rank: Rank, byte: int) -> tuple[Cards, int, int]:
    counts = [byte >> 2 * row & 3 for row in range(len(SUITS))]
    naturals = tuple(
        intern(suit + rank) for suit, count in zip(SUITS, counts, strict=True) for _ in range(count)
    )
    suit_rows = (row for row, count in enumerate(counts) if count)
    return naturals, _mask(rank, range(min(len(naturals), 3))), _mask(rank, suit_rows)


@cache
def _set_of(cards: Cards, rank: Rank) -> Play:
    return Play(cards, Reading(KIND_OF_SET[len(cards)], rank, len(cards)))


@cache
def _prefixes(cards: Cards) -> tuple[Cards, ...]:
    return tuple(cards[:copies] for copies in range(4))


def _mask(rank: Rank, rows: Iterable[int]) -> int:
    bits = sum(1 << place for place, other in enumerate(SEQUENCE_RANKS) if other == rank)
    return sum(bits << ROW * row for row in rows)


_table = cache(_GroupTable)


@cache
def _tables(level: Rank, wild_count: int) -> tuple[list[_GroupTable], Cards]:
    wilds = (wild_card(level),) * wild_count
    return [_table(rank, () if rank in JOKER_RANKS else wilds) for rank in STRENGTH[level]], wilds
