import random

from tournaments.formats.series import Finish, Leg, Rule, hundredths, series_table


def leg(order, division=""):
    """Each word is an entry, and each of its letters is credited."""
    return Leg([Finish(tuple(word), place, 0, division) for place, word in enumerate(order.split(), 1)])


def qualified(rule, *legs):
    return {line.key: line.qualified_in for line in series_table(rule, legs, {}) if line.has_qualified}


def test_an_average_is_rounded_half_up_before_the_adjustment():
    legs = [Leg([Finish(("a",), 1, points)]) for points in (100, 101, 0)]
    [line] = series_table(Rule(best=2, is_average=True), legs, {"a": -50})
    assert (line.points, hundredths("0.125")) == (51, 13)


def test_a_second_win_passes_down_only_if_the_rule_says_so():
    legs = leg("a b c d"), leg("a c b d")
    points = (400, 300, 200, 100)
    assert qualified(Rule(points, qualify_each=1, qualify_top=1), *legs) == {"a": 0}
    passing = Rule(points, qualify_each=1, qualify_top=1, pass_down=True)
    assert qualified(passing, *legs) == {"a": 0, "c": 1, "b": None}


def test_the_best_of_a_leg_are_entries_of_each_division():
    both = Leg([*leg("ab cd ef", "open").finishes, *leg("gh ij kl", "seniors").finishes])
    assert qualified(Rule((100,), qualify_each=2), both).keys() == set("abcdghij")


def test_all_who_share_the_last_place_qualify_but_nobody_who_came_too_seldom():
    rule = Rule((900, 200, 100), qualify_top=1, qualify_each=1, least_attendance=2)
    assert qualified(rule, leg("x ab c"), leg("y ab c")) == {"a": None, "b": None}


def test_a_club_counts_only_its_best_entries_and_a_player_only_once():
    rule = Rule((400, 300, 200, 100), adds_entries=True)
    lines = series_table(rule, [leg("a b b b")._replace(entries_counted=2)], {})
    assert [(line.key, line.points, line.outings[0].place) for line in lines] == [
        ("b", 500, 1),
        ("a", 400, 2),
    ]
    assert series_table(Rule((400, 300)), [leg("ab ac")], {})[0].points == 400


def test_random_seasons_agree_with_adding_up_by_hand():
    chance = random.Random(9)
    for _ in range(100):
        orders = [chance.sample("abcdefgh", chance.randint(1, 8)) for _ in range(chance.randint(1, 6))]
        points, best = sorted(chance.choices(range(10), k=8), reverse=True), chance.randint(1, 6)
        lines = series_table(Rule(tuple(points), best=best), [leg(" ".join(each)) for each in orders], {})
        for line in lines:
            earned = [points[order.index(line.key)] for order in orders if line.key in order]
            assert line.points == sum(sorted(earned)[-best:])
            assert line.rank == 1 + sum(other.points > line.points for other in lines)
