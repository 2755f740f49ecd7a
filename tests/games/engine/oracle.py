"""The rules of combinations written again, the slow and obvious way. It shares no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

NATURAL = "23456789TJQKA"


def readings(cards, level):
    """Every (kind, rank, size), found by trying each rank for each wild."""
    naturals = [card for card in cards if card != "H" + level]
    ranks = "".join(sorted(card[1] for card in naturals))
    return _readings(ranks, len({card[0] for card in naturals}) == 1, len(cards) - len(naturals), level)


@cache
def _readings(ranks, one_suit, wilds, level):
    choices = combinations_with_replacement(NATURAL, wilds) if ranks else [level * wilds]
    found = set()
    for choice in choices:
        found |= _without_wilds(ranks + "".join(choice), one_suit)
        if wilds:  # a wild can always take another suit
            found |= _without_wilds(ranks + "".join(choice), False)
    return {(kind, rank, len(ranks) + wilds) for kind, rank in found}


def _without_wilds(ranks, one_suit):
    counts = Counter(ranks)
    shape = sorted(counts.values())
    if counts == {"B": 2, "R": 2}:
        return {("four_jokers", "R")}
    if len(counts) == 1:
        return {({1: "single", 2: "pair", 3: "triple"}.get(len(ranks), "bomb"), ranks[0])}
    if shape == [2, 3]:
        return {("full_house", counts.most_common(1)[0][0])}
    kinds = {
        (1, 1, 1, 1, 1): "straight_flush" if one_suit else "straight",
        (2, 2, 2): "tube",
        (3, 3): "plate",
    }
    for line in ("A" + NATURAL[:-1], NATURAL):
        if tuple(shape) in kinds and all(rank in line for rank in counts):
            places = [line.index(rank) for rank in counts]
            if max(places) - min(places) == len(places) - 1:
                return {(kinds[tuple(shape)], line[max(places)])}
    return set()


BOMBS = [
    ("bomb", 4),
    ("bomb", 5),
    ("straight_flush", 5),
    *(("bomb", size) for size in range(6, 11)),
    ("four_jokers", 4),
]


def beats(a, b, level):
    (kind, rank, size), (other_kind, other_rank, other_size) = a, b
    if (kind, size) == (other_kind, other_size):
        in_sequence = kind in ("straight", "tube", "plate", "straight_flush")
        order = NATURAL if in_sequence else NATURAL.replace(level, "") + level + "BR"
        return order.index(rank) > order.index(other_rank)
    if (kind, size) not in BOMBS:
        return False
    return (other_kind, other_size) not in BOMBS or BOMBS.index((kind, size)) > BOMBS.index(
        (other_kind, other_size)
    )


def fewest_wilds(holding, level):
    """For each reading of any subset of the holding, the fewest wilds that make it."""
    fewest = {}
    for size in range(1, len(holding) + 1):
        for cards in set(combinations(sorted(holding), size)):
            for reading in readings(cards, level):
                fewest[reading] = min(fewest.get(reading, 2), cards.count("H" + level))
    return fewest
