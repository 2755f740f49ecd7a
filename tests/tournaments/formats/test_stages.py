import random
from itertools import combinations

import pytest

from tournaments.formats.advancement import qualifiers as tiers_of
from tournaments.formats.brackets import seed_lines
from tournaments.formats.competition import Competition, Meetings
from tournaments.formats.errors import DrawError
from tournaments.formats.groups import snake_groups
from tournaments.formats.plan_json import read_plan
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import LEVELS, Fixture, Result
from tournaments.formats.round_robin import cycle_length, round_robin_round
from tournaments.formats.seeding import bracket_order
from tournaments.formats.state import EntryState, Settled, StageState


def group_table(group, levels):
    fixtures = [
        Fixture(index + 1, pairing.sides, (Result(levels=levels(*pairing.sides)),))
        for index in range(cycle_length(len(group)))
        for pairing in round_robin_round(group, index)
        if pairing.sides[1]
    ]
    return list(group), fixtures


def played(groups, count, withdrawn=()):
    knockout = {"system": "knockout", "takes": {"stage": 1, "places": [1, count]}}
    first, second = read_plan([{"system": "round_robin", "groups": len(groups)}, knockout])
    lineup, fixtures = [entries for entries, _ in groups], [each for _, played in groups for each in played]
    stages = [
        StageState(first, STANDARD, Settled(lineup), is_published=True, rounds=[1], fixtures=fixtures),
        StageState(second, STANDARD),
    ]
    entries = [EntryState(entry, is_present=entry not in withdrawn) for group in lineup for entry in group]
    return Competition(stages, entries, 0, Meetings())


def qualifiers(groups, count, withdrawn=()):
    competition = played(groups, count, withdrawn)
    return bracket_order(tiers_of(competition, competition.stage(2)))


def lower_id_wins(margin):
    return lambda first, second: (margin, "2") if first < second else ("2", margin)


def test_groups_are_dealt_there_and_back():
    assert snake_groups(range(1, 11), 4) == [[1, 8, 9], [2, 7, 10], [3, 6], [4, 5]]
    with pytest.raises(DrawError, match="bad_group_count count=7 groups=4"):
        snake_groups(range(7), 4)


def test_one_table_sends_its_top_entries_that_are_still_there():
    table = group_table(range(1, 7), lower_id_wins("5"))
    assert qualifiers([table], 4, withdrawn={2}) == [1, 3, 4, 5]
    assert qualifiers([table], 8) == [1, 2, 3, 4, 5, 6]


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
    competition = played(tables, groups * each)
    tables = competition.tables(competition.stage(1))
    for place in range(each):
        assert set(seeded[place * groups :][:groups]) == {table[place].entry for table in tables}
    lines = seed_lines(len(seeded))
    part = {entry: lines.index(seed) * each // len(lines) for seed, entry in enumerate(seeded, 1)}
    for table in tables:
        assert all(part[a.entry] != part[b.entry] for a, b in combinations(table[:each], 2))
