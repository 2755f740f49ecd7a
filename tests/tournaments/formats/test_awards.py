import pytest

from tournaments.formats.awards import Band, award_bands
from tournaments.formats.errors import SchemeError


def awarded(ranks, *bands):
    return [each.winners for each in award_bands(dict(enumerate(ranks, 1)), bands)]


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
