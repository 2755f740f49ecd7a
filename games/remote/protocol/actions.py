"""Moves as the protocol writes them: `[type, rank, cards]`."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, groupby, islice, product, zip_longest
from typing import TypeAlias

from games.engine import combinations as kinds
from games.engine.cards import RANKS, SUITS, Cards, Rank, sort_cards, wild_card
from games.engine.combinations import RUNS, Reading, readings, wild_meanings
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.events import CardsPlayed
from games.engine.plays import legal_plays
from games.engine.state import Action as Played
from games.engine.views import SeatView

Action: TypeAlias = tuple[str, str, Cards | str]

PASS: Action = ("PASS", "PASS", "PASS")
MAX_PLAYS = 5000

_TYPES = {
    kinds.SINGLE: "Single",
    kinds.PAIR: "Pair",
    kinds.TRIPLE: "Trips",
    kinds.FULL_HOUSE: "ThreeWithTwo",
    kinds.STRAIGHT: "Straight",
    kinds.TUBE: "ThreePair",
    kinds.PLATE: "TwoTrips",
    kinds.BOMB: "Bomb",
    kinds.STRAIGHT_FLUSH: "StraightFlush",
    kinds.FOUR_JOKERS: "Bomb",
}


def action_of(played: Played, level: Rank) -> Action:
    if not isinstance(played, CardsPlayed):
        return PASS
    laid = wild_meanings(played.cards, played.reading, level)
    return _action(played.reading, tuple(card for card, _ in laid))


def choices(view: SeatView) -> list[tuple[Action, Move]]:
    """What an awaited seat may do. Beyond MAX_PLAYS, only choices of suit are left out."""
    seat = view.seat
    assert seat is not None
    if view.phase != "play":
        word, give = ("tribute", PayTribute) if view.phase == "tribute" else ("back", ReturnCard)
        return [((word, word, (card,)), give(seat, card)) for card in dict.fromkeys(view.tribute_choices)]
    passing: list[tuple[Action, Move]] = [(PASS, Pass(seat))] if view.to_beat else []
    return passing + [
        (_action(reading, cards), PlayCards(seat, cards, str(reading)))
        for reading, cards in _plays(view.holding, view.level, view.to_beat)
    ]


def _action(reading: Reading, cards: Cards) -> Action:
    if reading.kind in RUNS:
        return _TYPES[reading.kind], RUNS[reading.kind][reading.rank][0], cards
    return _TYPES[reading.kind], "JOKER" if reading.kind == kinds.FOUR_JOKERS else reading.rank, cards


def _plays(holding: Cards, level: Rank, to_beat: Reading | None) -> list[tuple[Reading, Cards]]:
    legal = dict.fromkeys(play.reading for play in legal_plays(holding, level, to_beat))
    wild = wild_card(level)
    naturals = [card for card in sort_cards(holding, level) if card != wild]
    shapes = [
        (reading, shape)
        for reading in legal
        for shape in _shapes(reading, naturals, holding.count(wild), wild)
    ]
    # Every shape gives one play before any gives a second.
    rounds = zip_longest(*(_suited(reading, shape, level) for reading, shape in shapes))
    found = ((place, cards) for row in rounds for place, cards in enumerate(row) if cards)
    plays = {
        (shapes[place][0], tuple(sorted(cards))): cards for place, cards in sorted(islice(found, MAX_PLAYS))
    }
    return [(reading, cards) for (reading, _), cards in plays.items()]


# For each rank of a combination, from the left, the ways to fill its places with a given number of wilds.
_Shape: TypeAlias = tuple[list[Cards], ...]


def _shapes(reading: Reading, naturals: list[str], wilds: int, wild: str) -> Iterator[_Shape]:
    for suit in SUITS if reading.kind == kinds.STRAIGHT_FLUSH else ("",):
        usable = [card for card in naturals if card.startswith(suit)]
        for places in _layouts(reading):
            shapes: list[tuple[_Shape, int]] = [((), wilds)]
            for rank, group in groupby(places):
                cards, size = [card for card in usable if card[1] == rank], len(list(group))
                shapes = [
                    ((*shape, _fillings(cards, size - used, (wild,) * used)), left - used)
                    for shape, left in shapes
                    for used in range(max(0, size - len(cards)), min(size, left) + 1)
                ]
            yield from (shape for shape, _ in shapes)


def _layouts(reading: Reading) -> Iterable[str]:
    """The rank of each place. A full house has a layout for each pair."""
    if reading.kind in RUNS:
        return [RUNS[reading.kind][reading.rank]]
    if reading.kind == kinds.FULL_HOUSE:
        return [reading.rank * 3 + pair * 2 for pair in RANKS if pair != reading.rank]
    return ["RRBB" if reading.kind == kinds.FOUR_JOKERS else reading.rank * reading.size]


def _fillings(cards: list[str], count: int, wilds: Cards) -> list[Cards]:
    return [chosen + wilds for chosen in dict.fromkeys(combinations(cards, count))]


def _suited(reading: Reading, shape: _Shape, level: Rank) -> Iterator[Cards]:
    """Filtered by the engine: no wild is a joker, and five of one suit are no plain straight."""
    candidates = (tuple(chain.from_iterable(parts)) for parts in product(*shape))
    return (cards for cards in candidates if reading in readings(cards, level))
