"""A Swiss round for 1,024 entries, and one for 256 against networkx on the full graph."""

import time
from functools import partial
from itertools import combinations

import networkx

from benchmarks._swiss_event import cpu_seconds, entrants, play
from tournaments.formats._swiss_costs import LaterRound
from tournaments.formats.draws import History
from tournaments.formats.plan import Apart
from tournaments.formats.swiss import draw_swiss

TARGET_SECONDS = 2
TARGET_RATIO = 20


def large_rounds() -> bool:
    fixtures = play(1024, 8)
    met = True
    for clubs in (0, 64, 8, 2):
        times = []
        for number in (1, 2, 5, 9):
            earlier = [fixture for fixture in fixtures if fixture.round < number]
            draw = partial(draw_swiss, entrants(1024, earlier, clubs), earlier, apart=Apart.PREFER)
            times.append(cpu_seconds(draw))
        print(
            f"Swiss, 1,024 entries, {clubs} clubs, slowest of rounds 1, 2, 5 and 9: "
            f"{max(times):.2f} s of CPU (target: at most {TARGET_SECONDS})"
        )
        met &= max(times) <= TARGET_SECONDS
    return met


def against_networkx() -> bool:
    fixtures = play(256, 8)
    field = entrants(256, fixtures, clubs=16)
    opponents = History(fixtures).opponents
    met = {each.id: {other: len(rounds) for other, rounds in opponents[each.id].items()} for each in field}
    cost = LaterRound(field, met).cost
    graph = networkx.Graph()
    graph.add_weighted_edges_from((i, j, cost(i, j)) for i, j in combinations(range(256), 2))

    start = time.process_time()
    pairings = draw_swiss(field, fixtures, apart=Apart.PREFER)
    middle = time.process_time()
    theirs = networkx.min_weight_matching(graph)
    ratio = (time.process_time() - middle) / (middle - start)

    numbers = {entrant.id: number for number, entrant in enumerate(field)}
    ours = [[numbers[entry] for (entry,) in pairing.sides] for pairing in pairings]
    same = sum(cost(*pair) for pair in ours) == sum(cost(*pair) for pair in theirs)
    print(
        f"Swiss, 256 entries: {ratio:.0f} times as fast as networkx on the full graph, at "
        f"{'the same' if same else 'A DIFFERENT'} cost (target: at least {TARGET_RATIO}, the same cost)"
    )
    return same and ratio >= TARGET_RATIO


def main() -> int:
    return int(not all([large_rounds(), against_networkx()]))


if __name__ == "__main__":
    raise SystemExit(main())
