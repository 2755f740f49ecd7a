"""Prizes: named bands of places, and who competes for each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from tournaments.formats.errors import SchemeError
from tournaments.formats.plan import Deal, Plan

_T = TypeVar("_T")


class Among(StrEnum):
    """Who competes for a prize: everyone, the entries of each group, division or category, or the clubs."""

    ALL = "all"
    GROUP = "group"
    DIVISION = "division"
    CATEGORY = "category"
    CLUBS = "clubs"


@dataclass(frozen=True, slots=True)
class Band:
    """A prize, such as 一等奖, for the next so many `places`, or the next `percent` of the field.

    It follows the earlier bands of the same `contest`. `only` names one division or category,
    and `stage` goes by that stage's order and not the final one.
    """

    name: str
    places: int = 0
    percent: int = 0
    among: Among = Among.ALL
    only: str = ""
    stage: int = 0

    def __post_init__(self) -> None:
        if self.places < 0 or not 0 <= self.percent <= 100 or bool(self.places) == bool(self.percent):
            raise SchemeError("bad_band", setting="bands", value=self.name)
        if self.among not in list(Among):
            raise SchemeError("bad_setting", setting="among", value=self.among)
        object.__setattr__(self, "among", Among(self.among))
        if not isinstance(self.only, str) or (
            self.only and self.among not in (Among.DIVISION, Among.CATEGORY)
        ):
            raise SchemeError("bad_setting", setting="only", value=self.only)
        if not isinstance(self.stage, int) or self.stage < 0 or (self.stage and self.among == Among.CLUBS):
            raise SchemeError("bad_setting", setting="stage", value=self.stage)

    @property
    def contest(self) -> tuple[Among, str, int]:
        return self.among, self.only, self.stage

    @property
    def is_overall(self) -> bool:
        return self.contest == (Among.ALL, "", 0)


@dataclass(frozen=True, slots=True)
class Awarded(Generic[_T]):
    """A band, the places that it covers, and its winners, best first.

    `over_the_edge` are those of them who share a place with more than the band has room for.
    """

    band: Band
    first: int
    last: int
    winners: list[_T]
    over_the_edge: list[_T]


def by_contest(bands: Sequence[Band]) -> list[list[Band]]:
    contests: dict[tuple[Among, str, int], list[Band]] = {}
    for band in bands:
        contests.setdefault(band.contest, []).append(band)
    return list(contests.values())


def band_places(bands: Sequence[Band], field: int) -> list[tuple[int, int]]:
    """Each band's first and last place.

    Percentages are added up before rounding up, so 10, 20 and 30 reward 60% of the field.
    """
    spans = []
    places = percent = last = 0
    for band in bands:
        places += band.places
        percent += band.percent
        first, last = last + 1, max(last + 1, places - (-percent * field // 100))
        spans.append((first, last))
    return spans


def award_bands(ranks: Mapping[_T, int], bands: Sequence[Band], field: int = 0) -> list[Awarded[_T]]:
    """Those who share a rank all get its prize. The `field` may be larger than those who can win."""
    best_first = sorted(ranks, key=ranks.__getitem__)
    sharing = Counter(ranks.values())
    awarded = []
    for band, (first, last) in zip(bands, band_places(bands, field or len(ranks)), strict=True):
        winners = [each for each in best_first if first <= ranks[each] <= last]
        over = [each for each in winners if ranks[each] + sharing[ranks[each]] - 1 > last]
        awarded.append(Awarded(band, first, last, winners, over))
    return awarded


def are_divisions_apart(plan: Plan) -> bool:
    """Whether there are divisions, and no stage brings them together. Each then has its own first place."""
    # A stage that deals its groups by division holds several: any two names stand for those.
    held: dict[int, set[str | None]] = {}
    for stage in plan:
        sources = {division for take in stage.takes for division in held[take.stage]}
        if stage.deal == Deal.DIVISION:
            held[stage.number] = {"", None}
        elif stage.division or stage.is_opening:
            held[stage.number] = {stage.division}
        elif len(sources) > 1:
            return False
        else:
            held[stage.number] = sources
    return len(set().union(*held.values())) > 1


def last_group_stages(plan: Plan) -> list[int]:
    """The stages with groups whose entries go on to no other such stage."""
    earlier: dict[int, set[int]] = {}
    for stage in plan:
        earlier[stage.number] = {n for take in stage.takes for n in (take.stage, *earlier[take.stage])}
    grouped = [stage.number for stage in plan if stage.has_groups]
    return [number for number in grouped if not any(number in earlier[other] for other in grouped)]
