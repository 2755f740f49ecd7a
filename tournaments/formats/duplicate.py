"""Duplicate scoring (复式): results are compared between tables that held the same cards."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from tournaments.formats.errors import ResultError
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import BoardValue, Fixture, Order, Outcome, Result, Score
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import hand_points

_LEAST_TOP = 2


def board_value(order: Order) -> int:
    """What a finishing order is worth to East-West. North-South get the negative.

    >>> board_value((0, 2)), board_value((1, 0, 2, 3))
    (3, -1)
    """
    east_west, north_south = hand_points(STANDARD, Result(hands=(order,)).hands)
    return east_west - north_south


def value_of(result: Result, index: int) -> BoardValue:
    """None also for a board that the table never reached."""
    return result.boards[index] if index < len(result.boards) else None


def checked_boards(result: Result, board_count: int) -> Result:
    """A table's result with the totals of its boards as hand points. Raises `ResultError` if incomplete."""
    is_played = result.outcome == Outcome.PLAYED
    if len(result.boards) > board_count or (is_played and len(result.boards) < board_count):
        raise ResultError("boards_required", count=board_count)
    values = [value for value in result.boards if value]
    totals = (sum(max(value, 0) for value in values), sum(max(-value, 0) for value in values))
    return replace(
        result, hand_points=totals if result.boards else None, winner=None if is_played else result.winner
    )


def matchpoints(values: Sequence[BoardValue]) -> tuple[list[int | None], int]:
    """What East-West make of one board at each table, and the top. North-South get the rest of the top.

    >>> matchpoints([3, -1, None, -1])
    ([4, 1, None, 1], 4)
    """
    ranked = sorted(value for value in values if value is not None)
    made = [
        None if value is None else bisect_left(ranked, value) + bisect_right(ranked, value) - 1
        for value in values
    ]
    return made, 2 * max(len(ranked) - 1, 0)


def score_pairs(scheme: Scheme, fixtures: Sequence[Fixture], board_count: int) -> list[Fixture]:
    """A finished round's fixtures with their `scores`: matchpoints, and board points as level points."""
    results = [fixture.results[0] for fixture in fixtures]
    boards = [matchpoints([value_of(result, index) for result in results]) for index in range(board_count)]
    scored = []
    for table, (fixture, result) in enumerate(zip(fixtures, results, strict=True)):
        own = [(made[table], top) for made, top in boards]
        first, second = (_pair_score(scheme, result, side, own) for side in (0, 1))
        scored.append(replace(fixture, scores=(first, second)))
    return scored


def from_the_open_room(result: Result, room: int) -> Result:
    """A room's result with the sides of the open room (0), where the first team sits East-West."""
    if room == 0 or not result.outcome.has_opponent:
        return result
    return Result(
        result.outcome,
        winner=None if result.winner is None else 1 - result.winner,
        boards=tuple(value and -value for value in result.boards),
    )


def swings(open_room: Result, closed_room: Result) -> list[BoardValue]:
    """Each board's two values added for the first team, given results `from_the_open_room`."""
    return [
        None if here is None or there is None else here + there
        for here, there in zip(open_room.boards, closed_room.boards, strict=False)
    ]


def score_teams(scheme: Scheme, fixture: Fixture) -> Fixture:
    """Two teams' finished fixture with its `scores`: match points, and the margin as level points."""
    if not fixture.sides[1]:
        score = Score(scheme.bye, byes=1) if fixture.is_bye else Score(scheme.sat_out)
        if fixture.results[0].outcome == Outcome.ABSENT:
            score = _team_score(scheme, 0, True, False)
        return replace(fixture, scores=(score, Score()))
    margin = sum(filter(None, swings(*fixture.results)))
    left = [any(result.is_forfeited_by(side) for result in fixture.results) for side in (0, 1)]
    first, second = _team_score(scheme, margin, *left), _team_score(scheme, -margin, *left[::-1])
    return replace(fixture, scores=(first, second))


def _pair_score(scheme: Scheme, result: Result, side: int, boards: Sequence[tuple[int | None, int]]) -> Score:
    """`boards` has East-West's matchpoints at this table, and the top."""
    tops = [max(top, _LEAST_TOP) for _, top in boards]
    if result.outcome == Outcome.BYE:
        return Score(byes=1 - side)
    if result.outcome == Outcome.SAT_OUT or (result.outcome == Outcome.ABSENT and side):
        return Score(possible=sum(tops))
    if result.is_forfeited_by(side):
        return Score(losses=1, forfeits=1, possible=sum(tops))
    played = [(top - points if side else points, top) for points, top in boards if points is not None]
    missed = sum(tops[len(result.boards) :])
    made = sum(points for points, _ in played) + scheme.forfeit_share * missed
    possible = sum(top for _, top in played) + missed
    net = sum(filter(None, result.boards)) * (-1 if side else 1)
    lead = 1 if result.outcome == Outcome.FORFEIT else 2 * made - possible
    return Score(made, Decimal(net), int(lead > 0), int(lead == 0), int(lead < 0), possible=possible)


def _team_score(scheme: Scheme, margin: int, has_left: bool, others_have_left: bool) -> Score:
    if has_left and others_have_left:
        return Score(scheme.both_absent, losses=1, forfeits=1)
    if has_left:
        return Score(scheme.forfeit_loss, Decimal(min(margin, 0)), losses=1, forfeits=1)
    if others_have_left:
        return Score(scheme.forfeit_win, Decimal(max(margin, 0)), wins=1)
    points = scheme.win if margin > 0 else scheme.loss if margin else scheme.draw
    return Score(points, Decimal(margin), int(margin > 0), int(margin == 0), int(margin < 0))
