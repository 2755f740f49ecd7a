"""The ranking of a stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from tournaments.formats._tally import Tally, Value
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.results import EntryId, Fixture, Penalty
from tournaments.formats.scheme import FINAL_TIE_BREAKS, Scheme, TieBreak

_LOWER_IS_BETTER = (TieBreak.PREVIOUS_RANK, TieBreak.LOT)


@dataclass(frozen=True, slots=True)
class Row:
    """One entry's line in the standings. Its points are net of its penalties.

    `tie_breaks` has a value for each one in force, in order: None where it does not apply, and a
    position (lower is better) for the previous rank and the lot. `decided_by` is the last one needed
    to part the entry from its neighbours: `SHARED` if none did, and None before any result.
    """

    rank: int
    entry: EntryId
    match_points: Decimal
    level_points: Decimal
    wins: int
    draws: int
    losses: int
    byes: int
    forfeits: int
    match_penalty: Decimal
    level_penalty: Decimal
    tie_breaks: Mapping[TieBreak, Decimal | int | None]
    decided_by: TieBreak | None

    @property
    def score(self) -> Decimal:
        """The value that the ranking starts with, and so the one that a Swiss draw goes by."""
        return Decimal(next(iter(self.tie_breaks.values())) or 0)

    @property
    def per_match(self) -> tuple[Fraction, ...]:
        """Its score and points a match, so that groups of different sizes compare fairly."""
        rounds = max(1, self.wins + self.draws + self.losses + self.byes)
        return tuple(
            Fraction(points) / rounds for points in (self.score, self.match_points, self.level_points)
        )


def tie_break_order(scheme: Scheme, *, round_robin: bool = False) -> tuple[TieBreak, ...]:
    """The tie-breaks that have a value in each row: the columns of a standings table."""
    first, *rest = scheme.tie_breaks
    if scheme.tie_breaks[-1] not in FINAL_TIE_BREAKS:
        rest.append(TieBreak.LOT)
    # Where all meet all, opponents' points only mirror an entry's own.
    mirrors = (TieBreak.OPPONENT_MATCH_POINTS, TieBreak.OPPONENT_LEVEL_POINTS) if round_robin else ()
    return first, *(tie_break for tie_break in rest if tie_break not in (TieBreak.SHARED, *mirrors))


def standings(
    scheme: Scheme,
    entries: Sequence[EntryId],
    fixtures: Iterable[Fixture],
    *,
    penalties: Iterable[Penalty] = (),
    seed: Seed = 0,
    after_round: int | None = None,
    round_robin: bool = False,
) -> list[Row]:
    """A row for each of `entries`, best first: now, or as things stood after a round.

    Give the entries in seed order, which is their order until there is a result. The fixtures may
    name other entries too (withdrawn ones, say), which count as opponents but get no row.
    """
    if after_round is not None:
        fixtures = [fixture for fixture in fixtures if fixture.round <= after_round]
        penalties = [penalty for penalty in penalties if penalty.round <= after_round]
    table = _Table(scheme, entries, seed, round_robin)
    rounds = list(table.advance(fixtures, penalties))
    return table.rows(started=bool(rounds))


def ranks_by_round(
    scheme: Scheme,
    entries: Sequence[EntryId],
    fixtures: Iterable[Fixture],
    *,
    penalties: Iterable[Penalty] = (),
    seed: Seed = 0,
    round_robin: bool = False,
) -> dict[int, dict[EntryId, int]]:
    """For each round that has a result, every entry's rank after it."""
    table = _Table(scheme, entries, seed, round_robin)
    return {
        number: dict(zip(entries, table.ranks, strict=True)) for number in table.advance(fixtures, penalties)
    }


