from decimal import Decimal

import pytest

from tournaments.formats.awards import Band, award_bands, club_totals
from tournaments.formats.errors import SchemeError


def awarded(ranks, *bands):
    return [entries for _, entries in award_bands(dict(enumerate(ranks, 1)), bands)]


def test_a_shared_rank_is_never_split_between_awards():
    bands = (Band("一等奖", 1), Band("二等奖", 2), Band("三等奖", 3))
    assert awarded([1, 2, 3, 3, 5, 6, 7], *bands) == [[1], [2, 3, 4], [5, 6]]
    assert awarded([1, 2], *bands) == [[1], [2], []]


def test_percentages_add_up_before_rounding():
    bands = [Band(str(percent), percent=percent) for percent in (10, 20, 30)]
    assert awarded(range(1, 14), *bands) == [[1, 2], [3, 4], [5, 6, 7, 8]]
    assert awarded(range(1, 4), *bands) == [[1], [2], [3]]


@pytest.mark.parametrize("size", [{}, {"places": -1}, {"percent": 101}, {"places": 1, "percent": 10}])
def test_a_band_needs_one_size(size):
    with pytest.raises(SchemeError, match=r"bad_band .*金奖"):
        Band("金奖", **size)


def test_club_totals():
    ranks = {entry: entry for entry in range(1, 10)}
    clubs = {1: "东", 2: "南", 3: "", 4: "西", 5: "西", 6: "南", 9: "北"}

    def totals(**options):
        return [(total.rank, total.club, total.points) for total in club_totals(ranks, clubs, **options)]

    assert totals() == [(1, "南", 10), (2, "东", 9), (3, "西", 9), (4, "北", 0)]
    assert totals(best=1) == [(1, "东", 9), (2, "南", 7), (3, "西", 5), (4, "北", 0)]
    assert totals(points=dict.fromkeys(ranks, Decimal("1.5")))[:2] == [(1, "南", 3), (2, "西", 3)]
