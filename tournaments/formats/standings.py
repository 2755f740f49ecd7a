"""The ranking of one table of a stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise
from typing import Any, TypedDict, Unpack

from tournaments.formats._tally import Tally
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.results import EntryId, Fixture, Penalty, Score
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import fixture_scorer, score_meeting
from tournaments.formats.tie_breaks import RULES, Table, TieBreak, Value

# The previous rank can reach back to round 1, but two entries are seldom level for longer than this.
_ROUNDS_RANKED = 4


@dataclass(frozen=True, slots=True)
class Row:
    """One entry's line in the standings. Its points include those carried in, and are net of penalties.

    `tie_breaks` has a value for each one in force, in order: None where it does not apply, and a
    position (lower is better) for the previous rank, the lot and the cut. `decided_by` is the last one
    needed to part the entry from its neighbours: `SHARED` if none did, and None before any result.
    `key` holds the exact values that were compared, higher being better.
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
    level_difference: int
    match_penalty: Decimal
    level_penalty: Decimal
    tie_breaks: Mapping[TieBreak, Value | None]
    decided_by: TieBreak | None
    key: tuple[Any, ...]
    matches: int

    @property
    def score(self) -> Decimal:
        """The value that the ranking starts with, and so the one that a Swiss draw goes by."""
        first = next(iter(self.tie_breaks.values())) or 0
        return first[0] if isinstance(first, tuple) else Decimal(first)

    @property
    def per_match(self) -> tuple[Fraction, ...]:
        """Its score and points a match, so that groups of different sizes compare fairly."""
        rounds = max(1, self.matches)
        return tuple(
            Fraction(points) / rounds for points in (self.score, self.match_points, self.level_points)
        )


class Circumstances(TypedDict, total=False):
    """What a ranking depends on besides its fixtures."""

    penalties: Iterable[Penalty]
    # The points that entries start with.
    carried: Mapping[EntryId, Score]
    cuts: Sequence[Sequence[EntryId]]
    seed: Seed
    round_robin: bool


def tie_break_order(scheme: Scheme, *, round_robin: bool = False) -> tuple[TieBreak, ...]:
    """The tie-breaks that have a value in each row. An order that nothing ends is ended by the lot."""
    order = (round_robin and scheme.round_robin_tie_breaks) or scheme.tie_breaks
    first, *rest = order if RULES[order[-1]].is_final else (*order, TieBreak.LOT)
    return first, *(
        each
        for each in rest
        if each != TieBreak.SHARED and not (round_robin and RULES[each].skipped_in_round_robin)
    )


def standings(
    scheme: Scheme,
    entries: Sequence[EntryId],
    fixtures: Iterable[Fixture],
    *,
    after_round: int | None = None,
    **circumstances: Unpack[Circumstances],
) -> list[Row]:
    """A row for each of `entries`, best first: now, or as things stood after a round.

    Give the entries in seed order, which is their order until there is a result. The fixtures may
    name other entries too (withdrawn ones, say), which count as opponents but get no row.
    """
    fixtures, penalties = list(fixtures), list(circumstances.get("penalties", ()))
    if after_round is not None:
        fixtures = [fixture for fixture in fixtures if fixture.round <= after_round]
        penalties = [penalty for penalty in penalties if penalty.round <= after_round]
    ranking = _Ranking(scheme, entries, circumstances)
    rounds = list(ranking.advance(fixtures, penalties, only_last=_ROUNDS_RANKED))
    if ranking.needs_earlier_rounds:
        ranking = _Ranking(scheme, entries, circumstances)
        rounds = list(ranking.advance(fixtures, penalties))
    return ranking.rows(started=bool(rounds))


def ranks_by_round(
    scheme: Scheme,
    entries: Sequence[EntryId],
    fixtures: Iterable[Fixture],
    **circumstances: Unpack[Circumstances],
) -> dict[int, dict[EntryId, int]]:
    """For each round that has a result, every entry's rank after it."""
    ranking = _Ranking(scheme, entries, circumstances)
    return {
        number: dict(zip(entries, ranking.ranks, strict=True))
        for number in ranking.advance(fixtures, circumstances.get("penalties", ()))
    }


