"""What a scheme needs from a paper score slip, and whether a slip can be right."""

from enum import StrEnum

from tournaments.formats.errors import ResultError
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis, EqualLevels, Scheme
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
    return (score, SlipField.WINNER) if knockout or scheme.equal_levels != EqualLevels.DRAW else (score,)


def plays_extra_hand(scheme: Scheme, *, knockout: bool) -> bool:
    """Whether a level match goes on for one more hand."""
    return scheme.equal_levels == EqualLevels.EXTRA_HAND or (
        knockout and scheme.equal_levels == EqualLevels.DRAW
    )


def check_result(scheme: Scheme, result: Result, *, knockout: bool = False) -> None:
    """Raises `ResultError` unless the result can be right and is complete. Call it before storing one.

    With `knockout`, a played match must have a winner.
    """
    if result.boards:
        raise ResultError("not_duplicate")
    for level in result.levels or ():
        if level not in scheme.levels:
            raise ResultError("bad_level", level=level)
    if scheme.basis == Basis.HAND_POINTS and result.hand_points is not None:
        extra_hand = scheme.extra_hand_counts and plays_extra_hand(scheme, knockout=knockout)
        _check_hand_points(scheme, result, result.hand_points, extra_hand=extra_hand)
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
    elif scheme.equal_levels == EqualLevels.OWN_HAND and result.won_last_hand is not None:
        return
    elif (knockout or scheme.equal_levels != EqualLevels.DRAW) and result.winner is None:
        raise ResultError("winner_required")


def _check_hand_points(scheme: Scheme, result: Result, points: tuple[int, int], *, extra_hand: bool) -> None:
    if len(points) != 2 or not all(isinstance(total, int) and total >= 0 for total in points):
        raise ResultError("hand_points_required")
    if result.hands:
        if points != hand_points(scheme, result.hands):
            raise ResultError("hand_points_disagree")
        return
    count = scheme.hand_count
    if not count:
        return
    possible = _hands_played(scheme, *points)
    if extra_hand and (lead := abs(points[0] - points[1])) and lead in scheme.hand_values:
        # One more hand, played after a tie, is worth the whole lead.
        possible |= _hands_played(scheme, min(points), min(points))
    # A match that a side left has had fewer hands.
    allowed = range(count + 1) if result.outcome == Outcome.FORFEIT else [count]
    if possible.isdisjoint(allowed):
        raise ResultError("impossible_hand_points", first=points[0], second=points[1], hands=count)


def _hands_played(scheme: Scheme, first: int, second: int) -> set[int]:
    return {mine + theirs for mine in _hands_won(scheme, first) for theirs in _hands_won(scheme, second)}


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
