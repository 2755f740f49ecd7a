"""Finds the combinations in a holding. As the engine's inner loop, it works on tables and bit masks."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.engine.cards import DECK, JOKER_RANKS, LEVELS, RANKS, STRENGTH, SUITS, Card, Cards, Rank, wild_card
from games.engine.combinations import (
    FOUR_JOKERS,
    FULL_HOUSE,
    KIND_OF_SET,
    RUNS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    Reading,
)


class Play(NamedTuple):
    cards: Cards
    reading: Reading


class _Run(NamedTuple):
    reading: Reading
    ranks: str  # each once
    copies: int
    mask: int


# A mask has one row of bits for "at least one of this rank", one for "at least two" and one for three.
_ROW = len(RANKS)
_MASK_OF = {
    rank: [sum(1 << (index + _ROW * row) for row in range(min(count, 3))) for count in range(9)]
    for index, rank in enumerate(RANKS)
}
# A mask of cards has a row for each suit.
_CARD_BIT = {card: 1 << (RANKS.index(card[1]) + _ROW * SUITS.index(card[0])) for card in DECK}
_SUIT_ROWS = [(suit, _ROW * row) for row, suit in enumerate(SUITS)]
_SUIT_MASK = (1 << len(LEVELS)) - 1


def _run(kind: str, places: str) -> _Run:
    ranks = "".join(dict.fromkeys(places))
    copies = len(places) // len(ranks)
    mask = sum(_MASK_OF[rank][copies] for rank in ranks)
    return _Run(Reading(kind, places[-1], len(places)), ranks, copies, mask)


_RUNS = {kind: [_run(kind, places) for places in runs.values()] for kind, runs in RUNS.items()}
_SETS = {size: {rank: Reading(kind, rank, size) for rank in RANKS} for size, kind in KIND_OF_SET.items()}
_FULL_HOUSES = {rank: Reading(FULL_HOUSE, rank, 5) for rank in LEVELS}
_FOUR_JOKERS = Play(("HR", "HR", "SB", "SB"), Reading(FOUR_JOKERS, "R", 4))


class Stock:
    """A holding sorted for finding plays. Each finder uses as few wilds as it can, and lists lowest first.

    Where a finder takes ``above``, it lists only the plays higher than that rank.
    Of several cards of one rank, those that come first in the holding are used first.
    """

    __slots__ = ("_card_mask", "_rank_mask", "bombs", "by_rank", "level", "wilds")

    def __init__(self, holding: Cards, level: Rank) -> None:
        wild = wild_card(level)
        groups: dict[Rank, Cards] = dict.fromkeys(STRENGTH[level], ())
        card_mask = rank_mask = 0
        for card in holding:
            if card != wild:
                groups[card[1]] += (card,)
                card_mask |= _CARD_BIT[card]
        self.by_rank = {rank: cards for rank, cards in groups.items() if cards}
        for rank, cards in self.by_rank.items():
            rank_mask |= _MASK_OF[rank][len(cards)]
        self.level = level
        self.wilds = (wild,) * holding.count(wild)
        self._card_mask = card_mask
        self._rank_mask = rank_mask
        self.bombs = self._bombs()

    def sets(self, size: int, above: Rank | None = None) -> list[Play]:
        """Singles, pairs or triples."""
        wilds, readings, strength = self.wilds, _SETS[size], STRENGTH[self.level]
        floor = strength[above] if above else -1
        fewest = size - len(wilds)
        plays = [
            Play((cards + wilds)[:size], readings[rank])
            for rank, cards in self.by_rank.items()
            if strength[rank] > floor and len(cards) >= (size if rank in JOKER_RANKS else fewest)
        ]
        if fewest <= 0 and self.level not in self.by_rank and strength[self.level] > floor:
            plays.append(Play(wilds[:size], readings[self.level]))
            plays.sort(key=lambda play: strength[play.reading.rank])
        return plays

    def full_houses(self, above: Rank | None = None) -> list[Play]:
        triples = self.sets(3, above)
        if not triples:
            return []
        wild = wild_card(self.level)
        pairs = self._pairs_to_attach()
        plays = []
        for triple, (_, rank, _) in triples:
            for pair in pairs:
                cards = triple + pair
                if (pair[0][1] != rank or pair[0] == wild) and cards.count(wild) <= len(self.wilds):
                    plays.append(Play(cards, _FULL_HOUSES[rank]))
                    break
        return plays

    def _pairs_to_attach(self) -> list[Cards]:
        """The pairs for a full house, cheapest first: whole ones, then split ones, then those with wilds."""
        pairs = sorted((cards for cards in self.by_rank.values() if len(cards) >= 2), key=len)
        if self.wilds:
            lone = (cards for rank, cards in self.by_rank.items() if len(cards) == 1 and rank in LEVELS)
            pairs += [cards + self.wilds for cards in lone]
        if len(self.wilds) == 2:
            pairs.append(self.wilds)
        return [cards[:2] for cards in pairs]

    def sequences(self, kind: str, above: Rank | None = None) -> list[Play]:
        """Straights, tubes or plates."""
        runs = _RUNS[kind]
        if above:
            runs = runs[LEVELS.index(above) - LEVELS.index(runs[0].reading.rank) + 1 :]
        missing, wilds, by_rank = ~self._rank_mask, self.wilds, self.by_rank
        plays = []
        for reading, ranks, copies, mask in runs:
            if (mask & missing).bit_count() > len(wilds):
                continue
            cards: Cards = ()
            for rank in ranks:
                cards += (by_rank.get(rank, ()) + wilds)[:copies]
            if kind == STRAIGHT and not mask & missing:
                cards = self._in_mixed_suits(cards)
            if cards:
                plays.append(Play(cards, reading))
        return plays

    def _in_mixed_suits(self, cards: Cards) -> Cards:
        """Five natural cards of one suit are no straight: swap one, or give up with no cards."""
        suit = cards[0][0]
        if not suit == cards[1][0] == cards[2][0] == cards[3][0] == cards[4][0]:
            return cards
        for index, card in enumerate(cards):
            for other in self.by_rank[card[1]]:
                if other[0] != suit:
                    return (*cards[:index], other, *cards[index + 1 :])
        return (*cards[:4], self.wilds[0]) if self.wilds else ()

    def straight_flushes(self) -> list[Play]:
        """One for each suit and rank."""
        wild = wild_card(self.level)
        plays = []
        for suit, shift in _SUIT_ROWS:
            held = self._card_mask >> shift & _SUIT_MASK
            for run in _flushes_within_reach(held, len(self.wilds)):
                cards: list[Card] = [suit + rank if held & _MASK_OF[rank][1] else wild for rank in run.ranks]
                plays.append(Play(tuple(cards), run.reading))
        if len(plays) > 1:
            plays.sort(key=lambda play: (LEVELS.index(play.reading.rank), play.cards.count(wild)))
        return plays

    def _bombs(self) -> list[Play]:
        wilds = self.wilds
        fewest = 4 - len(wilds)
        plays = [
            Play((cards + wilds)[:size], _SETS[size][rank])
            for rank, cards in self.by_rank.items()
            if len(cards) >= fewest and rank not in JOKER_RANKS
            for size in range(4, len(cards) + len(wilds) + 1)
        ]
        for flush in self.straight_flushes():
            if not plays or plays[-1].reading != flush.reading:
                plays.append(flush)
        if len(self.by_rank.get("B", ())) == len(self.by_rank.get("R", ())) == 2:
            plays.append(_FOUR_JOKERS)
        return plays


@cache
def _flushes_within_reach(held: int, wilds: int) -> tuple[_Run, ...]:
    return tuple(run for run in _RUNS[STRAIGHT_FLUSH] if (run.mask & ~held).bit_count() <= wilds)


# A seat that passes is asked again with the same holding.
stock_of = lru_cache(maxsize=1024)(Stock)
