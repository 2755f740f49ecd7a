"""What a scheme needs from a paper score slip, and whether a slip can be right."""

from enum import StrEnum

from tournaments.formats.errors import ResultError
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import hand_points, progress


class SlipField(StrEnum):
    """The values are the names of fields of `Result`."""

    LEVELS = "levels"
    HAND_POINTS = "hand_points"
    LAST_HAND_WINNER = "last_hand_winner"
    WINNER = "winner"


def slip_fields(scheme: Scheme, *, knockout: bool = False) -> tuple[SlipField, ...]:
    """What a form asks about a played match: the score, then what settles a tie, if anything does."""
    score = SlipField(scheme.basis.value)
    if scheme.last_hand_breaks_tie:
        return score, SlipField.LAST_HAND_WINNER
    return (score, SlipField.WINNER) if knockout else (score,)


def check_result(scheme: Scheme, result: Result, *, knockout: bool = False) -> None:
    """Raises `ResultError` unless the result can be right and is complete. Call it before storing one.

    With `knockout`, a played match must have a winner.
    """
    if result.boards:
        raise ResultError("not_duplicate")
    if scheme.basis == Basis.HAND_POINTS and result.hand_points is not None:
        _check_hand_points(scheme, result, result.hand_points)
    if result.outcome != Outcome.PLAYED:
        return
    reached = progress(scheme, result)
    if reached is None:
        raise ResultError(f"{scheme.basis}_required")
    if reached[0] != reached[1]:
        if result.winner not in (None, int(reached[1] > reached[0])):
            raise ResultError("winner_disagrees")
    elif scheme.last_hand_breaks_tie:
        if result.won_last_hand is None and result.winner is None:
            raise ResultError("last_hand_winner_required")
        if result.won_last_hand is not None and result.winner not in (None, result.won_last_hand):
            raise ResultError("last_hand_disagrees")
    elif knockout and result.winner is None:
        raise ResultError("winner_required")


def _check_hand_points(scheme: Scheme, result: Result, points: tuple[int, int]) -> None:
    if len(points) != 2 or not all(isinstance(total, int) and total >= 0 for total in points):
        raise ResultError("hand_points_required")
    if result.hands:
        if points != hand_points(scheme, result.hands):
            raise ResultError("hand_points_disagree")
        return
    count = scheme.hand_count
    if not count:
        return
    first, second = (_hands_won(scheme, total) for total in points)
    possible = {mine + theirs for mine in first for theirs in second}
    # A match that a side left has had fewer hands.
    allowed = range(count + 1) if result.outcome == Outcome.FORFEIT else [count]
    if possible.isdisjoint(allowed):
        raise ResultError("impossible_hand_points", first=points[0], second=points[1], hands=count)


def _hands_won(scheme: Scheme, total: int) -> list[int]:
    """The numbers of hands, up to a whole match, whose values can add up to this total."""
    if total > scheme.hand_count * scheme.hand_values[0]:
        return []
    second, third, last = scheme.hand_values
    counts = []
    totals = 1  # Bit n is set when n can be made.
    for count in range(scheme.hand_count + 1):
        if totals >> total & 1:
            counts.append(count)
        totals = totals << second | totals << third | totals << last
    return counts
