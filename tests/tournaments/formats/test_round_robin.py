import tracemalloc
from collections import Counter
from itertools import permutations

import pytest

from tournaments.formats.round_robin import (
    club_match_length,
    club_match_round,
    cycle_length,
    round_robin_round,
)


def round_robin(entries, double=False):
    return [round_robin_round(entries, index) for index in range(cycle_length(len(entries)) * (1 + double))]


def test_the_berger_table_for_eight():
    rounds = [" ".join(f"{p.sides[0][0]}-{p.sides[1][0]}" for p in draw) for draw in round_robin(range(1, 9))]
    assert rounds[:3] == ["1-8 2-7 3-6 4-5", "8-5 6-4 7-3 1-2", "2-8 3-1 4-7 5-6"]


@pytest.mark.parametrize("size", range(2, 18))
def test_all_meet_all_once_a_cycle_and_swap_sides_in_the_second(size):
    single, double = round_robin(range(size)), round_robin(range(size), double=True)
    assert double[: len(single)] == single
    assert len(double) == 2 * len(single) == 2 * (size - 1 + size % 2)
    for draw in double:
        assert sorted(entry for pairing in draw for side in pairing.sides for entry in side) == [*range(size)]
    tables = Counter(pairing.sides[0] + pairing.sides[1] for draw in double for pairing in draw)
    byes = {(entry,): 2 for entry in range(size) if size % 2}
    assert tables == dict.fromkeys(permutations(range(size), 2), 1) | byes
    assert len({frozenset(p.sides) for draw in single for p in draw}) == sum(map(len, single))


@pytest.mark.parametrize("sizes", [(1, 1), (4, 4), (3, 5), (2, 2, 2), (1, 3, 2, 4)])
def test_in_a_club_match_each_entry_meets_every_entry_of_the_other_clubs_once(sizes):
    clubs = [[10 * club + n for n in range(size)] for club, size in enumerate(sizes)]
    everyone = [entry for club in clubs for entry in club]
    rounds = [club_match_round(clubs, index) for index in range(club_match_length(sizes))]
    for draw in rounds:
        assert sorted(entry for pairing in draw for entry in pairing.entries) == everyone
    met = Counter(pairing.entries for draw in rounds for pairing in draw if not pairing.is_rest)
    assert met == {frozenset((a, b)): 1 for a in everyone for b in everyone if a // 10 != b // 10}


def test_one_round_of_the_largest_field_is_made_without_the_others():
    tracemalloc.start()
    last = round_robin_round(range(2048), 2046)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(last) == 1024
    assert peak < 2_000_000
