import random
from dataclasses import replace
from decimal import Decimal

import pytest

from tournaments.formats.lots import in_drawn_order, lot
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import LEVELS, Fixture, Outcome, Penalty, Result
from tournaments.formats.standings import ranks_by_round, standings
from tournaments.formats.tie_breaks import TieBreak


def played(number, first, second, levels):
    return Fixture(number, ((first,), (second,)), (Result(levels=tuple(levels)),))


def by(*tie_breaks):
    return replace(STANDARD, tie_breaks=tie_breaks)


def summary(rows):
    return [(row.rank, row.entry, row.decided_by) for row in rows]


TWO_ROUNDS = [
    played(1, 1, 2, "K8"),
    played(1, 3, 4, "55"),
    Fixture(1, ((5,), ()), (Result(Outcome.BYE),)),
    played(2, 1, 5, "46"),
    Fixture(2, ((3,), (2,)), (Result(Outcome.FORFEIT, winner=0),)),
    Fixture(2, ((4,), ()), (Result(Outcome.SAT_OUT),)),
]


@pytest.mark.parametrize(
    ("tie_break", "values"),
    [
        ("match_points", [2, 0, 3, 1, 3.5]),
        ("level_points", [29, 8, 30, 13, 32]),
        ("wins", [1, 0, 1, 0, 1]),
        # A pair's meeting has one table, so these are its wins and its match points.
        ("meetings_won", [1, 0, 1, 0, 1]),
        ("meeting_points", [2, 0, 3, 1, 3.5]),
        ("level_difference", [3, -5, 0, 0, 2]),
        ("levels_gained", [13, 6, 3, 3, 4]),
        ("opponent_match_points", [3.5, 5, 1, 3, 2]),
        ("opponent_level_points", [40, 59, 21, 30, 29]),
        ("progressive", [4, 0, 4, 2, 5]),
        ("progressive_without_first", [2, 0, 3, 1, 3.5]),
    ],
)
def test_each_total_worked_by_hand(tie_break, values):
    rows = standings(by(tie_break), [1, 2, 3, 4, 5], TWO_ROUNDS)
    assert {row.entry: row.tie_breaks[tie_break] for row in rows} == dict(enumerate(values, 1))
    assert [row.score for row in rows] == sorted(values, reverse=True)


def test_before_any_result_every_entry_is_listed_in_seed_order():
    rows = standings(STANDARD, [7, 3, 5], [Fixture(1, ((7,), (5,)))])
    assert summary(rows) == [(1, 7, None), (2, 3, None), (3, 5, None)]
    assert standings(STANDARD, [], []) == []


def test_head_to_head_parts_exactly_two():
    fixtures = [played(1, 1, 2, "23"), played(2, 1, 8, "32"), played(2, 2, 9, "23")]
    rows = standings(STANDARD, [1, 2], fixtures)
    assert summary(rows) == [(1, 2, "head_to_head"), (2, 1, "head_to_head")]
    # Entry 9 is level with them on match points, though not on level points.
    assert {row.tie_breaks["head_to_head"] for row in standings(STANDARD, [1, 2, 9], fixtures)} == {None}


def test_a_tie_goes_back_to_the_rank_a_round_earlier():
    fixtures = [played(1, 1, 3, "23"), played(1, 2, 4, "32"), played(2, 1, 5, "32"), played(2, 2, 6, "23")]
    for seed in range(5):
        rows = standings(STANDARD, [1, 2], fixtures, seed=seed)
        assert summary(rows) == [(1, 2, "previous_rank"), (2, 1, "previous_rank")]


@pytest.mark.parametrize("level_rounds", range(8))
def test_the_previous_rank_reaches_back_however_long_two_were_level(level_rounds):
    fixtures = [played(1, 1, 3, "23"), played(1, 2, 4, "32"), played(2, 1, 5, "32"), played(2, 2, 6, "23")]
    for number in range(3, 3 + level_rounds):
        fixtures += [played(number, 1, 10 + number, "55"), played(number, 2, 20 + number, "55")]
    for seed in range(5):
        rows = standings(STANDARD, [1, 2], fixtures, seed=seed)
        assert [(row.entry, row.tie_breaks["previous_rank"]) for row in rows] == [(2, 1), (1, 2)]


