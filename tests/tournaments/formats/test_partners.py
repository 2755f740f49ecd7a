import random
from collections import Counter

import pytest

from tournaments.formats.partners import as_before, balanced, by_lot


@pytest.mark.parametrize("size", [1, 2, 4])
def test_everybody_is_placed_once_and_fewer_than_an_entry_are_left(size):
    chance = random.Random(size)
    for count in range(30):
        people = chance.sample(range(100), count)
        earlier = [chance.sample(range(100), size) for _ in range(200)]
        ratings = {person: chance.randrange(5) for person in people}
        for groups, left in (
            by_lot(people, size, count),
            balanced(ratings, size, count),
            as_before(people, earlier, size, count),
        ):
            assert sorted([*left, *(person for group in groups for person in group)]) == sorted(people)
            assert {len(group) for group in groups} <= {size}
            assert len(left) == count % size


def test_the_strongest_plays_with_the_weakest():
    groups, _left = balanced({person: 100 * person for person in range(8)}, 2, 1)
    assert sorted(groups) == [[4, 3], [5, 2], [6, 1], [7, 0]]
    teams, _left = balanced({person: person for person in range(12)}, 4, 1)
    assert {sum(team) for team in teams} == {22}


def test_the_latest_partner_who_has_come_is_kept():
    groups, left = as_before([1, 2, 3, 4, 5, 6], [[1, 9], [2, 3], [1, 2], [1, 4]], 2, 1)
    assert (sorted(map(sorted, groups)), left) == ([[1, 4], [2, 3], [5, 6]], [])


def test_who_is_left_over_is_a_matter_of_lot_and_spares_last_weeks():
    ratings = {person: person for person in range(5)}
    left = Counter(balanced(ratings, 2, seed, spared={3}).left_over[0] for seed in range(200))
    assert left.keys() == {0, 1, 2, 4}
    assert min(left.values()) > 30
