"""A tournament's scoring settings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Any, Self

from tournaments.formats.errors import SchemeError
from tournaments.formats.results import LEVELS


class Basis(StrEnum):
    """What decides a match."""

    LEVELS = "levels"
    HAND_POINTS = "hand_points"


class TieBreak(StrEnum):
    MATCH_POINTS = "match_points"
    LEVEL_POINTS = "level_points"
    HEAD_TO_HEAD = "head_to_head"
    WINS = "wins"
    LEVEL_DIFFERENCE = "level_difference"
    OPPONENT_MATCH_POINTS = "opponent_match_points"
    OPPONENT_LEVEL_POINTS = "opponent_level_points"
    PROGRESSIVE = "progressive"
    PROGRESSIVE_WITHOUT_FIRST = "progressive_without_first"
    LEVELS_GAINED = "levels_gained"
    PREVIOUS_RANK = "previous_rank"
    LOT = "lot"
    SHARED = "shared"
    PERCENTAGE = "percentage"
    MATCHPOINTS = "matchpoints"
    BOARD_POINTS = "board_points"


DUPLICATE_TIE_BREAKS = (TieBreak.PERCENTAGE, TieBreak.MATCHPOINTS, TieBreak.BOARD_POINTS)
"""Only duplicate has these."""
FINAL_TIE_BREAKS = (TieBreak.LOT, TieBreak.SHARED)
"""Either one leaves nothing to decide. An order that has neither ends with the lot."""


@dataclass(frozen=True, slots=True)
class Scheme:
    """Every number of the scoring. Raises `SchemeError`, naming the setting, for an unusable one.

    Change a scheme with `Scheme.from_json({**scheme.to_json(), "bye": "1"})`, which takes numbers
    as text too, or with `dataclasses.replace`.
    """

    # Match points (场分).
    win: Decimal = Decimal(2)
    draw: Decimal = Decimal(1)
    loss: Decimal = Decimal(0)
    bye: Decimal = Decimal("1.5")
    forfeit_win: Decimal = Decimal(2)
    forfeit_loss: Decimal = Decimal(0)
    both_absent: Decimal = Decimal(0)
    sat_out: Decimal = Decimal(0)

    basis: Basis = Basis.LEVELS
    last_hand_breaks_tie: bool = False

    # Level points (级差分). By levels, the winner gets `level_base` and `level_step` for each level
    # of its lead, and the loser the rest of `level_total`. By hand points, each side keeps its own.
    level_total: Decimal = Decimal(26)
    level_base: Decimal = Decimal(13)
    level_step: Decimal = Decimal(1)
    level_bye: Decimal = Decimal(17)
    level_forfeit_win: Decimal = Decimal(17)
    level_forfeit_loss: Decimal = Decimal(0)
    level_both_absent: Decimal = Decimal(0)
    level_sat_out: Decimal = Decimal(0)

    # A hand's worth with the winner's partner second, third or last; and the hands in a match (0: any).
    hand_values: tuple[int, int, int] = (3, 2, 1)
    hand_count: int = 0

    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.MATCH_POINTS,
        TieBreak.LEVEL_POINTS,
        TieBreak.HEAD_TO_HEAD,
        TieBreak.WINS,
        TieBreak.LEVEL_DIFFERENCE,
        TieBreak.OPPONENT_MATCH_POINTS,
        TieBreak.PREVIOUS_RANK,
        TieBreak.LOT,
    )

    # Up to so many minutes late, the opponents start at this level. Later is a forfeit.
    lateness: tuple[tuple[int, str], ...] = ((5, "3"), (10, "4"))
    # The forfeits that remove an entry (0: none do), and the penalties that a referee is offered.
    forfeit_limit: int = 2
    level_penalties: tuple[Decimal, ...] = (Decimal(1), Decimal(2), Decimal(3))
    match_penalties: tuple[Decimal, ...] = (Decimal("0.5"), Decimal(1), Decimal(2))

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            read = _READERS.get(field.name, _points)
            try:
                object.__setattr__(self, field.name, read(value))
            except (ValueError, TypeError, ArithmeticError):
                code = "bad_points" if read is _points else "bad_setting"
                raise SchemeError(code, setting=field.name, value=value) from None
        if not self.loss <= self.draw <= self.win or self.win == self.loss:
            raise SchemeError("points_out_of_order", setting="win")
        if not self.level_total / 2 <= self.level_base <= self.level_total:
            raise SchemeError("winner_share", setting="level_base")
        if self.level_step < 0:
            raise SchemeError("bad_setting", setting="level_step", value=self.level_step)
        _check_order(self.tie_breaks)

    def to_json(self) -> dict[str, Any]:
        """The settings as JSON values, with points as text so that they stay exact."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> Self:
        """The reverse of `to_json`. A setting that is left out has its default."""
        if not isinstance(settings, Mapping):
            raise SchemeError("bad_setting", setting="scheme", value=settings)
        known = {field.name for field in fields(cls)}
        for name in settings:
            if name not in known:
                raise SchemeError("unknown_setting", setting=name)
        return cls(**settings)


