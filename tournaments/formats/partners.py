"""Putting people who came singly into pairs or teams. People are numbers, and every lot comes from a seed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tournaments.formats.lots import Seed, in_drawn_order, lot


class Method(StrEnum):
    LAST_TIME = "last_time"
    LOT = "lot"
    RATING = "rating"
    HAND = "hand"


class Partnered(NamedTuple):
    groups: list[list[int]]
    left_over: list[int]


def by_lot(people: Iterable[int], size: int, seed: Seed, spared: Collection[int] = ()) -> Partnered:
    """The lot also picks who is left over, from the `spared` only when it must."""
    playing, left_over = _who_plays(people, size, seed, spared)
    order = in_drawn_order(playing, seed, "partners")
    return Partnered([order[start : start + size] for start in range(0, len(order), size)], left_over)


def balanced(ratings: Mapping[int, float], size: int, seed: Seed, spared: Collection[int] = ()) -> Partnered:
    """The strongest goes with the weakest, and so on inwards. Who is left over is still a matter of lot."""
    playing, left_over = _who_plays(ratings, size, seed, spared)
    order = sorted(in_drawn_order(playing, seed, "partners"), key=lambda person: -ratings[person])
    count = len(order) // size
    tiers = [order[tier * count : (tier + 1) * count][:: -1 if tier % 2 else 1] for tier in range(size)]
    return Partnered(_shuffled(map(list, zip(*tiers, strict=True)), seed), left_over)


def as_before(
    people: Iterable[int],
    earlier: Iterable[Sequence[int]],
    size: int,
    seed: Seed,
    spared: Collection[int] = (),
) -> Partnered:
    """Keeps each `earlier` group, latest first, of which enough are here and free. The rest go by lot."""
    free, kept = set(people), []
    for group in earlier:
        here = [person for person in group if person in free]
        if len(here) >= size:
            kept.append(here)
            free -= set(here)
    rest = by_lot(free, size, seed, spared)
    return Partnered(_shuffled(kept + rest.groups, seed), rest.left_over)


def _who_plays(
    people: Iterable[int], size: int, seed: Seed, spared: Collection[int]
) -> tuple[list[int], list[int]]:
    order = sorted(in_drawn_order(people, seed, "left over"), key=lambda person: person in spared)
    extra = len(order) % size
    return order[extra:], sorted(order[:extra])


def _shuffled(groups: Iterable[list[int]], seed: Seed) -> list[list[int]]:
    """A first round goes by the entries' order, and should not be the same every week."""
    return sorted(groups, key=lambda group: lot(seed, "order", *group))
