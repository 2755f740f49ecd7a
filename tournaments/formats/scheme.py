"""A tournament's scoring settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Any, Self

from tournaments.formats.errors import SchemeError
from tournaments.formats.results import ACE_NUMBER, HIGHEST_NUMBER, LEVELS, levels_up_to
from tournaments.formats.tie_breaks import RULES, TieBreak


class Basis(StrEnum):
    """What decides a match."""

    LEVELS = "levels"
    HAND_POINTS = "hand_points"


class EqualLevels(StrEnum):
    """Who wins a match that ends level. A knockout that allows a draw plays one more hand."""

    DRAW = "draw"
    LAST_HAND = "last_hand"
    # The side whose level is being played when the match stops.
    OWN_HAND = "own_hand"
    FIRST_TO_LEVEL = "first_to_level"
    EXTRA_HAND = "extra_hand"
    # Cards cut in person. The referee enters the winner.
    CUT = "cut"


@dataclass(frozen=True, slots=True)
class Scheme:
    """Every number of the scoring. Raises `SchemeError`, naming the setting, for an unusable one."""

    # Match points (场分).
    win: Decimal = Decimal(2)
    draw: Decimal = Decimal(1)
    loss: Decimal = Decimal(0)
    bye: Decimal = Decimal("1.5")
    forfeit_win: Decimal = Decimal(2)
    forfeit_loss: Decimal = Decimal(0)
    both_absent: Decimal = Decimal(0)
    sat_out: Decimal = Decimal(0)
    bye_is_win: bool = False

    basis: Basis = Basis.LEVELS
    equal_levels: EqualLevels = EqualLevels.DRAW
    # Whether one more hand moves the levels, or only names the winner.
    extra_hand_counts: bool = True
    # With a number, play goes on past A (14) and levels are numbers up to it. With 0, passing A wins.
    highest_level: int = 0

    # Level points (级差分). By levels, the winner gets `level_base` and `level_step` for each level
    # of its lead, and the loser the rest of `level_total`. By hand points, each side keeps its own.
    level_total: Decimal = Decimal(26)
    level_base: Decimal = Decimal(13)
    level_step: Decimal = Decimal(1)
    # Without the cap the winner may get more than the total, and the loser less than nothing.
    level_cap: bool = True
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
    # The order in a round robin, where it differs.
    round_robin_tie_breaks: tuple[TieBreak, ...] = ()

    # Up to so many minutes late, the opponents start at this level. Later is a forfeit.
    lateness: tuple[tuple[int, str], ...] = ((5, "3"), (10, "4"))
    # The forfeits that remove an entry: in all, and in successive rounds (0: no number does).
    forfeit_limit: int = 2
    forfeits_in_a_row: int = 0
    # Whether a round robin drops the results of an entry that left before playing half its matches.
    strike_out_leavers: bool = False
    # Whether the next in the table takes the place of a qualifier that has withdrawn.
    replace_qualifiers: bool = True
    # In duplicate pairs, a pair's share of a board's top when its opponents' forfeit kept it from playing.
    forfeit_share: Decimal = Decimal("0.6")
    # The penalties that a referee is offered.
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
        if self.level_base < self.level_total / 2 or (self.level_cap and self.level_base > self.level_total):
            raise SchemeError("winner_share", setting="level_base")
        if self.level_step < 0:
            raise SchemeError("bad_setting", setting="level_step", value=self.level_step)
        if not 0 <= self.forfeit_share <= 1:
            raise SchemeError("bad_setting", setting="forfeit_share", value=self.forfeit_share)
        _check_order(self.tie_breaks, "tie_breaks")
        _check_order(self.round_robin_tie_breaks, "round_robin_tie_breaks")

    def to_json(self) -> dict[str, Any]:
        """The settings as JSON values, with points as text so that they stay exact."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}

    def to_numbers(self) -> dict[str, Any]:
        """The same with points as JSON numbers, as the API and a stage's `scoring` have them."""
        return {field.name: _plain(getattr(self, field.name), json_number) for field in fields(self)}

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> Self:
        """The reverse of `to_json`. A setting that is left out has its default."""
        return cls().changed(settings)

    def changed(self, settings: Mapping[str, Any]) -> Self:
        """This scheme with some settings replaced. Numbers may be given as text."""
        if not isinstance(settings, Mapping):
            raise SchemeError("bad_setting", setting="scheme", value=settings)
        changes = dict(settings)
        # The API's older name for one value of `equal_levels`.
        flag = changes.pop("last_hand_breaks_tie", self.last_hand_breaks_tie)
        if not isinstance(flag, bool):
            raise SchemeError("bad_setting", setting="last_hand_breaks_tie", value=flag)
        if flag != self.last_hand_breaks_tie and changes.get("equal_levels") in (None, self.equal_levels):
            changes["equal_levels"] = EqualLevels.LAST_HAND if flag else EqualLevels.DRAW
        if "tie_breaks" in changes:
            changes.setdefault("round_robin_tie_breaks", ())
        known = {field.name for field in fields(self)}
        for name in changes:
            if name not in known:
                raise SchemeError("unknown_setting", setting=name)
        return replace(self, **changes) if changes else self

    @property
    def last_hand_breaks_tie(self) -> bool:
        return self.equal_levels == EqualLevels.LAST_HAND

    @property
    def levels(self) -> tuple[str, ...]:
        """The levels that a side can end on, lowest first."""
        return levels_up_to(self.highest_level) if self.highest_level else LEVELS