def kinds_of_points(order: Collection[TieBreak]) -> tuple[TieBreak, TieBreak]:
    """What match points and level points stand for under this order of tie-breaks."""
    return (
        TieBreak.MATCHPOINTS if TieBreak.PERCENTAGE in order else TieBreak.MATCH_POINTS,
        TieBreak.BOARD_POINTS if TieBreak.BOARD_POINTS in order else TieBreak.LEVEL_POINTS,
    )


def _check_order(order: tuple[TieBreak, ...]) -> None:
    for position, tie_break in enumerate(order):
        if tie_break in order[:position]:
            code = "repeated_tie_break"
        elif position == 0 and tie_break in _ONLY_FOR_TIES:
            code = "tie_break_cannot_lead"
        elif tie_break in FINAL_TIE_BREAKS and position < len(order) - 1:
            code = "tie_break_must_be_last"
        else:
            continue
        raise SchemeError(code, setting="tie_breaks", value=tie_break.value)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Decimal | StrEnum) else value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _points(value: object) -> Decimal:
    points = Decimal(str(value))
    _require(abs(points) <= 1000 and points == round(points, 2))
    return Decimal(int(points)) if points == int(points) else points.normalize()


def _count(value: object) -> int:
    count = int(str(value))
    _require(0 <= count <= 1000)
    return count


def _flag(value: object) -> bool:
    _require(isinstance(value, bool))
    return bool(value)


def _items(value: object) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise TypeError
    return tuple(value)


def _hand_values(value: object) -> tuple[int, ...]:
    second, third, last = map(_count, _items(value))
    _require(second >= third >= last and second > 0)
    return second, third, last


def _tie_breaks(value: object) -> tuple[TieBreak, ...]:
    _require(value)
    return tuple(map(TieBreak, _items(value)))


def _lateness(value: object) -> tuple[tuple[int, str], ...]:
    steps = tuple((_count(minutes), level) for minutes, level in map(_items, _items(value)))
    _require(all(level in LEVELS[:-1] for _, level in steps))
    _require(all(earlier[0] < later[0] for earlier, later in pairwise(steps)))
    return steps


def _penalties(value: object) -> tuple[Decimal, ...]:
    amounts = tuple(map(_points, _items(value)))
    _require(all(amount > 0 for amount in amounts))
    return amounts


_ONLY_FOR_TIES = (TieBreak.HEAD_TO_HEAD, TieBreak.PREVIOUS_RANK, *FINAL_TIE_BREAKS)
_READERS: dict[str, Callable[[Any], object]] = {
    "basis": Basis,
    "last_hand_breaks_tie": _flag,
    "hand_values": _hand_values,
    "hand_count": _count,
    "tie_breaks": _tie_breaks,
    "lateness": _lateness,
    "forfeit_limit": _count,
    "level_penalties": _penalties,
    "match_penalties": _penalties,
}
