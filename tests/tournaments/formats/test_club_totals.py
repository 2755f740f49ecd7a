from decimal import Decimal

import pytest

from tournaments.formats.club_totals import ClubRule, Member, club_totals
from tournaments.formats.errors import SchemeError


def totals(clubs, **rule):
    """`clubs` has a character for each place, and a dot for an entry with no club."""
    members = [Member(n, club.strip("."), n, Decimal("1.5")) for n, club in enumerate(clubs, 1)]
    return [(each.rank, each.club, each.total) for each in club_totals(ClubRule.from_json(rule), members)]


def test_points_for_places_are_the_default():
    clubs = "东南.西西南..北"
    assert totals(clubs) == [(1, "南", 10), (2, "东", 9), (3, "西", 9), (4, "北", 0)]
    assert totals(clubs, best=1) == [(1, "东", 9), (2, "南", 7), (3, "西", 5), (4, "北", 0)]
    assert totals(clubs, by="match_points")[:2] == [(1, "南", 3), (2, "西", 3)]
    assert totals(clubs, points=[3, 2.5])[:2] == [(1, "东", 3), (2, "南", 2.5)]


def test_the_sum_of_places_and_then_the_better_place():
    assert totals("AC.BB.C....A", by="places") == [(1, "C", 9), (2, "B", 9), (3, "A", 13)]


def test_match_points_and_then_level_difference():
    members = [
        Member(1, "A", 1, Decimal(4), level_difference=3),
        Member(2, "B", 2, Decimal(4), level_difference=8),
    ]
    found = club_totals(ClubRule.from_json({"by": "match_points"}), members)
    assert [(each.club, each.then) for each in found] == [("B", 8), ("A", 3)]


@pytest.mark.parametrize(
    ("too_few", "expected"),
    [
        (None, [(1, "B", 5), (2, "C", 9), (3, "A", 1)]),
        ("unranked", [(1, "B", 5), (2, "C", 9), (None, "A", 1)]),
        ("count", [(1, "B", 5), (2, "A", 7), (3, "C", 9)]),
    ],
)
def test_a_club_cannot_win_a_sum_of_places_by_being_short(too_few, expected):
    assert totals("ABBCC", by="places", too_few=too_few) == expected


@pytest.mark.parametrize(
    "rule",
    [
        "places",
        {"by": "luck"},
        {"bye": "places"},
        {"best": 0},
        {"best": 1.5},
        {"best": True},
        {"points": [1, 2]},
        {"points": ["NaN"]},
        {"points": []},
        {"by": "places", "points": [3]},
        {"is_live": "no"},
    ],
)
def test_an_unusable_rule_is_refused(rule):
    with pytest.raises(SchemeError):
        ClubRule.from_json(rule)