class _Ranking:
    """Ranks a table round after round, since a tie can go back to the rank a round earlier.

    Its lists run parallel to the entries.
    """

    def __init__(self, scheme: Scheme, entries: Sequence[EntryId], circumstances: Circumstances) -> None:
        self._entries = entries
        self._bye_is_win = scheme.bye_is_win
        self._order = tie_break_order(scheme, round_robin=circumstances.get("round_robin", False))
        self._tally = Tally(
            fixture_scorer(scheme), partial(score_meeting, scheme), circumstances.get("carried", {})
        )
        by_lot = in_drawn_order(entries, circumstances.get("seed", 0), "standings")
        drawn = {entry: place for place, entry in enumerate(by_lot, 1)}
        lots = [drawn[entry] for entry in entries]
        self._table = Table(entries, self._tally, lots, circumstances.get("cuts", ()))
        self._columns: list[Sequence[Any]] = []
        self._keys: list[tuple[Any, ...]] = []
        self._best_first: list[int] = []
        # If rounds were skipped: for each one ranked since, the columns that come before the previous rank.
        self._history: list[list[Sequence[Any]]] = []
        self.ranks: list[int] = []

    @property
    def needs_earlier_rounds(self) -> bool:
        """Whether two entries were level after each earlier round that was ranked."""
        records = sorted(zip(*chain.from_iterable(self._history[:-1]), strict=True))
        return any(one == other for one, other in pairwise(records))

    def advance(
        self, fixtures: Iterable[Fixture], penalties: Iterable[Penalty], only_last: int = 0
    ) -> Iterator[int]:
        """Ranks each round that has a result, or only the last so many, and yields its number."""
        by_round = defaultdict(list)
        for fixture in fixtures:
            if fixture.results:
                by_round[fixture.round].append(fixture)
        numbers = sorted(by_round)
        ranked = numbers[-only_last:]
        waiting = sorted(penalties, key=lambda penalty: -penalty.round)
        for number in numbers:
            self._tally.add_round(by_round[number])
            # A penalty given in a round that has no result yet shows at once.
            while waiting and (waiting[-1].round <= number or number == numbers[-1]):
                self._tally.add_penalty(waiting.pop())
            if number >= ranked[0]:
                self._rank()
                if ranked != numbers and TieBreak.PREVIOUS_RANK in self._order:
                    self._history.append(self._table.earlier[: self._order.index(TieBreak.PREVIOUS_RANK)])
                yield number
        if not numbers:
            for penalty in waiting:
                self._tally.add_penalty(penalty)
            self._table.lots = range(1, len(self._entries) + 1)
            self._rank()

    def rows(self, *, started: bool) -> list[Row]:
        tally = self._tally
        deciders = self._deciders()
        shown = [
            list(map(show, column)) if (show := RULES[tie_break].shown) else column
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
                    level_difference=total.level_difference,
                    match_penalty=tally.match_penalties[entry],
                    level_penalty=tally.level_penalties[entry],
                    tie_breaks=dict(zip(self._order, values[index], strict=True)),
                    decided_by=deciders[index] if started else None,
                    key=self._keys[index],
                    matches=total.wins + total.draws + total.losses + (0 if self._bye_is_win else total.byes),
                )
            )
        return rows

    def _rank(self) -> None:
        table = self._table
        table.previous_ranks, table.earlier, self._columns = self.ranks, [], []
        for rule in map(RULES.__getitem__, self._order):
            column = rule.column(table)
            self._columns.append(column)
            if rule.lower_is_better:
                table.earlier.append([-(value or 0) for value in column])
            else:
                table.earlier.append([value or 0 for value in column] if rule.only_for_ties else column)
        keys = self._keys = list(zip(*table.earlier, strict=True))
        self._best_first = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
        ranks = self.ranks = [1] * len(keys)
        for place, (above, index) in enumerate(pairwise(self._best_first), 2):
            ranks[index] = ranks[above] if keys[index] == keys[above] else place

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
