from decimal import Decimal

import pytest

from tournaments.formats.duplicate import (
    board_value,
    checked_boards,
    from_the_open_room,
    score_pairs,
    score_teams,
)
from tournaments.formats.errors import ResultError
from tournaments.formats.presets import DUPLICATE_PAIRS, DUPLICATE_TEAMS
from tournaments.formats.results import Fixture, Outcome, Penalty, Result
from tournaments.formats.standings import standings


def played(*boards):
    return Result(boards=boards)


def pairs_round(*results, number=1, board_count=2):
    """Entries 1 and 2 meet at the first table, 3 and 4 at the second, and so on."""
    fixtures = [
        Fixture(number, ((2 * n + 1,), (2 * n + 2,) if result.outcome.has_opponent else ()), (result,))
        for n, result in enumerate(results)
    ]
    return score_pairs(DUPLICATE_PAIRS, fixtures, board_count)


def made(fixtures):
    return [(score.match_points, score.possible) for fixture in fixtures for score in fixture.scores]


def shares(entries, fixtures, **options):
    return {row.entry: row.score for row in standings(DUPLICATE_PAIRS, entries, fixtures, **options)}


def teams(open_room, closed_room):
    fixture = Fixture(1, ((1,), (2,)), (open_room, from_the_open_room(closed_room, 1)))
    return [
        (score.match_points, score.level_points) for score in score_teams(DUPLICATE_TEAMS, fixture).scores
    ]


def test_board_values():
    orders = [(2, 0), (0, 2, 1, 3), (0, 1, 2, 3), (2, 1, 3, 0), (1, 0, 2, 3), (3, 0, 1, 2), (1, 3)]
    assert [board_value(order) for order in orders] == [3, 3, 2, 1, -1, -2, -3]
    with pytest.raises(ResultError, match="bad_order"):
        board_value((0, 1))


def test_a_result_needs_a_possible_value_for_every_board():
    assert checked_boards(played(3, None, -1, 2), 4).hand_points == (5, 1)
    for wrong in (played(3), played(3, 3, 3), Result(levels=("K", "8"))):
        with pytest.raises(ResultError, match="boards_required count=2"):
            checked_boards(wrong, 2)
    with pytest.raises(ResultError, match="bad_board board=2"):
        played(1, 4)


def test_matchpoints_compare_pairs_that_held_the_same_cards():
    fixtures = pairs_round(played(3), played(-1), played(-1), board_count=1)
    assert made(fixtures) == [(4, 4), (0, 4), (1, 4), (3, 4), (1, 4), (3, 4)]


def test_a_void_board_counts_neither_for_nor_against():
    fixtures = pairs_round(played(3, None), played(1, 1), played(2, -2))
    assert made(fixtures) == [(4, 4), (0, 4), (2, 6), (4, 6), (2, 6), (4, 6)]
    rows = standings(DUPLICATE_PAIRS, range(1, 7), fixtures)
    assert [(row.rank, row.entry, str(row.score)) for row in rows] == [
        (1, 1, "100.00"),
        (2, 6, "66.67"),
        (3, 4, "66.67"),
        (4, 3, "33.33"),
        (5, 5, "33.33"),
        (6, 2, "0"),
    ]


def test_a_forfeit_gives_sixty_percent_of_the_boards_not_reached_and_a_bye_changes_nothing():
    left = Result(Outcome.FORFEIT, winner=0, boards=(3,))
    fixtures = pairs_round(left, played(1, 1), played(2, 2), Result(Outcome.BYE), Result(Outcome.SAT_OUT))
    assert made(fixtures)[:2] == [(Decimal("5.2"), 6), (0, 6)]
    assert (made(fixtures)[6], made(fixtures)[8]) == ((0, 0), (0, 6))
    assert shares([7, 9], fixtures) == {7: 50, 9: 0}


def test_leaving_after_a_good_round_does_not_keep_its_percentage():
    first = pairs_round(played(1, 1), played(2, 2), played(3, 3))
    second = pairs_round(played(1, 1), played(2, 2), number=2)
    assert shares([5], first) == {5: 100}
    assert shares([5], first + second) == {5: Decimal("66.67")}
    assert shares([5], first, penalties=[Penalty(5, 1, Decimal(2))]) == {5: 75}


def test_a_team_adds_its_two_rooms():
    assert teams(played(3, 2, 1), played(3, -1, 3)) == [(2, 1), (0, -1)]
    assert teams(played(3, 2), played(3, None)) == [(1, 0), (1, 0)]


def test_a_forfeit_in_either_room_loses_the_match():
    # The first team sits North-South in the closed room.
    assert teams(played(3, 3), Result(Outcome.FORFEIT, winner=0, boards=(1,))) == [(0, 0), (2, 0)]
    assert teams(played(3, 3), Result(Outcome.FORFEIT, winner=1, boards=(1,))) == [(2, 2), (0, -2)]
    assert teams(played(3, 3), Result(Outcome.BOTH_ABSENT)) == [(0, 0), (0, 0)]
