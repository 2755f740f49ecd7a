"""The prize list: award bands and club totals (团体总分)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tournaments.formats.errors import SchemeError
from tournaments.formats.places import shared_ranks
from tournaments.formats.results import EntryId

PLACE_POINTS = (9, 7, 6, 5, 4, 3, 2, 1)


@dataclass(frozen=True, slots=True)
class Band:
    """An award, such as 一等奖, for the next so many `places`, or the next `percent` of the field."""

    name: str
    places: int = 0
    percent: int = 0

    def __post_init__(self) -> None:
        if self.places < 0 or not 0 <= self.percent <= 100 or bool(self.places) == bool(self.percent):
            raise SchemeError("bad_band", setting="bands", value=self.name)


@dataclass(frozen=True, slots=True)
class ClubTotal:
    """`entries` are the ones that count, best first."""

    rank: int
    club: str
    points: Decimal
    entries: tuple[EntryId, ...]


def award_bands(ranks: Mapping[EntryId, int], bands: Sequence[Band]) -> list[tuple[Band, list[EntryId]]]:
    """Each band with its entries, best first. Those who share a rank all get its award.

    Percentages are added up before rounding up, so 10, 20 and 30 reward 60% of the field.
    """
    best_first = sorted(ranks, key=ranks.__getitem__)
    awarded = []
    places = percent = last = 0
    for band in bands:
        places += band.places
        percent += band.percent
        first, last = last + 1, max(last + 1, places - (-percent * len(ranks) // 100))
        awarded.append((band, [entry for entry in best_first if first <= ranks[entry] <= last]))
    return awarded


def _place_points(ranks: Mapping[EntryId, int]) -> dict[EntryId, Decimal]:
    """What each entry's place earns its club. Those who share a rank each get its points."""
    scale = dict(enumerate(PLACE_POINTS, 1))
    return {entry: Decimal(scale.get(rank, 0)) for entry, rank in ranks.items()}


def club_totals(
    ranks: Mapping[EntryId, int],
    clubs: Mapping[EntryId, str],
    *,
    points: Mapping[EntryId, Decimal] | None = None,
    best: int | None = None,
) -> list[ClubTotal]:
    """Clubs by the sum of their entries' `points`, then by their best places.

    The points default to those for places; match points serve as well. With `best`, only so many
    entries of each club count. Entries with no club are left out.
    """
    if points is None:
        points = _place_points(ranks)
    members = defaultdict(list)
    for entry in sorted(ranks, key=ranks.__getitem__):
        if club := clubs.get(entry):
            members[club].append(entry)
    counted = {club: tuple(entries[:best]) for club, entries in members.items()}
    keys = {
        club: (sum((points[entry] for entry in entries), Decimal(0)), tuple(-ranks[e] for e in entries))
        for club, entries in counted.items()
    }
    return [ClubTotal(rank, club, keys[club][0], counted[club]) for club, rank in shared_ranks(keys).items()]
