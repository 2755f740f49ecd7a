from itertools import product

import pytest

from core.errors import Refused
from games.wording import level_text
from tournaments.formats.results import LEVELS
from tournaments.ui.score_parsing import read_levels, read_points


@pytest.mark.parametrize(
    "text", ["K 8", "k8", " k:8 ", "Ｋ　８", "ｋ：８", "K-8", "k'8", "老K比八", "K、8", "k vs 8"]
)
def test_every_keyboard_gives_the_same_levels(text):
    assert read_levels(text) == ("K", "8")


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("108", "T 8"),
        ("t 10", "T T"),
        ("十 勾", "T J"),
        ("a+a", "A+ A"),
        ("2Ａ＋", "2 A+"),
        ("过A 圈", "A+ Q"),
    ],
)
def test_ten_and_passing_a(text, levels):
    assert read_levels(text) == tuple(levels.split())


def test_any_two_levels_read_back_with_or_without_a_gap():
    for levels, gap in product(product(LEVELS, repeat=2), ["", " "]):
        assert read_levels(gap.join(map(level_text, levels))) == levels


@pytest.mark.parametrize(
    "text", ["", "K", "A+", "10", "K 8 2", "1 8", "18 8", "14 12", "13:13", "X 8", "过A"]
)
def test_anything_else_is_refused_and_above_all_a_slips_level_points(text):
    with pytest.raises(Refused, match="K 8"):
        read_levels(text)


def test_points_need_a_gap():
    assert read_points("１１：２") == (11, 2)
    with pytest.raises(Refused):
        read_points("112")
