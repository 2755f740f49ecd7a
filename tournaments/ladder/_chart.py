"""Where the marks of a rating's chart go. The template draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from tournaments.ladder._ratings import STARTING_RATING

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 348, 12, 172
_MAX_DOTS = 40
_MAX_BANDS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    """`line` is an SVG list of points, and `grid` has each horizontal rule's rating and height."""

    line: str
    dots: list[tuple[int, int]]
    grid: list[tuple[int, int]]


def rating_chart(after_each_match: Sequence[int]) -> Chart:
    """From the starting rating, one even step a match. There must be at least one."""
    ratings = [STARTING_RATING, *after_each_match]
    step = 25
    while step * _MAX_BANDS < max(ratings) - min(ratings):
        step *= 2
    low = floor(min(ratings) / step) * step
    high = max(ceil(max(ratings) / step) * step, low + step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (rating - low) / (high - low) * (_BOTTOM - _TOP))

    stride = (_RIGHT - _LEFT) / len(after_each_match)
    points = [(_LEFT + index * stride, height(rating)) for index, rating in enumerate(ratings)]
    dotted = points[1:] if len(after_each_match) <= _MAX_DOTS else points[-1:]
    return Chart(
        " ".join(f"{x:.1f},{y}" for x, y in points),
        [(round(x), y) for x, y in dotted],
        [(rating, height(rating)) for rating in range(low, high + 1, step)],
    )
