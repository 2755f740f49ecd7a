"""Seats individuals four to a table with the fewest repeated partners, then opponents."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from tournaments.formats._matching import cheapest_pairs
from tournaments.formats.draws import History
from tournaments.formats.lots import lot
from tournaments.formats.results import EntryId

Pair = tuple[EntryId, EntryId]
Table = tuple[Pair, Pair]

_EXACT_TABLES = 4
_PATIENCE = 150
_LEAST_REACH = 32


class Seating:
    def __init__(self, history: History, count: int) -> None:
        self._history = history
        # A first repeat of an opponent outweighs any unevenness in how often opponents have met.
        self._opponent_unit = count * (len(history.rounds) + 1)
        self._partner_unit = self._opponent_unit * 2 * count

    def cost(self, table: Table) -> int:
        (a, b), (c, d) = table
        partners, opponents = self._history.partners, self._history.opponents
        cost = (partners[a].get(b, 0) + partners[c].get(d, 0)) * self._partner_unit
        for met in (opponents[a].get(c), opponents[a].get(d), opponents[b].get(c), opponents[b].get(d)):
            if met:
                cost += self._opponent_unit + len(met)
        return cost

    def tables_for(self, pairs: Sequence[Pair]) -> list[Table]:
        """The best opponents for partners that are settled."""
        count, opponents = len(pairs), self._history.opponents
        # Wide enough to hold a best answer, by the argument that narrows the Swiss draw.
        reach = max(_LEAST_REACH, 2 * max(len(opponents[a]) + len(opponents[b]) for a, b in pairs) + 1)
        edges = [
            (i, j, self.cost((pairs[i], pairs[j]))) for j in range(count) for i in range(max(0, j - reach), j)
        ]
        return [(pairs[i], pairs[j]) for i, j in cheapest_pairs(count, edges)]

    def improve(self, tables: list[Table], seed: str) -> list[Table]:
        """The best seating of up to 16 players. For more, reseats three tables at a time while that helps."""
        if len(tables) <= _EXACT_TABLES:
            return self._best(_players(tables)) if any(map(self.cost, tables)) else tables
        tables = list(tables)
        step = idle = 0
        while idle < _PATIENCE and (flawed := [i for i, table in enumerate(tables) if self.cost(table)]):
            step += 1
            chosen = [flawed[lot(seed, step) % len(flawed)]]
            others = [i for i in range(len(tables)) if i != chosen[0]]
            chosen += [others.pop(lot(seed, step, pick) % len(others)) for pick in range(2)]
            old = [tables[i] for i in chosen]
            # Shuffling lets the search wander among seatings that are equally good.
            new = self._best(sorted(_players(old), key=lambda player: lot(seed, step, "order", player)))
            idle = 0 if sum(map(self.cost, new)) < sum(map(self.cost, old)) else idle + 1
            for i, table in zip(chosen, new, strict=True):
                tables[i] = table
        return tables

    def _best(self, players: Sequence[EntryId]) -> list[Table]:
        @cache
        def one_table(a: EntryId, b: EntryId, c: EntryId, d: EntryId) -> tuple[int, Table]:
            ways = (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))
            return min(((self.cost(way), way) for way in ways), key=lambda option: option[0])

        @cache
        def seat(left: tuple[EntryId, ...]) -> tuple[int, tuple[Table, ...]]:
            if len(left) == 4:
                cost, table = one_table(*left)
                return cost, (table,)
            best: tuple[int, tuple[Table, ...]] | None = None
            for three in combinations(left[1:], 3):
                cost, table = one_table(left[0], *three)
                if best is None or cost < best[0]:
                    more, rest = seat(tuple([player for player in left[1:] if player not in three]))
                    if best is None or cost + more < best[0]:
                        best = (cost + more, (table, *rest))
            assert best is not None
            return best

        return list(seat(tuple(players))[1])


def _players(tables: Sequence[Table]) -> list[EntryId]:
    return [player for table in tables for pair in table for player in pair]
