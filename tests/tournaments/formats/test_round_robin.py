from collections import Counter
from itertools import permutations

import pytest

from tournaments.formats.round_robin import round_robin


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
