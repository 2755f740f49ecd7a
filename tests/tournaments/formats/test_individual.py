from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from tournaments.formats.errors import DrawError, NoPairingError
from tournaments.formats.individual import draw_individual, most_individual_rounds
from tournaments.formats.results import Fixture


def play(count, rounds, seed=0):
    fixtures = []
    for number in range(1, rounds + 1):
        players = Random(f"{seed} {number}").sample(range(count), count)
        draw = draw_individual(players, fixtures, seed=seed, rounds_left=rounds - number)
        assert sorted(player for pairing in draw for side in pairing.sides for player in side) == sorted(
            players
        )
        assert sum(not pairing.sides[1] for pairing in draw) == count % 4
        fixtures += [Fixture(number, pairing.sides) for pairing in draw]
    return fixtures


def partners(fixtures):
    return [frozenset(side) for fixture in fixtures if fixture.sides[1] for side in fixture.sides]


def opponents(fixtures):
    return [frozenset(pair) for fixture in fixtures for pair in product(*fixture.sides)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("count", range(4, 14))
def test_a_small_field_lasts_until_partners_run_out_with_byes_in_turn(count, seed):
    fixtures = play(count, most_individual_rounds(count), seed)
    assert max(Counter(partners(fixtures)).values()) == 1
    byes = dict.fromkeys(range(count), 0)
    for fixture in fixtures:
        byes[fixture.sides[0][0]] += fixture.is_bye
    assert max(byes.values()) - min(byes.values()) <= 1
    with pytest.raises(NoPairingError, match="no_new_partners"):
        draw_individual(range(count), fixtures)


@pytest.mark.parametrize("rounds", [2, 3, 4])
def test_no_seating_of_eight_repeats_fewer_opponents(rounds):
    fixtures = play(8, rounds, seed=rounds)
    used, met = set(partners(fixtures)), set(opponents(fixtures))

    def repeats(tables):
        return sum(frozenset(pair) in met for sides in tables for pair in product(*sides))

    seatings = (((0, a), (b, c), (d, e), (f, g)) for a, b, c, d, e, f, g in permutations(range(1, 8)))
    fewest = min(repeats([s[:2], s[2:]]) for s in seatings if used.isdisjoint(map(frozenset, s)))
    draw = draw_individual(range(8), fixtures)
    assert repeats([pairing.sides for pairing in draw]) == fewest
    assert sum(reason.values.get("count", 0) for pairing in draw for reason in pairing.reasons) == fewest


@pytest.mark.parametrize(("count", "rounds"), [(16, 4), (23, 5), (40, 7)])
def test_a_larger_field_meets_nobody_twice(count, rounds):
    fixtures = play(count, rounds)
    assert max(Counter(partners(fixtures)).values()) == max(Counter(opponents(fixtures)).values()) == 1


def test_the_seed_fixes_the_draw():
    assert play(20, 3, seed=1) == play(20, 3, seed=1)
    assert draw_individual(range(20), seed=1) != draw_individual(range(20), seed=2)


def test_partners_repeat_only_when_allowed():
    (table,) = draw_individual(range(4), play(4, 3), allow_repeats=True)
    assert table.reasons[0].to_json() == {"code": "repeated_partners", "count": 2}


def test_three_players_are_too_few():
    with pytest.raises(DrawError, match="too_few_entries needed=4"):
        draw_individual(range(3))
