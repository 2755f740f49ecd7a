"""What happened at the tables, before any scheme puts a value on it.

A *side index* is 0 (East-West, seats 0 and 2) or 1 (North-South, seats 1 and 3).
"""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from operator import add
from typing import NamedTuple

from tournaments.formats.errors import ResultError

EntryId = int
Side = tuple[EntryId, ...]
"""One entry for pairs and teams, two in an individual event, none opposite a bye."""
Order = tuple[int, ...]
"""A hand's seats as they finished: all four, or just the first two after a double down."""
BoardValue = int | None
"""What East-West made of a duplicate board, from 3 to -3 and never 0. None if it does not count."""

PASSED_ACE = "A+"
LEVELS = (*"23456789TJQKA", PASSED_ACE)
ACE_NUMBER = 14
HIGHEST_NUMBER = 99


def levels_up_to(number: int) -> tuple[str, ...]:
    """Where play goes on past A, the levels after it are "15", "16" and so on."""
    return (*LEVELS[:-1], *map(str, range(ACE_NUMBER + 1, number + 1)))


LEVEL_STEPS = {level: steps for steps, level in enumerate(levels_up_to(HIGHEST_NUMBER))} | {PASSED_ACE: 13}
"""How far above 2 each level is."""

NUMBERED_LEVELS = {str(steps + 2): level for steps, level in enumerate(levels_up_to(HIGHEST_NUMBER))}
"""Where play goes on past A, every level may be given as a number: "12" is Q."""


class Outcome(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    FORFEIT = "forfeit"
    BOTH_ABSENT = "both_absent"
    SAT_OUT = "sat_out"
    # It did not come, and the side that it should have met played somebody else.
    ABSENT = "absent"

    @property
    def has_opponent(self) -> bool:
        return self not in _WITHOUT_OPPONENT


_WITHOUT_OPPONENT = (Outcome.BYE, Outcome.SAT_OUT, Outcome.ABSENT)


@dataclass(frozen=True, slots=True)
class Result:
    """How one table ended. Raises `ResultError` for what no scheme could accept.

    `hands` holds the finishing orders where they are known, and `hand_points` the two totals of a
    paper slip where they are not. After a forfeit `winner` is the side that stayed, and the other
    fields say how the match stood, if it had begun. In a played match `winner` only settles a tie.
    In duplicate `boards` is the score, and a result that `is_sealed` stands in for one that is still secret.
    """

    outcome: Outcome = Outcome.PLAYED
    levels: tuple[str, str] | None = None
    last_hand_winner: int | None = None
    hands: tuple[Order, ...] = ()
    hand_points: tuple[int, int] | None = None
    winner: int | None = None
    boards: tuple[BoardValue, ...] = ()
    is_sealed: bool = False

    def __post_init__(self) -> None:
        for side in (self.last_hand_winner, self.winner):
            if side not in (None, 0, 1):
                raise ResultError("bad_side", side=side)
        if self.outcome == Outcome.FORFEIT and self.winner is None:
            raise ResultError("winner_required")
        if self.outcome not in (Outcome.PLAYED, Outcome.FORFEIT) and (
            self.levels or self.hands or self.hand_points or self.boards or self.winner is not None
        ):
            raise ResultError("not_played")
        for number, value in enumerate(self.boards, 1):
            if value not in (None, 1, 2, 3, -1, -2, -3):
                raise ResultError("bad_board", board=number)
        if self.hands:
            self._check_hands()
        if self.levels is not None:
            self._check_levels(self.levels)

    @property
    def won_last_hand(self) -> int | None:
        """The side that won the last hand, from whichever field tells."""
        return self.hands[-1][0] % 2 if self.hands else self.last_hand_winner

    def is_forfeited_by(self, side: int) -> bool:
        if self.outcome == Outcome.ABSENT:
            return side == 0
        return self.outcome == Outcome.BOTH_ABSENT or (
            self.outcome == Outcome.FORFEIT and self.winner != side
        )

    def _check_hands(self) -> None:
        for number, order in enumerate(self.hands, 1):
            if sorted(order) not in ([0, 1, 2, 3], [0, 2], [1, 3]):
                raise ResultError("bad_order", hand=number)
        if self.last_hand_winner not in (None, self.won_last_hand):
            raise ResultError("last_hand_disagrees")

    def _check_levels(self, levels: tuple[str, str]) -> None:
        if len(levels) != 2 or not all(levels):
            raise ResultError("levels_required")
        for level in levels:
            if level not in LEVEL_STEPS:
                raise ResultError("bad_level", level=level)
        if PASSED_ACE not in levels:
            return
        if levels[0] == levels[1]:
            raise ResultError("both_passed_ace")
        if self.outcome == Outcome.FORFEIT:
            raise ResultError("already_won")
        if self.won_last_hand not in (None, levels.index(PASSED_ACE)):
            raise ResultError("last_hand_disagrees")


class Score(NamedTuple):
    """What one side takes from one table, or a sum of such.

    Where hand points decide, they also stand in for levels in the difference and the gain. In duplicate,
    level points are board points, and a pair's match points are matchpoints out of `possible`.
    """

    match_points: Decimal = Decimal(0)
    level_points: Decimal = Decimal(0)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    forfeits: int = 0
    level_difference: int = 0
    levels_gained: int = 0
    possible: int = 0

    def plus(self, other: "Score") -> "Score":
        return tuple.__new__(Score, map(add, self, other))  # Twice for every match, so without `_make`.


@dataclass(frozen=True, slots=True)
class Fixture:
    """Two sides' meeting in a round (from 1), or one side's bye or rest when `sides[1]` is empty.

    `results` has one item for each table that has finished: none yet, one, or several in a team
    event, where a bye also has one for each table. Their side indexes are those of `sides`.
    `decider` is the side that won the extra hand of a level team fixture in a knockout.
    In duplicate, where they depend on other tables, it carries its `scores`. `tables` is how many it has.
    """

    round: int
    sides: tuple[Side, Side]
    results: tuple[Result, ...] = ()
    decider: int | None = None
    scores: tuple[Score, Score] | None = None
    tables: int = 1

    def __post_init__(self) -> None:
        first, second = self.sides
        if not first or len({*first, *second}) != len(first) + len(second):
            raise ResultError("bad_sides")
        if self.decider not in (None, 0, 1):
            raise ResultError("bad_side", side=self.decider)
        for result in self.results:
            if result.outcome.has_opponent != bool(second):
                raise ResultError("bad_sides")

    @property
    def is_bye(self) -> bool:
        return not self.sides[1] and (not self.results or self.results[0].outcome == Outcome.BYE)


@dataclass(frozen=True, slots=True)
class Penalty:
    """Points (positive) taken off an entry's stage total, from the standings of `round` onwards."""

    entry: EntryId
    round: int = 1
    match_points: Decimal = Decimal(0)
    level_points: Decimal = Decimal(0)


def partner_place(order: Order) -> int:
    """Where the first finisher's partner came: 0 for second, 1 for third, 2 for last."""
    return order.index((order[0] + 2) % 4) - 1
