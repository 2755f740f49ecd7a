"""What a table of standings can be ranked by. Each tie-break is one function, registered with its rule."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any

from tournaments.formats._tally import Tally
from tournaments.formats.results import EntryId

Value = Decimal | int | tuple[Decimal, ...]


class TieBreak(StrEnum):
    MATCH_POINTS = "match_points"
    LEVEL_POINTS = "level_points"
    HEAD_TO_HEAD = "head_to_head"
    HEAD_TO_HEAD_ALL = "head_to_head_all"
    WINS = "wins"
    MEETINGS_WON = "meetings_won"
    MEETING_POINTS = "meeting_points"
    LEVEL_DIFFERENCE = "level_difference"
    OPPONENT_MATCH_POINTS = "opponent_match_points"
    OPPONENT_LEVEL_POINTS = "opponent_level_points"
    PROGRESSIVE = "progressive"
    PROGRESSIVE_WITHOUT_FIRST = "progressive_without_first"
    LEVELS_GAINED = "levels_gained"
    BEST_SCORES = "best_scores"
    PREVIOUS_RANK = "previous_rank"
    LOT = "lot"
    CUT = "cut"
    SHARED = "shared"
    PERCENTAGE = "percentage"
    MATCHPOINTS = "matchpoints"
    BOARD_POINTS = "board_points"


@dataclass(slots=True)
class Table:
    """What a tie-break may read. Its lists run parallel to `entries`."""

    entries: Sequence[EntryId]
    tally: Tally
    lots: Sequence[int]
    # Each is the order in which some level entries cut the cards, best first. The latest is last.
    cuts: Sequence[Sequence[EntryId]] = ()
    previous_ranks: Sequence[int] = ()
    # The columns of the tie-breaks that come earlier in the order.
    earlier: list[Sequence[Any]] = field(default_factory=list)

    def level_entries(self, depth: int | None = None) -> list[list[int]]:
        """The positions of each set of entries that the first so many columns, or all, leave level."""
        level = defaultdict(list)
        for index, values in enumerate(zip(*self.earlier[:depth], strict=True)):
            level[values].append(index)
        return [tied for tied in level.values() if len(tied) > 1]


# A value for each entry, which is None where the tie-break does not apply.
_Column = Callable[[Table], Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Rule:
    column: _Column
    lower_is_better: bool = False
    # Has a meaning only among level entries of one table, so it cannot lead the order or compare groups.
    only_for_ties: bool = False
    # Leaves nothing for a later one to decide.
    is_final: bool = False
    # Where all meet all, opponents' points only mirror an entry's own.
    skipped_in_round_robin: bool = False
    only_in_duplicate: bool = False
    # Turns the value that is compared into the figure that is shown.
    shown: Callable[[Any], Value] | None = None


RULES: dict[TieBreak, Rule] = {}


def _rule(tie_break: TieBreak, **traits: Any) -> Callable[[_Column], _Column]:
    def register(column: _Column) -> _Column:
        RULES[tie_break] = Rule(column, **traits)
        return column

    return register


def kinds_of_points(order: Collection[TieBreak]) -> tuple[TieBreak, TieBreak]:
    """What match points and level points stand for under this order of tie-breaks."""
    return (
        TieBreak.MATCHPOINTS if TieBreak.PERCENTAGE in order else TieBreak.MATCH_POINTS,
        TieBreak.BOARD_POINTS if TieBreak.BOARD_POINTS in order else TieBreak.LEVEL_POINTS,
    )


@_rule(TieBreak.MATCH_POINTS)
@_rule(TieBreak.MATCHPOINTS, only_in_duplicate=True)
def _match_points(table: Table) -> list[Decimal]:
    totals, penalties = table.tally.totals, table.tally.match_penalties
    return [totals[entry].match_points - penalties[entry] for entry in table.entries]


@_rule(TieBreak.LEVEL_POINTS)
@_rule(TieBreak.BOARD_POINTS, only_in_duplicate=True)
def _level_points(table: Table) -> list[Decimal]:
    totals, penalties = table.tally.totals, table.tally.level_penalties
    return [totals[entry].level_points - penalties[entry] for entry in table.entries]


@_rule(TieBreak.PERCENTAGE, only_in_duplicate=True, shown=lambda share: round(share, 2))
def _percentage(table: Table) -> list[Decimal]:
    return [table.tally.percentage(entry) for entry in table.entries]


@_rule(TieBreak.WINS)
def _wins(table: Table) -> list[int]:
    return [table.tally.totals[entry].wins for entry in table.entries]


@_rule(TieBreak.MEETINGS_WON)
def _meetings_won(table: Table) -> list[int]:
    return [table.tally.meetings(entry).wins for entry in table.entries]


@_rule(TieBreak.MEETING_POINTS)
def _meeting_points(table: Table) -> list[Decimal]:
    return [table.tally.meetings(entry).match_points for entry in table.entries]


@_rule(TieBreak.LEVEL_DIFFERENCE)
def _level_difference(table: Table) -> list[int]:
    return [table.tally.totals[entry].level_difference for entry in table.entries]


@_rule(TieBreak.LEVELS_GAINED)
def _levels_gained(table: Table) -> list[int]:
    return [table.tally.totals[entry].levels_gained for entry in table.entries]


@_rule(TieBreak.BEST_SCORES)
def _best_scores(table: Table) -> list[tuple[Decimal, ...]]:
    """The level points of each round, best first. A round that was missed counts as none."""
    rounds = max(table.tally.rounds, 1)
    scores = (table.tally.level_points_by_round(entry) for entry in table.entries)
    return [tuple(sorted(own + [Decimal(0)] * (rounds - len(own)), reverse=True)) for own in scores]


@_rule(TieBreak.OPPONENT_MATCH_POINTS, skipped_in_round_robin=True)
def _opponent_match_points(table: Table) -> list[Decimal]:
    return _of_opponents(table, {entry: total.match_points for entry, total in table.tally.totals.items()})


@_rule(TieBreak.OPPONENT_LEVEL_POINTS, skipped_in_round_robin=True)
def _opponent_level_points(table: Table) -> list[Decimal]:
    return _of_opponents(table, {entry: total.level_points for entry, total in table.tally.totals.items()})


def _of_opponents(table: Table, points: Mapping[EntryId, Decimal]) -> list[Decimal]:
    opponents, zero = table.tally.opponents, Decimal(0)
    return [sum(map(points.__getitem__, opponents[entry]), zero) for entry in table.entries]


@_rule(TieBreak.PROGRESSIVE)
def _progressive(table: Table) -> list[Decimal]:
    return [table.tally.progressive[entry] for entry in table.entries]


@_rule(TieBreak.PROGRESSIVE_WITHOUT_FIRST)
def _progressive_without_first(table: Table) -> list[Decimal]:
    tally = table.tally
    return [tally.progressive[entry] - tally.first_round.get(entry, 0) for entry in table.entries]


@_rule(TieBreak.HEAD_TO_HEAD, only_for_ties=True)
def _head_to_head(table: Table) -> list[Decimal | None]:
    """Only between exactly two entries that are level on the first item of the order."""
    return _points_among(table, [tied for tied in table.level_entries(1) if len(tied) == 2])


@_rule(TieBreak.HEAD_TO_HEAD_ALL, only_for_ties=True)
def _head_to_head_all(table: Table) -> list[Decimal | None]:
    return _points_among(table, table.level_entries())


def _points_among(table: Table, level: list[list[int]]) -> list[Decimal | None]:
    column: list[Decimal | None] = [None] * len(table.entries)
    for tied in level:
        rivals = {table.entries[index] for index in tied}
        for index in tied:
            column[index] = table.tally.points_against(table.entries[index], rivals)
    return column


@_rule(TieBreak.PREVIOUS_RANK, lower_is_better=True, only_for_ties=True)
def _previous_rank(table: Table) -> Sequence[int | None]:
    return table.previous_ranks or [None] * len(table.entries)


@_rule(TieBreak.LOT, lower_is_better=True, only_for_ties=True, is_final=True)
def _lot(table: Table) -> Sequence[int]:
    return table.lots


@_rule(TieBreak.CUT, lower_is_better=True, only_for_ties=True, is_final=True)
def _cut(table: Table) -> list[int | None]:
    """A cut holds only if all who are level took part in it, which a correction can change."""
    column: list[int | None] = [None] * len(table.entries)
    for tied in table.level_entries() if table.cuts else ():
        positions = {table.entries[index]: index for index in tied}
        order = next((cut for cut in reversed(table.cuts) if positions.keys() <= set(cut)), ())
        for place, entry in enumerate((entry for entry in order if entry in positions), 1):
            column[positions[entry]] = place
    return column


@_rule(TieBreak.SHARED, only_for_ties=True, is_final=True)
def _shared(table: Table) -> list[None]:
    return [None] * len(table.entries)
