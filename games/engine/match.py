"""The score of a match from hand to hand: levels, streaks and passing A."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.engine.cards import LEVELS, Rank
from games.engine.rules import Rules
from games.engine.seats import SEATS, SIDES, Order, checked_order, last_seats, partner_of, side_of

_LOWEST, _ACE = LEVELS[0], LEVELS[-1]
_FREE_STREAK = 2  # a streak counts from its third hand


@dataclass(frozen=True, slots=True)
class SideChange:
    """Why one side's level went from ``before`` to ``after``."""

    before: Rank
    after: Rank
    gain: int = 0  # 3, 2 or 1 for the first finisher's side
    streak_bonus: int = 0
    streak_loss: int = 0
    failed_at_ace: bool = False  # its own hand at A, which did not win the match
    dropped_from_ace: bool = False  # and that was its last attempt


@dataclass(frozen=True, slots=True)
class Score:
    levels: tuple[Rank, Rank]
    level: Rank  # of the next hand
    owner: int | None  # the side whose hand that is
    firsts: tuple[int, ...] = (0, 0, 0, 0)  # streak counts, by seat
    lasts: tuple[int, ...] = (0, 0, 0, 0)
    ace_attempts: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)  # each side's sum of 3, 2 and 1
    hands: int = 0
    winner: int | None = None  # the side that passed A
    last_order: Order | None = None  # what tribute is owed for: None at the start and after an awarded hand
    change: tuple[SideChange, SideChange] | None = None  # the last hand, by side


def opening_score(rules: Rules) -> Score:
    if rules.fixed_level:
        return Score((rules.fixed_level, rules.fixed_level), rules.fixed_level, owner=None)
    owner = _higher_side([LEVELS.index(level) for level in rules.starting_levels])
    return Score(rules.starting_levels, rules.starting_levels[owner or 0], owner)


def leading_side(score: Score, rules: Rules) -> int | None:
    """Who wins if the match stops now, or None for a draw."""
    if score.winner is not None:
        return score.winner
    return _higher_side(
        score.points if rules.fixed_level else [LEVELS.index(level) for level in score.levels]
    )


def first_to_get_there(standings: Sequence[Sequence[int]]) -> int | None:
    """Of two sides that end level, the one that first stood so high. `standings` begin with the opening.

    >>> first_to_get_there([(0, 0), (0, 3), (2, 3), (3, 3)])
    1
    """
    reached = standings[-1][0]
    return _higher_side([value >= reached for value in next(s for s in standings if max(s) >= reached)])


def hand_points(order: Sequence[int]) -> int:
    """What a finished hand is worth to the first finisher's side: 3, 2 or 1."""
    return 4 - order.index(partner_of(order[0]))


def score_hand(score: Score, order: Sequence[int], rules: Rules, *, awarded: bool = False) -> Score:
    """The score after one more hand. One that a referee ``awarded`` touches no streak and earns no tribute.

    Raises ValueError for an order that cannot be, or when the match is already won.

    >>> score_hand(opening_score(Rules()), (1, 3), Rules()).levels
    ('2', '5')
    """
    order = checked_order(order)
    if score.winner is not None:
        raise ValueError(f"the match is over: side {score.winner} has passed A")
    side, gain = side_of(order[0]), hand_points(order)
    gains = (gain, 0) if side == 0 else (0, gain)
    score = replace(
        score,
        points=(score.points[0] + gains[0], score.points[1] + gains[1]),
        hands=score.hands + 1,
        last_order=None if awarded else order,
    )
    first, second = (SideChange(level, level, gains[each]) for each, level in enumerate(score.levels))
    if rules.fixed_level:
        return replace(score, change=(first, second))
    if gain > 1 and score.levels[side] == _ACE and (score.owner == side or rules.pass_ace == "any_hand"):
        return replace(score, winner=side, change=(first, second))
    if rules.streaks != "off" and not awarded:
        score = _count_streaks(score, order, rules)
        first, second = _with_streaks(first, 0, score, order), _with_streaks(second, 1, score, order)
    first, first_attempts = _settled(first, 0, score, rules)
    second, second_attempts = _settled(second, 1, score, rules)
    levels = (first.after, second.after)
    attempts = (first_attempts, second_attempts)
    return replace(
        score, levels=levels, level=levels[side], owner=side, ace_attempts=attempts, change=(first, second)
    )


def _count_streaks(score: Score, order: Order, rules: Rules) -> Score:
    def counted(counts: tuple[int, ...], seats: Sequence[int]) -> tuple[int, ...]:
        others = counts if rules.streaks == "cumulative" else (0, 0, 0, 0)
        return tuple(counts[seat] + 1 if seat in seats else others[seat] for seat in SEATS)

    return replace(
        score, firsts=counted(score.firsts, order[:1]), lasts=counted(score.lasts, last_seats(order))
    )


def _with_streaks(change: SideChange, side: int, score: Score, order: Order) -> SideChange:
    def largest(counts: tuple[int, ...], seats: Sequence[int]) -> int:
        return max([0, *(counts[seat] - _FREE_STREAK for seat in seats if side_of(seat) == side)])

    bonus, loss = largest(score.firsts, order[:1]), largest(score.lasts, last_seats(order))
    return replace(change, streak_bonus=bonus, streak_loss=loss)


def _settled(change: SideChange, side: int, score: Score, rules: Rules) -> tuple[SideChange, int]:
    """The change with its new level, and the side's count of failed attempts at A."""
    failed = score.owner == side and change.before == _ACE
    attempts = score.ace_attempts[side] + failed
    if failed and rules.ace_attempts is not None and attempts >= rules.ace_attempts:
        return replace(change, after=_LOWEST, failed_at_ace=True, dropped_from_ace=True), 0
    step = LEVELS.index(change.before) + change.gain + change.streak_bonus - change.streak_loss
    return replace(change, after=LEVELS[max(0, min(step, len(LEVELS) - 1))], failed_at_ace=failed), attempts


def _higher_side(values: Sequence[int]) -> int | None:
    return None if values[0] == values[1] else max(SIDES, key=values.__getitem__)