class _Table:
    """Ranks a stage round after round, since a tie can go back to the rank a round earlier.

    Its lists run parallel to the entries.
    """

    def __init__(self, scheme: Scheme, entries: Sequence[EntryId], seed: Seed, round_robin: bool) -> None:
        self._entries = entries
        self._order = tie_break_order(scheme, round_robin=round_robin)
        self._tally = Tally(scheme)
        drawn = {entry: place for place, entry in enumerate(in_drawn_order(entries, seed, "standings"), 1)}
        self._lots = [drawn[entry] for entry in entries]
        self._columns: list[Sequence[Value | None]] = []
        self._keys: list[tuple[Value, ...]] = []
        self._best_first: list[int] = []
        self.ranks: list[int] = []

    def advance(self, fixtures: Iterable[Fixture], penalties: Iterable[Penalty]) -> Iterator[int]:
        """Ranks each round that has a result, and yields its number."""
        by_round = defaultdict(list)
        for fixture in fixtures:
            if fixture.results:
                by_round[fixture.round].append(fixture)
        numbers = sorted(by_round)
        waiting = sorted(penalties, key=lambda penalty: -penalty.round)
        for number in numbers:
            self._tally.add_round(by_round[number])
            # A penalty given in a round that has no result yet shows at once.
            while waiting and (waiting[-1].round <= number or number == numbers[-1]):
                self._tally.add_penalty(waiting.pop())
            self._rank(self._lots)
            yield number
        if not numbers:
            for penalty in waiting:
                self._tally.add_penalty(penalty)
            self._rank(range(1, len(self._entries) + 1))

    def rows(self, *, started: bool) -> list[Row]:
        tally = self._tally
        deciders = self._deciders()
        # Ranked by the exact share, and shown with two decimals.
        shown = [
            [round(value or 0, 2) for value in column] if tie_break == TieBreak.PERCENTAGE else column
            for tie_break, column in zip(self._order, self._columns, strict=True)
        ]
        values = list(zip(*shown, strict=True))
        rows = []
        for index in self._best_first:
            entry = self._entries[index]
            total = tally.totals[entry]
            rows.append(
                Row(
                    rank=self.ranks[index],
                    entry=entry,
                    match_points=total.match_points - tally.match_penalties[entry],
                    level_points=total.level_points - tally.level_penalties[entry],
                    wins=total.wins,
                    draws=total.draws,
                    losses=total.losses,
                    byes=total.byes,
                    forfeits=total.forfeits,
                    match_penalty=tally.match_penalties[entry],
                    level_penalty=tally.level_penalties[entry],
                    tie_breaks=dict(zip(self._order, values[index], strict=True)),
                    decided_by=deciders[index] if started else None,
                )
            )
        return rows

    def _rank(self, lots: Sequence[int]) -> None:
        self._columns = []
        for tie_break in self._order:
            self._columns.append(lots if tie_break == TieBreak.LOT else self._column(tie_break))
        sortable = [
            [-(value or 0) for value in column]
            if tie_break in _LOWER_IS_BETTER
            else [value or 0 for value in column]
            for tie_break, column in zip(self._order, self._columns, strict=True)
        ]
        keys = self._keys = list(zip(*sortable, strict=True))
        self._best_first = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
        ranks = self.ranks = [1] * len(keys)
        for place, (above, index) in enumerate(pairwise(self._best_first), 2):
            ranks[index] = ranks[above] if keys[index] == keys[above] else place

    def _column(self, tie_break: TieBreak) -> Sequence[Value | None]:
        if tie_break == TieBreak.HEAD_TO_HEAD:
            return self._head_to_head()
        if tie_break == TieBreak.PREVIOUS_RANK:
            return self.ranks or [None] * len(self._entries)
        return self._tally.column(tie_break, self._entries)

    def _head_to_head(self) -> list[Value | None]:
        level = defaultdict(list)
        for index, value in enumerate(self._columns[0]):
            level[value].append(index)
        column: list[Value | None] = [None] * len(self._entries)
        for tied in level.values():
            if len(tied) == 2:
                for index, rival in (tied, tied[::-1]):
                    column[index] = self._tally.points_against(self._entries[index], self._entries[rival])
        return column

    def _deciders(self) -> list[TieBreak]:
        depths = [0] * len(self._entries)
        for above, below in pairwise(self._best_first):
            depth = 0
            while depth < len(self._order) and self._keys[above][depth] == self._keys[below][depth]:
                depth += 1
            depths[above] = max(depths[above], depth)
            depths[below] = depth
        names = (*self._order, TieBreak.SHARED)
        return [names[depth] for depth in depths]
