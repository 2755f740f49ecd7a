import random
from itertools import combinations

import pytest

from tournaments.formats.brackets import seed_lines
from tournaments.formats.errors import DrawError
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import LEVELS, Fixture, Result
from tournaments.formats.round_robin import round_robin
from tournaments.formats.stages import qualifiers, snake_groups
from tournaments.formats.standings import standings


def group_table(group, levels):
    fixtures = [
        Fixture(number, pairing.sides, (Result(levels=levels(*pairing.sides)),))
        for number, draw in enumerate(round_robin(group), 1)
        for pairing in draw
        if pairing.sides[1]
    ]
    return standings(STANDARD, group, fixtures, round_robin=True)


def lower_id_wins(margin):
    return lambda first, second: (margin, "2") if first < second else ("2", margin)


def test_groups_are_dealt_there_and_back():
    assert snake_groups(range(1, 11), 4) == [[1, 8, 9], [2, 7, 10], [3, 6], [4, 5]]
    with pytest.raises(DrawError, match="7 entries cannot make 4 groups"):
        snake_groups(range(7), 4)


def test_one_table_sends_its_top_entries_that_are_still_there():
    table = group_table(range(1, 7), lower_id_wins("5"))
    assert qualifiers([table], 4, withdrawn={2}) == [1, 3, 4, 5]
    with pytest.raises(DrawError, match="At least 8"):
        qualifiers([table], 8)


def test_the_best_runner_up_fills_the_last_place_by_points_a_match():
    groups = {(1, 2, 3): "3", (4, 5, 6): "K", (7, 8, 9, 10, 11): "5"}
    assert qualifiers([group_table(g, lower_id_wins(margin)) for g, margin in groups.items()], 4) == [
        4,
        7,
        1,
        8,
    ]


@pytest.mark.parametrize(("groups", "each"), [*[(n, 2) for n in range(2, 10)], (2, 4), (4, 4), (8, 4)])
def test_group_mates_meet_as_late_as_can_be(groups, each):
    rng = random.Random(groups)
    dealt = snake_groups(range(groups * 5), groups)
    tables = [group_table(group, lambda *_: tuple(rng.sample(LEVELS, 2))) for group in dealt]
    seeded = qualifiers(tables, groups * each)
    for place in range(each):
        assert set(seeded[place * groups :][:groups]) == {table[place].entry for table in tables}
    lines = seed_lines(len(seeded))
    part = {entry: lines.index(seed) * each // len(lines) for seed, entry in enumerate(seeded, 1)}
    for table in tables:
        assert all(part[a.entry] != part[b.entry] for a, b in combinations(table[:each], 2))
