"""Splits a holding into the plays that are easiest to get rid of.

A search does this thousands of times, so a play is only two numbers here: its kind and its height.
"""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from games.engine import combinations
from games.engine.cards import DECK, LEVELS, STRENGTH, Card, Cards, Rank, wild_card, without
from games.engine.combinations import RUNS, Reading, power
from games.engine.plays import Play, straight_flushes

SINGLE, PAIR, TRIPLE, STRAIGHT, TUBE, PLATE, BOMB, FULL_HOUSE = range(8)
SIZES = (1, 2, 3, 5, 6, 6, 0, 5)
LEVEL_HEIGHT = 12
_KINDS = {
    combinations.SINGLE: SINGLE,
    combinations.PAIR: PAIR,
    combinations.TRIPLE: TRIPLE,
    combinations.STRAIGHT: STRAIGHT,
    combinations.TUBE: TUBE,
    combinations.PLATE: PLATE,
    combinations.FULL_HOUSE: FULL_HOUSE,
}

Shape: TypeAlias = tuple[int, int]  # a kind and a height
# The heights held of each kind up to BOMB, lowest first. A full house is put together when it is played.
Hand: TypeAlias = list[list[int]]

# A bomb's height is sixteen for each step of its class, and then its rank.
_CLASS = 16
_BOMB_OF_FOUR, _FLUSH_CLASS, _JOKERS_CLASS = 8 * _CLASS, 11, 99
_FOUR_JOKERS = _JOKERS_CLASS * _CLASS + 14

# What it costs to hold a play, by kind and height: 1 if it needs a lead, below 0 if it wins one.
BURDENS = (
    (1.0, 0.96, 0.92, 0.88, 0.84, 0.8, 0.75, 0.7, 0.65, 0.6, 0.52, 0.3, -0.13, -0.5, -0.9),
    (0.95, 0.93, 0.91, 0.89, 0.86, 0.82, 0.78, 0.74, 0.68, 0.58, 0.42, 0.12, -0.48, -1.1, -1.7),
    (0.7, 0.69, 0.68, 0.66, 0.64, 0.62, 0.59, 0.55, 0.5, 0.4, 0.25, -0.05, -0.5),
    (0.75, 0.75, 0.75, 0.75, 0.72, 0.69, 0.66, 0.63, 0.6, 0.55, 0.5, 0.43, 0.33),
    (0.66, 0.65, 0.64, 0.63, 0.62, 0.6, 0.58, 0.56, 0.54, 0.52, 0.5, 0.46, 0.42),
    (0.62, 0.61, 0.6, 0.59, 0.58, 0.57, 0.56, 0.54, 0.52, 0.5, 0.48, 0.45, 0.42),
    tuple(-1.3 - 0.07 * min(height - _BOMB_OF_FOUR, 80) ** 0.5 for height in range(_FOUR_JOKERS + 1)),
)


class Split(NamedTuple):
    burden: float
    hand: Hand  # shared through a cache: copy it before playing from it


def shape_of(reading: Reading, level: Rank) -> Shape:
    bomb_class, height = power(reading, level)
    return (BOMB, bomb_class * _CLASS + height) if bomb_class else (_KINDS[reading.kind], height)


def bomb_size(height: int) -> int:
    bomb_class = height // _CLASS
    return 4 if bomb_class == _JOKERS_CLASS else bomb_class // 2


def count_plays(hand: Hand) -> int:
    return sum(map(len, hand)) - min(len(hand[TRIPLE]), len(hand[PAIR]))


def burden_of(hand: Hand) -> float:
    total = 0.0
    for burdens, heights in zip(BURDENS, hand, strict=False):
        for height in heights:
            total += burdens[height]
    for height in hand[PAIR][: len(hand[TRIPLE])]:
        if BURDENS[PAIR][height] > 0:
            total -= BURDENS[PAIR][height]  # it leaves with a triple
    return total


@lru_cache(maxsize=2048)
def split(holding: Cards, level: Rank, slack: float = 0.0) -> Split:
    """`slack` is how much heavier one sequence may leave the holding, in case a second makes up for it."""
    packed = sum(map(_packing(level).__getitem__, holding))
    wilds = holding.count(wild_card(level))
    best = _sets(packed, wilds)
    if len(holding) < 5:
        return best
    best = _with_runs(packed, wilds, best, _runs(level), slack)

    def burden_without(flush: Play) -> float:
        left = packed - sum(map(_packing(level).__getitem__, flush.cards))
        return _sets(left, wilds - flush.cards.count(wild_card(level))).burden

    for flush in sorted(straight_flushes(holding, level), key=burden_without)[: 2 if slack else 1]:
        rest = split(without(holding, flush.cards), level, slack)
        shape = shape_of(flush.reading, level)
        if rest.burden + BURDENS[BOMB][shape[1]] < best.burden:
            best = _adding(rest, shape)
    return best


