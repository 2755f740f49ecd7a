"""Finds the combinations in a holding. As the engine's inner loop, it works on tables and bit masks."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from games.engine._groups import ROW, Group, Play, field_of_group, groups_of
from games.engine.cards import LEVELS, STRENGTH, SUITS, Cards, Rank, wild_card
from games.engine.combinations import (
    FOUR_JOKERS,
    FULL_HOUSE,
    PLATE,
    RUNS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TUBE,
    Reading,
)

_FULL_HOUSES = {rank: Reading(FULL_HOUSE, rank, 5) for rank in LEVELS}
_FOUR_JOKERS = Play(("HR", "HR", "SB", "SB"), Reading(FOUR_JOKERS, "R", 4))
_play = partial(tuple.__new__, Play)  # twice as fast as calling Play
_SET_OF_SIZE = {1: field_of_group("single"), 2: field_of_group("pair"), 3: field_of_group("triple")}
_SETS, _BOMBS, _PAIR_COST = field_of_group("sets"), field_of_group("bombs"), field_of_group("pair_cost")
_COUNT_MASK, _SUIT_MASK = field_of_group("count_mask"), field_of_group("suit_mask")


class PlayFinder:
    """A holding sorted for finding plays. Each finder uses as few wilds as it can, and lists lowest first.

    Where a finder takes ``above``, it lists only the plays higher than that rank.
    """

    __slots__ = ("_count_mask", "_groups", "_level", "_size", "_wilds", "bombs")

    def __init__(self, holding: Cards, level: Rank) -> None:
        groups, self._wilds = groups_of(holding, level)
        self._groups, self._level, self._size = groups, level, len(holding)
        self._count_mask = 0  # worked out when first needed
        self.bombs: list[Play] = [*sum(map(_BOMBS, groups), ())]
        if len(holding) >= 5:
            for flush in self.straight_flushes():
                if not self.bombs or self.bombs[-1].reading != flush.reading:
                    self.bombs.append(flush)
        if groups[-1].pair and groups[-2].pair:
            self.bombs.append(_FOUR_JOKERS)

    def sets(self, size: int, above: Rank | None = None) -> list[Play]:
        """Singles, pairs or triples."""
        groups = self._groups[STRENGTH[self._level][above] + 1 :] if above else self._groups
        return [*filter(None, map(_SET_OF_SIZE[size], groups))]

    def leads(self) -> list[Play]:
        plays: list[Play] = [*sum(map(_SETS, self._groups), ())]
        if self._size >= 5:
            plays += self.full_houses()
            for kind in (STRAIGHT, TUBE, PLATE):
                plays += self.sequences(kind)
        return plays + self.bombs

    def full_houses(self, above: Rank | None = None) -> list[Play]:
        triples = self.sets(3, above)
        if not triples:
            return []
        wild, wild_count = wild_card(self._level), len(self._wilds)
        pairs = self._pairs_to_attach()
        plays = []
        for triple, (_, rank, _) in triples:
            for pair in pairs:
                cards = triple + pair
                if (pair[0][1] != rank or pair[0] == wild) and cards.count(wild) <= wild_count:
                    plays.append(_play((cards, _FULL_HOUSES[rank])))
                    break
        return plays

    def _pairs_to_attach(self) -> list[Cards]:
        """The pairs for a full house, cheapest first: whole ones, then split ones, then those with wilds."""
        paired = sorted(filter(_SET_OF_SIZE[2], self._groups), key=_PAIR_COST)
        pairs = [group.pair.cards for group in paired if group.pair]
        return [*pairs, self._wilds] if len(self._wilds) == 2 else pairs

    def sequences(self, kind: str, above: Rank | None = None) -> list[Play]:
        """Straights, tubes or plates."""
        wilds = self._wilds
        mask = self._count_mask = self._count_mask or sum(map(_COUNT_MASK, self._groups))
        starts = _starts(mask, kind, len(wilds))
        if not starts:
            return []
        plays = []
        for start, reading, copies, pick in _runs(kind, self._level, above):
            if starts & start:
                groups = pick(self._groups)
                cards: Cards = ()
                for group in groups:
                    cards += group.in_sequence[copies]
                if (
                    kind == STRAIGHT
                    and cards[0][0] == cards[1][0] == cards[2][0] == cards[3][0] == cards[4][0]
                ):
                    cards = _in_mixed_suits(cards, groups, wilds)
                if cards:
                    plays.append(_play((cards, reading)))
        return plays

    def straight_flushes(self) -> list[Play]:
        """One for each suit and rank; within a rank, those with fewer wilds come first."""
        by_suit = sum(map(_SUIT_MASK, self._groups))
        starts = _starts(by_suit, STRAIGHT_FLUSH, len(self._wilds))
        if not starts:
            return []
        found = []
        while starts:
            bit = starts.bit_length() - 1
            starts ^= 1 << bit
            held = by_suit >> bit & 0b11111
            found.append((bit % ROW, -held.bit_count(), _flush(bit, held, self._level)))
        return [play for _, _, play in sorted(found)]


# A seat that passes is asked again with the same holding.
finder_for = lru_cache(maxsize=16)(PlayFinder)


class _Shape(NamedTuple):
    needs: list[int]  # the bit of each card of a sequence, counted from the bit where it starts
    starts: int  # the bits where one can start


def _shape(kind: str) -> _Shape:
    top, places = next(iter(RUNS[kind].items()))
    copies = places.count(top)
    needs = [step + ROW * row for row in reversed(range(copies)) for step in range(len(places) // copies)]
    rows = len(SUITS) if kind == STRAIGHT_FLUSH else 1
    return _Shape(
        needs, sum(1 << (start + ROW * row) for start in range(len(RUNS[kind])) for row in range(rows))
    )


_SHAPES = {kind: _shape(kind) for kind in RUNS}


def _starts(mask: int, kind: str, wild_count: int) -> int:
    """The bits at which a sequence starts that the wilds can complete. Every start is tried at once."""
    needs, whole = _SHAPES[kind]
    if not wild_count:
        for need in needs:
            whole &= mask >> need
            if not whole:
                break
        return whole
    one_gap = two_gaps = whole  # at most so many gaps in the cards looked at so far
    for need in needs:
        held = mask >> need
        two_gaps = two_gaps & held | one_gap
        one_gap = one_gap & held | whole
        whole &= held
    return one_gap if wild_count == 1 else two_gaps


class _Run(NamedTuple):
    start: int
    reading: Reading
    copies: int
    pick: Callable[[Sequence[Group]], tuple[Group, ...]]  # its ranks, out of all of them


@cache
def _runs(kind: str, level: Rank, above: Rank | None) -> list[_Run]:
    runs = []
    for start, (top, places) in enumerate(RUNS[kind].items()):
        if above is None or LEVELS.index(top) > LEVELS.index(above):
            copies = places.count(top)
            pick = itemgetter(*(STRENGTH[level][rank] for rank in places[::copies]))
            runs.append(_Run(1 << start, Reading(kind, top, len(places)), copies, pick))
    return runs


def _in_mixed_suits(cards: Cards, groups: Sequence[Group], wilds: Cards) -> Cards:
    """Five natural cards of one suit are no straight: swap one, or give up with no cards."""
    if wilds and wilds[0] in cards:
        return cards
    for index, group in enumerate(groups):
        if group.naturals[-1] != cards[index]:
            return (*cards[:index], group.naturals[-1], *cards[index + 1 :])
    return (*cards[:4], wilds[0]) if wilds else ()


@cache
def _flush(bit: int, held: int, level: Rank) -> Play:
    """The straight flush that starts at a bit, with wilds wherever ``held`` has a 0."""
    row, start = divmod(bit, ROW)
    top, ranks = list(RUNS[STRAIGHT_FLUSH].items())[start]
    cards = (SUITS[row] + rank if held >> step & 1 else wild_card(level) for step, rank in enumerate(ranks))
    return Play(tuple(cards), Reading(STRAIGHT_FLUSH, top, 5))
