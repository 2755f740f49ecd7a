"""Splits a holding into few plays, and says how hard they will be to get rid of."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import JOKER_RANKS, STRENGTH, Cards, Rank, wild_card, without
from games.engine.combinations import (
    BOMB_KINDS,
    FOUR_JOKERS,
    FULL_HOUSE,
    KIND_OF_SET,
    PAIR,
    PLATE,
    RUNS,
    SINGLE,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPLE,
    TUBE,
    Reading,
    power,
)
from games.engine.plays import Play, legal_plays, straight_flushes

# A play's burden is about 1 when it needs a lead to be played, and below 0 when it wins one.
# For each kind: the burden of the lowest, and the height from which it falls, by so much a rank.
_BURDENS = {
    SINGLE: (1.0, 8, 0.27),
    PAIR: (1.0, 6, 0.22),
    TRIPLE: (1.0, 4, 0.18),
    FULL_HOUSE: (1.0, 4, 0.18),
    STRAIGHT: (0.9, 4, 0.14),
    TUBE: (0.6, 2, 0.09),
    PLATE: (0.6, 2, 0.09),
}
_BOMB_BURDEN = -1.0
_TILT = 0.02  # of two otherwise equal plays, the lower is the greater burden


class Plan(NamedTuple):
    runs: tuple[Play, ...]  # sequences, straight flushes among them
    loose: Cards  # the other cards
    sets: tuple[Play, ...]  # those, taken rank by rank

    @property
    def plays(self) -> tuple[Play, ...]:
        return self.runs + self.sets


@lru_cache(maxsize=4096)
def burden(reading: Reading, level: Rank) -> float:
    bomb_class, height = power(reading, level)
    if bomb_class:
        return _BOMB_BURDEN - _TILT * min(bomb_class, 20) - _TILT * height / 10
    lowest, knee, slope = _BURDENS[reading.kind]
    return lowest - _TILT * height - slope * max(0, height - knee)


def total_burden(plays: Iterable[Play], level: Rank) -> float:
    return sum(burden(play.reading, level) for play in plays)


@lru_cache(maxsize=1024)
def make_plan(holding: Cards, level: Rank) -> Plan:
    """Takes out the sequence that lightens the holding most, until none does."""
    plan = Plan((), holding, split_by_rank(holding, level))
    while True:
        candidates = straight_flushes(plan.loose, level) + [
            play
            for play in legal_plays(plan.loose, level)
            if play.reading.kind in RUNS and play.reading.kind != STRAIGHT_FLUSH
        ]
        options = [plan, *(_with_run(plan, run, level) for run in candidates)]
        best = min(options, key=lambda option: total_burden(option.plays, level))
        if best is plan:
            return plan
        plan = best


def _with_run(plan: Plan, run: Play, level: Rank) -> Plan:
    loose = without(plan.loose, run.cards)
    return Plan((*plan.runs, run), loose, split_by_rank(loose, level))


def split_by_rank(cards: Cards, level: Rank) -> tuple[Play, ...]:
    """The cards as bombs, full houses, triples, pairs and singles."""
    wild = wild_card(level)
    groups: dict[Rank, Cards] = dict.fromkeys(STRENGTH[level], ())
    for card in cards:
        if card != wild:
            groups[card[1]] += (card,)
    for _ in range(cards.count(wild)):
        groups[_rank_for_wild(groups, level)] += (wild,)
    plays = []
    if len(groups["B"]) == len(groups["R"]) == 2:
        plays.append(Play(groups.pop("R") + groups.pop("B"), Reading(FOUR_JOKERS, "R", 4)))
    low_pairs = [rank for rank, group in groups.items() if len(group) == 2 and STRENGTH[level][rank] < 10]
    triples = [rank for rank, group in groups.items() if len(group) == 3]
    for triple, pair in zip(triples, low_pairs, strict=False):
        plays.append(Play(groups.pop(triple) + groups.pop(pair), Reading(FULL_HOUSE, triple, 5)))
    plays += [
        Play(group, Reading(KIND_OF_SET[len(group)], rank, len(group)))
        for rank, group in groups.items()
        if group
    ]
    return tuple(plays)


def _rank_for_wild(groups: dict[Rank, Cards], level: Rank) -> Rank:
    """A wild does most as the fourth card of a bomb, then as the third of a triple."""
    for size in (3, 2):
        for rank, group in groups.items():
            if len(group) == size and rank not in JOKER_RANKS:
                return rank
    return level


def is_bomb(play: Play) -> bool:
    return play.reading.kind in BOMB_KINDS