def check_effect(scheme: Scheme) -> None:
    """Raises `SchemeError` for a setting that would not do what it seems to.

    Apart from the constructor's checks, because a scheme that is already stored has to go on opening.
    """
    by_levels = scheme.basis == Basis.LEVELS
    if by_levels and scheme.level_cap and scheme.level_step and scheme.level_base == scheme.level_total:
        raise SchemeError("capped_at_once", setting="level_cap", total=scheme.level_total)
    if not by_levels and scheme.highest_level:
        raise SchemeError("needs_levels", setting="highest_level")
    if not by_levels and scheme.equal_levels == EqualLevels.OWN_HAND:
        raise SchemeError("needs_levels", setting="equal_levels")
    if 0 < scheme.forfeit_limit <= scheme.forfeits_in_a_row:
        raise SchemeError("row_never_reached", setting="forfeits_in_a_row", limit=scheme.forfeit_limit)


def _check_order(order: tuple[TieBreak, ...], setting: str) -> None:
    for position, tie_break in enumerate(order):
        if tie_break in order[:position]:
            code = "repeated_tie_break"
        elif position == 0 and RULES[tie_break].only_for_ties:
            code = "tie_break_cannot_lead"
        elif RULES[tie_break].is_final and position < len(order) - 1:
            code = "tie_break_must_be_last"
        else:
            continue
        raise SchemeError(code, setting=setting, value=tie_break.value)


def _plain(value: object, points: Callable[[Decimal], object] = str) -> object:
    if isinstance(value, tuple):
        return [_plain(item, points) for item in value]
    if isinstance(value, Decimal):
        return points(value)
    return str(value) if isinstance(value, StrEnum) else value


def json_number(points: Decimal | int) -> int | float:
    return int(points) if points == int(points) else float(points)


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


def _highest_level(value: object) -> int:
    number = _count(value)
    _require(not number or ACE_NUMBER < number <= HIGHEST_NUMBER)
    return number


def _lateness(value: object) -> tuple[tuple[int, str], ...]:
    steps = tuple((_count(minutes), level) for minutes, level in map(_items, _items(value)))
    _require(all(level in LEVELS[:-1] for _, level in steps))
    _require(all(earlier[0] < later[0] for earlier, later in pairwise(steps)))
    return steps


def _penalties(value: object) -> tuple[Decimal, ...]:
    amounts = tuple(map(_points, _items(value)))
    _require(all(amount > 0 for amount in amounts))
    return amounts


_READERS: dict[str, Callable[[Any], object]] = {
    "basis": Basis,
    "bye_is_win": _flag,
    "equal_levels": EqualLevels,
    "extra_hand_counts": _flag,
    "highest_level": _highest_level,
    "level_cap": _flag,
    "round_robin_tie_breaks": lambda value: tuple(map(TieBreak, _items(value))),
    "forfeits_in_a_row": _count,
    "strike_out_leavers": _flag,
    "replace_qualifiers": _flag,
    "hand_values": _hand_values,
    "hand_count": _count,
    "tie_breaks": _tie_breaks,
    "lateness": _lateness,
    "forfeit_limit": _count,
    "level_penalties": _penalties,
    "match_penalties": _penalties,
}
