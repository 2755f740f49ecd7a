"""Ranks by round: a line for each entry, ending at its name. Every rank has a row, so names never overlap."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.standings import ranks_by_round
from tournaments.ui.drawings._text import truncated

_ROW = 28
_LEFT = 44
_TOP = 16
_PHONE_PLOT = 150
_LEAST_STEP = 26
_LEADER = 18
_LABEL = 160
_LABEL_EMS = 11
_Ranks = Mapping[int, Mapping[int, int]]


@dataclass(frozen=True, slots=True)
class Dot:
    x: int
    y: int
    rank: int


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    name: str
    label: str
    dots: list[Dot]
    label_y: int


@dataclass(frozen=True, slots=True)
class Chart:
    """`rounds` are (number, x) and `ranks` are (rank, y). The lines are in order of the last rank."""

    title: str
    width: int
    height: int
    label_x: int
    rounds: list[tuple[int, int]]
    ranks: list[tuple[int, int]]
    lines: list[Line]


def rank_charts(tournament: Tournament, name_of: Callable[[Entry], str]) -> list[Chart]:
    """One chart, or one for each group of a group stage. None before the first result."""
    ranks = ranks_by_round(tournament)
    if not ranks:
        return []
    tables = StandingsTables(tournament)
    first, *others = tables.standings.stages
    # Only then does `ranks_by_round` give the ranks in the groups.
    is_alone = not first.stage.is_knockout and not any(other.stage.is_opening for other in others)
    if not (first.groups and is_alone):
        return [_chart("", list(entries_of(tournament).values()), ranks, name_of)]
    numbers = {round.number for round in tournament.rounds.all() if round.stage_numbers == [1]}
    in_groups = {number: ranks[number] for number in numbers & ranks.keys()}
    return [
        _chart(tables.group_name(first, number), [row.entry for row in rows], in_groups, name_of)
        for number, rows in first.groups.items()
    ]


def _chart(title: str, entries: list[Entry], ranks: _Ranks, name_of: Callable[[Entry], str]) -> Chart:
    gaps = max(0, len(ranks) - 1)
    step = max(_LEAST_STEP, _PHONE_PLOT // max(1, gaps))
    rounds = [(number, _LEFT + index * step) for index, number in enumerate(sorted(ranks))]
    trails = {
        entry: [Dot(x, _y(rank), rank) for number, x in rounds if (rank := ranks[number].get(entry.pk))]
        for entry in entries
    }
    ranked = sorted((entry for entry in entries if trails[entry]), key=lambda entry: trails[entry][-1].rank)
    lines = [
        Line(entry, name_of(entry), truncated(name_of(entry), _LABEL_EMS), trails[entry], _y(row))
        for row, entry in enumerate(ranked, 1)
    ]
    lowest = max([len(lines), *(dot.rank for line in lines for dot in line.dots)])
    label_x = _LEFT + gaps * step + _LEADER
    axis = [(rank, _y(rank)) for rank in range(1, lowest + 1)]
    return Chart(title, label_x + _LABEL, _y(lowest) + _ROW // 2, label_x, rounds, axis, lines)


def _y(rank: int) -> int:
    return _TOP + rank * _ROW