def _adding(rest: Split, shape: Shape) -> Split:
    kind, height = shape
    hand = rest.hand.copy()
    hand[kind] = sorted([*hand[kind], height])
    return Split(rest.burden + BURDENS[kind][height], hand)


@cache
def _packing(level: Rank) -> dict[Card, int]:
    """The natural cards of a holding add up to one number, with a byte for the count of each rank."""
    return {card: 0 if card == wild_card(level) else 1 << 8 * STRENGTH[level][card[1]] for card in DECK}


class _Run(NamedTuple):
    needs: int  # in each rank's byte, one bit for each card of it
    packed: int
    shape: Shape


@cache
def _runs(level: Rank) -> list[_Run]:
    runs = []
    for kind in (combinations.STRAIGHT, combinations.TUBE, combinations.PLATE):
        for top, ranks in RUNS[kind].items():
            places = sum(1 << 8 * STRENGTH[level][rank] for rank in set(ranks))
            copies = ranks.count(top)
            runs.append(_Run(places * (2**copies - 1), places * copies, (_KINDS[kind], LEVELS.index(top))))
    return runs


_AS_BITS = bytes(2 ** min(count, 3) - 1 for count in range(256))


def _with_runs(packed: int, wilds: int, plain: Split, runs: list[_Run], slack: float) -> Split:
    """The best split that uses any of the runs, each with at most one wild. `plain` uses none."""
    lacking = ~int.from_bytes(packed.to_bytes(15, "little").translate(_AS_BITS), "little")
    most_gaps = min(wilds, 1)
    possible = [run for run in runs if (run[0] & lacking).bit_count() <= most_gaps]
    best = plain
    for index, (needs, cards, shape) in enumerate(possible):
        left, wilds_left = packed - cards, wilds
        if gap := needs & lacking:
            left, wilds_left = left + (1 << (gap.bit_length() - 1 & ~7)), wilds - 1
        rest, burden = _sets(left, wilds_left), BURDENS[shape[0]][shape[1]]
        if rest.burden + burden < plain.burden + slack:
            rest = _with_runs(left, wilds_left, rest, possible[index:], slack)
            if rest.burden + burden < best.burden:
                best = _adding(rest, shape)
    return best


@lru_cache(maxsize=16384)
def _sets(packed: int, wilds: int) -> Split:
    hand: Hand = [[], [], [], [], [], [], []]
    for height, count in enumerate(packed.to_bytes(15, "little")):
        if count > 3:
            hand[BOMB].append(2 * count * _CLASS + height)
        elif count:
            hand[count - 1].append(height)
    if hand[PAIR][-2:] == [13, 14]:
        del hand[PAIR][-2:]
        hand[BOMB].append(_FOUR_JOKERS)
    for left in range(wilds, 0, -1):
        _place_wild(hand, left)
    hand[BOMB].sort()
    return Split(burden_of(hand), hand)


def _place_wild(hand: Hand, wilds_left: int) -> None:
    """A wild makes a bomb if it can, and otherwise joins a low card or stands as a level card."""
    singles, pairs, triples = hand[:3]
    if triples:
        hand[BOMB].append(_BOMB_OF_FOUR + triples.pop(0))
    elif pairs and pairs[0] <= LEVEL_HEIGHT and (wilds_left == 2 or len(pairs) > 1):
        triples.append(pairs.pop(0 if wilds_left == 2 or pairs[1] > LEVEL_HEIGHT else 1))
    elif LEVEL_HEIGHT in singles:
        singles.remove(LEVEL_HEIGHT)
        pairs[:] = sorted([*pairs, LEVEL_HEIGHT])
    elif LEVEL_HEIGHT in pairs:
        pairs.remove(LEVEL_HEIGHT)
        triples.append(LEVEL_HEIGHT)
    elif not singles and not pairs and hand[BOMB] and hand[BOMB][0] < _FLUSH_CLASS * _CLASS:
        hand[BOMB][0] += 2 * _CLASS
    else:
        singles[:] = sorted([*singles, LEVEL_HEIGHT])
