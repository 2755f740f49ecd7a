"""The table of a series: one ranking over several events, which are its *legs*.

Points are whole hundredths, so that sums are exact and a long season adds up quickly.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

Key = str
"""Stands for whoever is ranked: a player, a pair, a club or a team."""


class Finish(NamedTuple):
    """How one entry did in one leg. Each of `keys` is credited in full, as both players of a pair are."""

    keys: tuple[Key, ...]
    place: int
    own_points: int = 0
    division: str = ""


class Leg(NamedTuple):
    """Where entries add up for a club, only its `entries_counted` best do."""

    finishes: Sequence[Finish]
    entries_counted: int | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    """Without `place_points` the legs' own points count. Every place beyond them earns `other_points`."""

    place_points: tuple[int, ...] | None = None
    other_points: int = 0
    adds_entries: bool = False
    best: int | None = None
    is_average: bool = False
    least_attendance: int = 0
    qualify_top: int = 0
    qualify_each: int = 0
    pass_down: bool = False

    def points_for(self, finish: Finish) -> int:
        if self.place_points is None:
            return finish.own_points
        is_listed = finish.place <= len(self.place_points)
        return self.place_points[finish.place - 1] if is_listed else self.other_points


class Outing(NamedTuple):
    """One leg of one competitor. `leg` is an index. One that is not among the best N is not `is_counted`."""

    leg: int
    place: int
    points: int
    is_counted: bool = True


class Line(NamedTuple):
    """`points` include the `adjustment`. `rank` is None below the least attendance.

    Of those who have qualified, `qualified_in` has the index of the leg, or None for the table.
    """

    key: Key
    rank: int | None
    points: int
    adjustment: int
    has_qualified: bool
    qualified_in: int | None
    outings: Sequence[Outing]


def hundredths(points: Decimal | int | str) -> int:
    return int((Decimal(points) * 100).to_integral_value(ROUND_HALF_UP))


def as_points(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)


def series_table(rule: Rule, legs: Sequence[Leg], adjustments: Mapping[Key, int]) -> list[Line]:
    """Best first. Equal points share a rank, and all who share the last qualifying place qualify."""
    finishes = [_by_competitor(rule, leg) for leg in legs]
    outings: dict[Key, list[Outing]] = {key: [] for key in adjustments}
    for index, leg in enumerate(finishes):
        for finish in leg:
            for key in finish.keys:
                outings.setdefault(key, []).append(Outing(index, finish.place, finish.own_points))
    outings = {key: _with_best_counted(rule, each) for key, each in outings.items()}
    points = {key: _total(rule, each) + adjustments.get(key, 0) for key, each in outings.items()}
    order = sorted(outings, key=lambda key: (-points[key], len(outings[key]), key))
    eligible = [key for key in order if len(outings[key]) >= rule.least_attendance]
    ranks = dict(zip(eligible, _places([points[key] for key in eligible]), strict=True))
    qualified = _qualifiers(rule, finishes, ranks)
    return [
        Line(
            key,
            ranks.get(key),
            points[key],
            adjustments.get(key, 0),
            key in qualified,
            qualified.get(key),
            outings[key],
        )
        for key in eligible + [key for key in order if key not in ranks]
    ]


def _by_competitor(rule: Rule, leg: Leg) -> list[Finish]:
    """Best first, with each competitor once, and with the series' points in place of the leg's own."""
    earned = [
        Finish(each.keys, each.place, rule.points_for(each), each.division)
        for each in sorted(leg.finishes, key=attrgetter("place"))
    ]
    if rule.adds_entries:
        return _added_up(earned, leg.entries_counted)
    seen: set[Key] = set()
    once = []
    for finish in earned:
        # Somebody who withdrew may have entered again with another partner. The better place stands.
        if keys := tuple(key for key in dict.fromkeys(finish.keys) if key not in seen):
            once.append(finish._replace(keys=keys))
            seen.update(keys)
    return once


def _added_up(earned: Iterable[Finish], entries_counted: int | None) -> list[Finish]:
    amounts = defaultdict(list)
    for finish in earned:
        for key in finish.keys:
            amounts[key].append(finish.own_points)
    sums = {key: sum(sorted(each, reverse=True)[:entries_counted]) for key, each in amounts.items()}
    order = sorted(sums, key=lambda key: -sums[key])
    places = _places([sums[key] for key in order])
    return [Finish((key,), place, sums[key]) for key, place in zip(order, places, strict=True)]


def _with_best_counted(rule: Rule, outings: list[Outing]) -> list[Outing]:
    if rule.best is None or len(outings) <= rule.best:
        return outings
    best = {each.leg for each in sorted(outings, key=lambda each: -each.points)[: rule.best]}
    return [each._replace(is_counted=each.leg in best) for each in outings]


def _total(rule: Rule, outings: Sequence[Outing]) -> int:
    counted = [each.points for each in outings if each.is_counted]
    if rule.is_average and counted:
        return int((Decimal(sum(counted)) / len(counted)).to_integral_value(ROUND_HALF_UP))
    return sum(counted)


def _places(falling: Sequence[int]) -> list[int]:
    first: dict[int, int] = {}
    return [first.setdefault(points, place) for place, points in enumerate(falling, 1)]


def _qualifiers(rule: Rule, legs: Sequence[list[Finish]], ranks: Mapping[Key, int]) -> dict[Key, int | None]:
    """The legs in their order, and then the table."""
    qualified: dict[Key, int | None] = {}

    def admit(finishes: Iterable[Finish], count: int, leg: int | None) -> None:
        for _place, level in groupby(finishes, attrgetter("place")):
            if count <= 0:
                return
            for finish in level:
                new = [key for key in finish.keys if key in ranks and key not in qualified]
                qualified.update(dict.fromkeys(new, leg))
                count -= bool(new) or not rule.pass_down

    for index, finishes in enumerate(legs if rule.qualify_each else ()):
        for division in dict.fromkeys(each.division for each in finishes):
            admit((each for each in finishes if each.division == division), rule.qualify_each, index)
    admit((Finish((key,), rank) for key, rank in ranks.items()), rule.qualify_top, None)
    return qualified
