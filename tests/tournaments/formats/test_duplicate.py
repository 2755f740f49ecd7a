from fractions import Fraction

import pytest

from tournaments.formats.duplicate import BoardResult, board_scores, board_value, pair_standings, team_result
from tournaments.formats.errors import ResultError
from tournaments.formats.presets import DUPLICATE_TEAMS
from tournaments.formats.scoring import score_result

BOARD_ONE = [BoardResult(1, (1, 2), 3), BoardResult(1, (3, 4), -1), BoardResult(1, (5, 6), -1)]


def test_board_values():
    orders = [(2, 0), (0, 2, 1, 3), (0, 1, 2, 3), (2, 1, 3, 0), (1, 0, 2, 3), (3, 0, 1, 2), (1, 3)]
    assert [board_value(order) for order in orders] == [3, 3, 2, 1, -1, -2, -3]
    with pytest.raises(ResultError, match="finishing order"):
        board_value((0, 1))


def test_matchpoints_compare_pairs_that_held_the_same_cards():
    points = {score.entry: score.matchpoints for score in board_scores(BOARD_ONE)}
    assert points == {1: 4, 3: 1, 5: 1, 2: 0, 4: 3, 6: 3}


def test_pairs_rank_by_their_share_of_what_they_could_have_made():
    results = [*BOARD_ONE, BoardResult(2, (1, 3), 1), BoardResult(2, (2, 4), 2), BoardResult(3, (1, 4), 3)]
    assert [(row.rank, row.entry, row.share) for row in pair_standings(range(1, 8), results)] == [
        (1, 6, Fraction(3, 4)),
        (2, 1, Fraction(2, 3)),
        (3, 3, Fraction(1, 2)),
        (4, 4, Fraction(1, 2)),
        (5, 2, Fraction(1, 3)),
        (6, 5, Fraction(1, 4)),
        (7, 7, None),
    ]


def test_a_pair_plays_a_board_once():
    with pytest.raises(ResultError, match="Entry 1 has two results for board 1"):
        board_scores([*BOARD_ONE, BoardResult(1, (7, 1), 2)])


def test_a_team_adds_its_two_rooms():
    first, second = score_result(DUPLICATE_TEAMS, team_result([(3, 3), (2, -1), (1, 3)]))
    assert (first.match_points, first.level_difference, second.level_difference) == (2, 1, -1)
