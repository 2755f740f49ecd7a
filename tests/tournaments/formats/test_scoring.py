import json
import pickle
from dataclasses import replace
from decimal import Decimal
from itertools import product

import pytest

from tournaments.formats.errors import ResultError, SchemeError
from tournaments.formats.presets import FIVE_HANDS, HUNDRED_POINTS, ONE_POINT, PRESETS, STANDARD
from tournaments.formats.results import LEVELS, Fixture, Outcome, Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import (
    fixture_winner,
    is_removed,
    score_fixture,
    score_result,
)
from tournaments.formats.slips import check_result, slip_fields
from tournaments.wording.errors import error_text

FORFEIT = Outcome.FORFEIT
FIVE_ORDERS = ((0, 2), (1, 0, 3, 2), (2, 1, 3, 0), (3, 1, 0, 2), (0, 2, 1, 3))


def written(scores):
    first, second = scores
    return f"{first.match_points}:{second.match_points} {first.level_points}:{second.level_points}"


@pytest.mark.parametrize(
    ("scheme", "result", "expected"),
    [
        (STANDARD, Result(levels=("K", "8")), "2:0 18:8"),
        (STANDARD, Result(levels=("2", "3")), "0:2 12:14"),
        (STANDARD, Result(levels=("A", "2")), "2:0 25:1"),
        (STANDARD, Result(levels=("A+", "2")), "2:0 26:0"),
        (STANDARD, Result(levels=("A+", "A")), "2:0 14:12"),
        (STANDARD, Result(levels=("9", "9"), last_hand_winner=1), "1:1 13:13"),
        (STANDARD, Result(levels=("9", "9"), winner=1), "0:2 13:13"),
        (STANDARD, Result(Outcome.BYE), "1.5:0 17:0"),
        (STANDARD, Result(Outcome.SAT_OUT), "0:0 0:0"),
        (STANDARD, Result(Outcome.BOTH_ABSENT), "0:0 0:0"),
        (STANDARD, Result(FORFEIT, winner=1), "0:2 0:17"),
        (STANDARD, Result(FORFEIT, ("K", "3"), winner=0), "2:0 23:0"),
        (STANDARD, Result(FORFEIT, ("K", "3"), winner=1), "0:2 0:17"),
        (ONE_POINT, Result(levels=("5", "5")), "0.5:0.5 13:13"),
        (ONE_POINT, Result(FORFEIT, winner=0), "1:-1 17:0"),
        (ONE_POINT, Result(Outcome.BOTH_ABSENT), "-1:-1 0:0"),
        (ONE_POINT, Result(Outcome.BYE), "1:0 17:0"),
        (HUNDRED_POINTS, Result(levels=("8", "5")), "2:0 64:36"),
        (HUNDRED_POINTS, Result(levels=("8", "8"), last_hand_winner=1), "0:2 48:52"),
        (HUNDRED_POINTS, Result(levels=("4", "4"), hands=((1, 0, 3, 2), (0, 1, 2, 3))), "2:0 52:48"),
        (HUNDRED_POINTS, Result(levels=("A+", "2")), "2:0 100:0"),
        (FIVE_HANDS, Result(hands=FIVE_ORDERS), "2:0 7:5"),
        (FIVE_HANDS, Result(hand_points=(4, 4)), "1:1 4:4"),
        (FIVE_HANDS, Result(FORFEIT, hand_points=(9, 1), winner=0), "2:0 9:0"),
    ],
)
def test_points(scheme, result, expected):
    check_result(scheme, result)
    assert written(score_result(scheme, result)) == expected


@pytest.mark.parametrize("scheme", [STANDARD, HUNDRED_POINTS])
def test_level_points_share_out_the_total_whichever_side_is_first(scheme):
    for levels in product(LEVELS, LEVELS[:-1]):
        scores = score_result(scheme, Result(levels=levels, last_hand_winner=0))
        assert sum(score.level_points for score in scores) == scheme.level_total
        assert min(score.level_points for score in scores) >= 0
        assert scores[::-1] == score_result(scheme, Result(levels=levels[::-1], last_hand_winner=1))


def test_a_forfeit_is_a_win_a_bye_is_not_and_neither_has_a_level_difference():
    stayed, left = score_result(STANDARD, Result(FORFEIT, ("K", "3"), winner=0))
    bye, _ = score_result(STANDARD, Result(Outcome.BYE))
    assert (stayed.wins, left.losses, left.forfeits, bye.wins, bye.byes) == (1, 1, 1, 0, 1)
    assert stayed.level_difference == left.level_difference == bye.level_difference == 0


