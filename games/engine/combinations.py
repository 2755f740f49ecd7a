"""What a set of cards can be read as, and which reading beats which."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import JOKER_RANKS, LEVELS, STRENGTH, Card, Rank, is_wild, sort_cards, wild_card

SINGLE, PAIR, TRIPLE, FULL_HOUSE = "single", "pair", "triple", "full_house"
STRAIGHT, TUBE, PLATE = "straight", "tube", "plate"
BOMB, STRAIGHT_FLUSH, FOUR_JOKERS = "bomb", "straight_flush", "four_jokers"
KINDS = (SINGLE, PAIR, TRIPLE, FULL_HOUSE, STRAIGHT, TUBE, PLATE, BOMB, STRAIGHT_FLUSH, FOUR_JOKERS)
BOMB_KINDS = frozenset({BOMB, STRAIGHT_FLUSH, FOUR_JOKERS})

SEQUENCE_RANKS = "A23456789TJQKA"

# The kind of so many cards of one rank.
KIND_OF_SET = {1: SINGLE, 2: PAIR, 3: TRIPLE} | dict.fromkeys(range(4, 11), BOMB)


class Reading(NamedTuple):
    """One way to take some cards as a combination."""

    kind: str
    rank: Rank
    size: int

    def __str__(self) -> str:
        return f"{self.kind} {self.rank}"


def _runs(length: int, copies: int) -> dict[Rank, str]:
    windows = (SEQUENCE_RANKS[start : start + length] for start in range(len(SEQUENCE_RANKS) - length + 1))
    return {window[-1]: "".join(rank * copies for rank in window) for window in windows}


# RUNS[kind][top rank] is the rank of each card of that sequence, as in RUNS["tube"]["3"] == "AA2233".
RUNS = {STRAIGHT: _runs(5, 1), TUBE: _runs(3, 2), PLATE: _runs(2, 3), STRAIGHT_FLUSH: _runs(5, 1)}


@lru_cache(maxsize=4096)
def power(reading: Reading, level: Rank) -> tuple[int, int]:
    """The reading's class of bomb (0 for none), and its height within its kind."""
    kind, rank, size = reading
    height = LEVELS.index(rank) if kind in RUNS else STRENGTH[level][rank]
    if kind == BOMB:
        return 2 * size, height
    if kind == STRAIGHT_FLUSH:
        return 11, height  # between the bombs of five and of six
    return (99 if kind == FOUR_JOKERS else 0), height


def beats(a: Reading, b: Reading, level: Rank) -> bool:
    """Whether ``a`` may be played on ``b``."""
    return (a.kind == b.kind or a.kind in BOMB_KINDS) and power(a, level) > power(b, level)


def readings(cards: Sequence[Card], level: Rank) -> tuple[Reading, ...]:
    """Every reading of the cards, bombs last and lowest first within a kind.

    >>> [str(reading) for reading in readings("S8 C8 D9 S9 H7".split(), "7")]
    ['full_house 8', 'full_house 9']
    """
    size = len(cards)
    if size not in KIND_OF_SET:
        return ()
    wild = wild_card(level)
    ranks = [card[1] for card in cards if card != wild]
    distinct = set(ranks)
    found: list[Reading] = []
    if size == 5:
        found += _full_houses(ranks, level)
        if len(distinct) == len(ranks):
            one_suit = len({card[0] for card in cards if card != wild}) == 1
            if len(ranks) < 5 or not one_suit:
                found += _sequences(STRAIGHT, ranks)
            if one_suit:
                found += _sequences(STRAIGHT_FLUSH, ranks)
    elif size == 6 and len(distinct) in (2, 3):
        found += _sequences(TUBE, ranks) + _sequences(PLATE, ranks)
    elif size == 4 and sorted(ranks) == ["B", "B", "R", "R"]:
        found.append(Reading(FOUR_JOKERS, "R", 4))
    if len(distinct) <= 1:
        rank = ranks[0] if ranks else level
        if rank not in JOKER_RANKS or len(ranks) == size:
            found.append(Reading(KIND_OF_SET[size], rank, size))
    return tuple(found)


def _full_houses(ranks: list[Rank], level: Rank) -> Iterable[Reading]:
    distinct = set(ranks)
    if len(distinct) > 2:
        return
    for triple in sorted(distinct.difference(JOKER_RANKS), key=STRENGTH[level].__getitem__):
        pair = [rank for rank in ranks if rank != triple]
        lone_joker = len(pair) == 1 and pair[0] in JOKER_RANKS
        if ranks.count(triple) <= 3 and len(pair) <= 2 and not lone_joker:
            yield Reading(FULL_HOUSE, triple, 5)


def _sequences_by_naturals(kind: str) -> dict[str, list[Reading]]:
    """For the sorted ranks of some natural cards, the sequences that up to two wilds make of them."""
    table: dict[str, list[Reading]] = {}
    for top, run in RUNS[kind].items():
        for wilds in range(3):
            for naturals in set(combinations(sorted(run), len(run) - wilds)):
                table.setdefault("".join(naturals), []).append(Reading(kind, top, len(run)))
    return table


_SEQUENCES = {kind: _sequences_by_naturals(kind) for kind in RUNS}


def _sequences(kind: str, ranks: list[Rank]) -> list[Reading]:
    return _SEQUENCES[kind].get("".join(sorted(ranks)), [])


def wild_meanings(cards: Sequence[Card], reading: Reading, level: Rank) -> tuple[tuple[Card, str], ...]:
    """The cards as they are laid on the table, each with what it stands for.

    A wild stands for a card in a straight flush and for a rank elsewhere. Other cards stand for themselves.

    >>> wild_meanings(["H7", "S9", "C9"], Reading("triple", "9", 3), "7")
    (('S9', 'S9'), ('C9', 'C9'), ('H7', '9'))
    """
    naturals = [card for card in sort_cards(cards, level) if not is_wild(card, level)]
    suit = naturals[0][0] if reading.kind == STRAIGHT_FLUSH else ""
    laid = []
    for rank in _places(reading, naturals, level):
        card = next((card for card in naturals if card[1] == rank), None)
        if card is None:
            laid.append((wild_card(level), suit + rank))
        else:
            naturals.remove(card)
            laid.append((card, card))
    return tuple(laid)


def _places(reading: Reading, naturals: list[Card], level: Rank) -> str:
    """The rank of each place in the combination, from the left."""
    if reading.kind in RUNS:
        return RUNS[reading.kind][reading.rank]
    if reading.kind == FOUR_JOKERS:
        return "RRBB"
    if reading.kind == FULL_HOUSE:
        # Two wilds as the pair are shown as the level, unless the triple has taken that rank.
        candidates = (*(card[1] for card in naturals), level, *LEVELS)
        return reading.rank * 3 + next(rank for rank in candidates if rank != reading.rank) * 2
    return reading.rank * reading.size