@pytest.mark.parametrize("seed", range(10))
def test_a_long_event_has_the_ranks_that_ranking_every_round_gives(seed):
    rng, fixtures = random.Random(seed), []
    scheme = by("match_points", "level_points", "previous_rank", rng.choice(["lot", "shared"]))
    for number in range(1, 10):
        order = rng.sample(range(12), 12)
        fixtures += [played(number, *order[at : at + 2], rng.choice(["32", "23"])) for at in range(0, 12, 2)]
    chart = ranks_by_round(scheme, range(12), fixtures, seed=seed)
    for number in range(2, 10):
        rows = standings(scheme, range(12), fixtures, seed=seed, after_round=number)
        assert {row.entry: row.rank for row in rows} == chart[number]
        assert {row.entry: row.tie_breaks["previous_rank"] for row in rows} == chart[number - 1]


def test_shared_places():
    fixtures = [played(1, 1, 2, "32"), played(1, 3, 4, "32")]
    rows = standings(by("match_points", "shared"), [1, 2, 3, 4], fixtures)
    assert summary(rows) == [(1, 1, "shared"), (1, 3, "shared"), (3, 2, "shared"), (3, 4, "shared")]


def test_the_lot_follows_the_seed_and_not_the_order_of_entry():
    fixtures = [played(1, 1, 2, "55")]
    winners = [standings(STANDARD, [1, 2], fixtures, seed=seed)[0].entry for seed in range(20)]
    assert winners == [standings(STANDARD, [2, 1], fixtures, seed=seed)[0].entry for seed in range(20)]
    assert set(winners) == {1, 2}


def test_lots_never_change_between_releases():
    assert lot(7, "standings", 1) == 5908381854471417116
    assert in_drawn_order(range(6), 7, "standings") == [0, 3, 1, 4, 5, 2]


def test_a_penalty_comes_off_the_total_from_its_round_and_costs_opponents_nothing():
    penalties = [Penalty(5, 2, Decimal(1), Decimal(3)), Penalty(2, 3, level_points=Decimal(1))]
    now = {row.entry: row for row in standings(STANDARD, range(1, 6), TWO_ROUNDS, penalties=penalties)}
    assert (now[5].rank, now[5].match_points, now[5].level_points, now[5].level_penalty) == (2, 2.5, 29, 3)
    assert now[2].level_points == 7
    assert now[1].tie_breaks["opponent_match_points"] == 3.5
    then = standings(STANDARD, range(1, 6), TWO_ROUNDS, penalties=penalties, after_round=1)
    assert then == standings(STANDARD, range(1, 6), TWO_ROUNDS[:3])


def test_a_round_robin_ignores_opponents_points():
    assert "opponent_match_points" not in standings(STANDARD, [1], [], round_robin=True)[0].tie_breaks


def test_each_individual_scores_what_the_pair_scored():
    rows = standings(STANDARD, [1, 2, 3, 4], [Fixture(1, ((1, 4), (2, 3)), (Result(levels=("K", "8")),))])
    values = {row.entry: (row.level_points, row.tie_breaks["opponent_match_points"]) for row in rows}
    assert values == {1: (18, 0), 4: (18, 0), 2: (8, 4), 3: (8, 4)}


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_tie_breaks_ranks_by_the_values_that_it_shows(seed):
    rng = random.Random(seed)
    middle = [name for name in TieBreak if name not in ("match_points", "lot", "cut", "shared")]
    scheme = by("match_points", *rng.sample(middle, rng.randint(0, 5)), rng.choice(["lot", "shared"]))
    fixtures = []
    for number in (1, 2, 3):
        order = rng.sample(range(10), 10)
        fixtures += [played(number, *order[i : i + 2], rng.choices(LEVELS[:2], k=2)) for i in range(0, 10, 2)]
    rows = standings(scheme, range(10), rng.sample(fixtures, len(fixtures)), seed=seed)

    def key(row):
        return [-(v or 0) if n in ("lot", "previous_rank") else v or 0 for n, v in row.tie_breaks.items()]

    for row in rows:
        assert row.rank == 1 + sum(key(other) > key(row) for other in rows)
        depth = scheme.tie_breaks.index(row.decided_by)
        assert sum(key(other)[:depth] == key(row)[:depth] for other in rows) > 1
        assert (
            row.decided_by == "shared" or sum(key(o)[: depth + 1] == key(row)[: depth + 1] for o in rows) == 1
        )
    chart = ranks_by_round(scheme, range(10), fixtures, seed=seed)
    for number in (1, 2, 3):
        then = standings(scheme, range(10), fixtures, seed=seed, after_round=number)
        assert chart[number] == {row.entry: row.rank for row in then}