@pytest.mark.parametrize(
    ("scheme", "slip", "code"),
    [
        (STANDARD, {}, "levels_required"),
        (STANDARD, {"levels": ("K", "")}, "levels_required"),
        (STANDARD, {"levels": ("K", "1")}, "bad_level"),
        (STANDARD, {"levels": ("A+", "A+")}, "both_passed_ace"),
        (STANDARD, {"levels": ("A+", "5"), "last_hand_winner": 1}, "last_hand_disagrees"),
        (STANDARD, {"levels": ("K", "5"), "winner": 1}, "winner_disagrees"),
        (STANDARD, {"levels": ("K", "5"), "winner": 2}, "bad_side"),
        (STANDARD, {"levels": ("K", "5"), "hands": ((0, 1),)}, "bad_order"),
        (STANDARD, {"outcome": FORFEIT}, "winner_required"),
        (STANDARD, {"outcome": FORFEIT, "levels": ("A+", "5"), "winner": 1}, "already_won"),
        (STANDARD, {"outcome": Outcome.BYE, "levels": ("K", "5")}, "not_played"),
        (HUNDRED_POINTS, {"levels": ("5", "5")}, "last_hand_winner_required"),
        (HUNDRED_POINTS, {"levels": ("5", "5"), "last_hand_winner": 0, "winner": 1}, "last_hand_disagrees"),
        (FIVE_HANDS, {"levels": ("2", "2")}, "hand_points_required"),
        (FIVE_HANDS, {"hand_points": (-1, 9)}, "hand_points_required"),
        (FIVE_HANDS, {"hand_points": (10**12, 0)}, "impossible_hand_points"),
        (FIVE_HANDS, {"hand_points": (7, 6), "hands": FIVE_ORDERS}, "hand_points_disagree"),
    ],
)
def test_a_slip_that_cannot_be_right(scheme, slip, code):
    with pytest.raises(ResultError) as refusal:
        check_result(scheme, Result(**slip))
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.code, str(copy)) == (code, str(refusal.value))


def test_exactly_the_totals_that_five_hands_can_make_are_accepted():
    matches = product([-3, -2, -1, 1, 2, 3], repeat=5)
    possible = {(sum(v for v in hands if v > 0), -sum(v for v in hands if v < 0)) for hands in matches}
    for points in product(range(18), repeat=2):
        if points in possible:
            check_result(FIVE_HANDS, Result(hand_points=points))
        else:
            with pytest.raises(ResultError, match=r"impossible_hand_points .*hands=5"):
                check_result(FIVE_HANDS, Result(hand_points=points))


def test_a_knockout_tie_needs_a_winner():
    with pytest.raises(ResultError, match="winner_required"):
        check_result(STANDARD, Result(levels=("7", "7")), knockout=True)


def test_forms_ask_only_for_what_the_scheme_needs():
    assert slip_fields(STANDARD) == ("levels",)
    assert slip_fields(STANDARD, knockout=True) == ("levels", "winner")
    assert slip_fields(HUNDRED_POINTS, knockout=True) == ("levels", "last_hand_winner")
    assert slip_fields(FIVE_HANDS) == ("hand_points",)


@pytest.mark.parametrize("scheme", PRESETS.values(), ids=PRESETS)
def test_a_scheme_survives_json_and_pickle(scheme):
    assert Scheme.from_json(json.loads(json.dumps(scheme.to_json()))) == scheme
    assert {pickle.loads(pickle.dumps(scheme))} == {scheme}


def test_points_are_read_exactly_and_written_plainly():
    scheme = Scheme.from_json({"draw": 0.1, "bye": "1.50", "win": "1E+1"})
    assert scheme.draw * 3 == Decimal("0.3")
    assert [scheme.to_json()[name] for name in ("bye", "win")] == ["1.5", "10"]


@pytest.mark.parametrize(
    ("setting", "value", "code"),
    [
        *[("win", bad, "bad_points") for bad in ("two", "NaN", "inf", "1e9999999", "2.001", None, True, [2])],
        ("win", 0, "points_out_of_order"),
        ("level_base", 12, "winner_share"),
        ("level_step", -1, "bad_setting"),
        ("basis", "luck", "bad_setting"),
        ("hand_values", [1, 2, 3], "bad_setting"),
        ("hand_values", "321", "bad_setting"),
        ("hand_count", -1, "bad_setting"),
        ("last_hand_breaks_tie", "no", "bad_setting"),
        ("lateness", [[10, "3"], [5, "4"]], "bad_setting"),
        ("match_penalties", [0], "bad_setting"),
        ("tie_breaks", [], "bad_setting"),
        ("tie_breaks", ["wins", "wins"], "repeated_tie_break"),
        ("tie_breaks", ["head_to_head"], "tie_break_cannot_lead"),
        ("tie_breaks", ["wins", "lot", "shared"], "tie_break_must_be_last"),
        ("wins", 2, "unknown_setting"),
    ],
)
def test_an_unusable_setting_is_named(setting, value, code):
    with pytest.raises(SchemeError) as refusal:
        Scheme.from_json({setting: value})
    assert (refusal.value.code, refusal.value.values["setting"]) == (code, setting)
    assert error_text(refusal.value).endswith(".")


def test_a_second_forfeit_removes_unless_there_is_no_limit():
    assert [is_removed(STANDARD, forfeits) for forfeits in (1, 2)] == [False, True]
    assert not is_removed(replace(STANDARD, forfeit_limit=0), 9)


def test_a_team_fixture_adds_its_tables():
    fixture = Fixture(1, ((1,), (2,)), (Result(levels=("3", "2")), Result(levels=("2", "K"))))
    assert written(score_fixture(STANDARD, fixture)) == "2:2 16:36"
    assert fixture_winner(STANDARD, fixture) == 1
    level = replace(fixture, results=(Result(levels=("3", "2")), Result(levels=("2", "3"))))
    assert fixture_winner(STANDARD, level) is None
    assert fixture_winner(STANDARD, replace(level, decider=0)) == 0


@pytest.mark.parametrize(
    ("sides", "outcome"),
    [(((1,), (1,)), Outcome.BOTH_ABSENT), (((1,), ()), Outcome.BOTH_ABSENT), (((1,), (2,)), Outcome.BYE)],
)
def test_a_fixture_refuses_sides_that_do_not_fit(sides, outcome):
    with pytest.raises(ResultError, match="bad_sides"):
        Fixture(1, sides, (Result(outcome),))
