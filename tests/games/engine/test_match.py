import json

import pytest

from games.engine.match import SideChange, leading_side, opening_score, score_hand
from games.engine.rules import PRESETS, make_rules
from games.engine.seats import parse_order


def scores(orders, preset="suqian", start="22", **options):
    rules = make_rules(preset, {"starting_levels": list(start), **options})
    history = [opening_score(rules)]
    for order in orders.split():
        history.append(score_hand(history[-1], parse_order(order.rstrip("!")), rules, awarded="!" in order))
    return history[1:]


@pytest.mark.parametrize(
    ("orders", "settings", "levels"),
    [
        ("0123 0123 0123 0123", {}, "4:2 6:2 9:2 K:2"),
        ("0123 0123 0123 0123", {"preset": "national"}, "4:2 6:2 8:2 T:2"),
        ("13 13 0123 0123 0123 0123", {}, "2:5 2:8 4:8 6:8 9:7 K:5"),
        ("02 1302 0132", {}, "5:2 5:5 6:5"),
        ("0123 0123 2103 0123", {"start": "2T"}, "4:T 6:T 8:9 T:7"),
        ("0123 0123 2301 0123 2301", {"start": "2T"}, "4:T 6:T 8:T T:T Q:T"),
        ("0123 0123 2301 0123 2301", {"start": "2T", "streaks": "cumulative"}, "4:T 6:T 8:T J:9 K:9"),
        ("0123 2103 02 20", {"start": "2T"}, "4:T 6:T 9:9 Q:7"),  # only the larger loss
        ("02 20 0213", {"start": "2T", "double_down": "play_out"}, "5:T 8:T J:9"),
        ("1032 1032 0132", {"start": "52"}, "5:4 5:6 5:6"),  # a gain and a loss for one side
        ("02", {"start": "K2"}, "A:2"),
        ("0123 0123 02! 0123", {}, "4:2 6:2 9:2 Q:2"),
        ("0123 0123 13! 0123", {}, "4:2 6:2 6:5 9:4"),
    ],
)
def test_levels(orders, settings, levels):
    assert " ".join(":".join(score.levels) for score in scores(orders, **settings)) == levels


def test_the_next_hand_is_the_first_finishers():
    assert [(score.level, score.owner) for score in scores("02 1023")] == [("5", 0), ("3", 1)]


@pytest.mark.parametrize(("start", "level", "owner"), [("22", "2", None), ("5T", "T", 1), ("K3", "K", 0)])
def test_the_first_hand_is_the_higher_sides(start, level, owner):
    score = opening_score(make_rules(options={"starting_levels": list(start)}))
    assert (score.level, score.owner) == (level, owner)


@pytest.mark.parametrize(("order", "winner"), [("02", 0), ("0123", 0), ("0132", None), ("13", None)])
def test_passing_ace_needs_a_partner_who_is_not_last(order, winner):
    assert scores(order, start="A5")[-1].winner == winner


def test_the_winning_hand_changes_no_level_and_ends_the_match():
    score = scores("0123 2103 0123", start="T9")[-1]
    assert (score.levels, score.winner, score.points, score.hands) == (("A", "9"), 0, (6, 0), 3)
    with pytest.raises(ValueError, match="side 0 has passed A"):
        score_hand(score, (0, 2), make_rules())


def test_a_double_down_in_the_other_sides_hand_only_takes_the_hand():
    _, taken, won = scores("02 13 31", start="KA")
    assert (taken.levels, taken.winner, taken.owner, taken.level) == (("A", "A"), None, 1, "A")
    assert (won.winner, leading_side(won, make_rules())) == (1, 1)


def test_any_hand_passes_ace_only_for_a_side_already_there():
    assert [score.winner for score in scores("02 13", start="KA", pass_ace="any_hand")] == [None, 1]


def test_a_side_drops_after_its_last_attempt_at_ace():
    history = scores("1023 0132 0132 2130", "national", start="A2", ace_attempts=3)
    assert [score.ace_attempts[0] for score in history] == [1, 1, 2, 0]
    assert history[-1].change[0] == SideChange("A", "2", gain=1, failed_at_ace=True, dropped_from_ace=True)
    assert (history[-1].level, history[-1].owner) == ("2", 0)


def test_the_change_explains_the_last_hand():
    assert scores("13 13 0123 0123 0123 0123")[-1].change == (
        SideChange("9", "K", gain=2, streak_bonus=2),
        SideChange("7", "5", streak_loss=2),
    )


def test_an_awarded_hand_earns_no_tribute():
    assert [score.last_order for score in scores("02 02!")] == [(0, 2), None]


def test_at_a_fixed_level_points_decide_and_nobody_passes_ace():
    history = scores("02 13 1023", fixed_level="A")
    assert {(score.level, score.levels, score.winner) for score in history} == {("A", ("A", "A"), None)}
    assert [leading_side(score, make_rules(options={"fixed_level": "A"})) for score in history] == [
        0,
        None,
        1,
    ]


def test_otherwise_the_higher_level_leads():
    assert [leading_side(score, make_rules()) for score in scores("0132 0123 02", start="25")] == [1, None, 0]


@pytest.mark.parametrize("order", ["", "0", "01", "012", "0122", "0124", "01230", "ab", "０２"])
def test_impossible_orders(order):
    with pytest.raises(ValueError, match="finishing order"):
        parse_order(order)


def test_rules_survive_json():
    changed = make_rules("national", {"starting_levels": ("5", "T"), "ace_attempts": 3, "tribute": False})
    for rules in (*PRESETS.values(), changed):
        assert make_rules(options=json.loads(json.dumps(rules.as_dict()))) == rules


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("colour", "red"),
        ("streaks", "on"),
        ("streaks", []),
        ("ace_attempts", 0),
        ("ace_attempts", True),
        ("starting_levels", "25"),
        ("starting_levels", ["2", "B"]),
        ("fixed_level", "10"),
        ("tribute", "no"),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        make_rules(options={name: value})
