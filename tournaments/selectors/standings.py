"""Standings, worked out once for each settled version of a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from core.caching import cached_by_version
from tournaments.formats.results import EntryId
from tournaments.formats.scheme import TieBreak, kinds_of_points
from tournaments.formats.standings import Row, standings, tie_break_order
from tournaments.models import Entry, Stage, Tournament
from tournaments.selectors._roster import shared_entries
from tournaments.selectors.results import TournamentResults


@dataclass(frozen=True, slots=True)
class Standing:
    """One entry's line. Points are those of the first stage, net of penalties.

    `tie_breaks` and `decided_by` are as in `formats.standings.Row`. When `in_knockout`, the bracket gives
    the rank, and an entry that is `still_in` stands at the place that it is sure of.
    """

    entry: Entry
    rank: int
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
    group: int | None
    group_rank: int | None
    in_knockout: bool
    still_in: bool

    def total(self, kind: TieBreak) -> Decimal | int | None:
        """Both kinds of points and the wins are there even where they break no tie."""
        first, second = kinds_of_points(self.tie_breaks)
        usual: dict[TieBreak, Decimal | int] = {
            first: self.match_points,
            second: self.level_points,
            TieBreak.WINS: self.wins,
        }
        return usual.get(kind, self.tie_breaks.get(kind))


@dataclass(frozen=True, slots=True)
class Standings:
    """`tie_breaks` are the columns in force, and `after_round` the last round that counts (0: none)."""

    rows: list[Standing]
    tie_breaks: tuple[TieBreak, ...]
    after_round: int

    @property
    def headline(self) -> tuple[TieBreak, ...]:
        """The totals that every list shows: both kinds of points, after a duplicate pair's percentage."""
        share = (TieBreak.PERCENTAGE,) if TieBreak.PERCENTAGE in self.tie_breaks else ()
        return *share, *kinds_of_points(self.tie_breaks)

    @property
    def groups(self) -> dict[int, list[Standing]]:
        """A group stage's tables by number, each row with its rank in the group. Empty in other formats."""
        tables: dict[int, list[Standing]] = {}
        for row in sorted(self.rows, key=lambda row: (row.group or 0, row.group_rank or 0)):
            if row.group and row.group_rank:
                tables.setdefault(row.group, []).append(replace(row, rank=row.group_rank))
        return tables


def standings_of(tournament: Tournament, after_round: int | None = None) -> Standings:
    """The whole ranking, now or after a round: the knockout's places, then the rest, the disqualified last.

    Every entry has a row, except those on the waiting list. Callers share the rows' entries: only read them.
    """
    lines, order, last = _ranking(_version(tournament), tournament.pk, after_round)
    entries = shared_entries(tournament)
    return Standings(
        [line.standing(entries[line.row.entry]) for line in lines if line.row.entry in entries], order, last
    )


def ranks_by_round(tournament: Tournament) -> Mapping[int, Mapping[EntryId, int]]:
    """For each round that has a result, each entry's rank after it (in a group stage, in its group)."""
    return _ranks_by_round(_version(tournament), tournament.pk)


@dataclass(slots=True)
class _Line:
    row: Row
    rank: int
    group: int | None = None
    in_knockout: bool = False
    still_in: bool = False

    def standing(self, entry: Entry) -> Standing:
        row = self.row
        return Standing(
            entry,
            self.rank,
            row.match_points,
            row.level_points,
            row.wins,
            row.draws,
            row.losses,
            row.byes,
            row.forfeits,
            row.match_penalty,
            row.level_penalty,
            row.tie_breaks,
            None if self.in_knockout else row.decided_by,
            self.group,
            row.rank if self.group else None,
            self.in_knockout,
            self.still_in,
        )


def _version(tournament: Tournament) -> int:
    """From the database, because the caller's copy may be from before a change."""
    return Tournament.objects.values_list("settled_version", flat=True).get(pk=tournament.pk)


@cached_by_version(maxsize=32)
def _ranking(pk: int, after_round: int | None) -> tuple[list[_Line], tuple[TieBreak, ...], int]:
    ledger = TournamentResults(Tournament.objects.get(pk=pk))
    order = tie_break_order(ledger.scheme, round_robin=ledger.stages[0].stage.is_round_robin)
    counted = [
        number for number in _rounds_with_results(ledger) if after_round is None or number <= after_round
    ]
    return _lines(ledger, after_round), order, max(counted, default=0)


@cached_by_version(maxsize=8)
def _ranks_by_round(pk: int) -> dict[int, dict[EntryId, int]]:
    ledger = TournamentResults(Tournament.objects.get(pk=pk))
    first = ledger.stages[0]
    ranks = {} if first.stage.is_knockout else ledger.ranks(first)
    for number in sorted(_rounds_with_results(ledger) - ranks.keys()):
        ranks[number] = {line.row.entry: line.rank for line in _lines(ledger, number)}
    return ranks


def _rounds_with_results(ledger: TournamentResults) -> set[int]:
    return {fixture.round for part in ledger.stages for fixture in part.fixtures if fixture.results}


def _lines(ledger: TournamentResults, after_round: int | None) -> list[_Line]:
    first, last = ledger.stages[0], ledger.stages[-1]
    grouped = first.stage.kind == Stage.Kind.GROUPS and first.is_published
    lines: dict[EntryId, _Line] = {}
    keys: dict[EntryId, tuple[Any, ...]] = {}
    for group, table in enumerate(ledger.tables(first, after_round), 1):
        for row in table:
            lines[row.entry] = _Line(row, row.rank, group if grouped else None)
            keys[row.entry] = (1, row.rank, *(-points for points in (row.per_match if grouped else ())))
    # Entries that a fixed schedule left out, having withdrawn or never checked in.
    left_out = [entry for entry in ledger.statuses if entry not in lines]
    for row in standings(ledger.scheme, left_out, (), round_robin=first.stage.is_round_robin):
        lines[row.entry], keys[row.entry] = _Line(row, row.rank), (2,)
    reached = last.is_published and (after_round is None or any(n <= after_round for n in last.rounds))
    if last.stage.is_knockout and reached:
        for placing in ledger.knockout(last, after_round).placings():
            keys[placing.entry] = (0, placing.rank)
            lines[placing.entry].in_knockout, lines[placing.entry].still_in = True, placing.still_in
    for entry, status in ledger.statuses.items():
        if status == Entry.Status.DISQUALIFIED:
            keys[entry] = (3, *keys[entry])
    places: dict[tuple[Any, ...], int] = {}
    ranked = sorted(lines, key=keys.__getitem__)
    for place, entry in enumerate(ranked, 1):
        lines[entry].rank = places.setdefault(keys[entry], place)
    return [lines[entry] for entry in ranked]
