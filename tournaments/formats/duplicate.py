"""Duplicate scoring (复式): results are compared between tables that held the same cards."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.formats.errors import ResultError
from tournaments.formats.places import shared_ranks
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import EntryId, Order, Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import hand_points


@dataclass(frozen=True, slots=True)
class BoardResult:
    """One table's play of a board. `pairs` are East-West then North-South; `value` is East-West's."""

    board: int
    pairs: tuple[EntryId, EntryId]
    value: int


@dataclass(frozen=True, slots=True)
class BoardScore:
    """What one pair made of one board, and the most that it could have."""

    board: int
    entry: EntryId
    value: int
    matchpoints: int
    possible: int


@dataclass(frozen=True, slots=True)
class PairRow:
    """`share` is matchpoints over the most possible, or None with nothing to compare yet."""

    rank: int
    entry: EntryId
    boards: int
    value: int
    matchpoints: int
    possible: int
    share: Fraction | None


def board_value(order: Order, scheme: Scheme = STANDARD) -> int:
    """What a finishing order is worth to East-West. North-South get the negative.

    >>> board_value((0, 2)), board_value((1, 0, 2, 3))
    (3, -1)
    """
    east_west, north_south = hand_points(scheme, Result(hands=(order,)).hands)
    return east_west - north_south


def board_scores(results: Iterable[BoardResult]) -> list[BoardScore]:
    """Matchpoints, by board: 2 for each pair that did worse with the same cards, 1 for each equal."""
    boards = defaultdict(list)
    for result in results:
        boards[result.board].append(result)
    scores = []
    for board, tables in sorted(boards.items()):
        for entry, times in Counter(pair for table in tables for pair in table.pairs).items():
            if times > 1:
                raise ResultError("board_played_twice", entry=entry, board=board)
        values = sorted(table.value for table in tables)
        top = 2 * (len(tables) - 1)
        for table in tables:
            points = bisect_left(values, table.value) + bisect_right(values, table.value) - 1
            scores.append(BoardScore(board, table.pairs[0], table.value, points, top))
            scores.append(BoardScore(board, table.pairs[1], -table.value, top - points, top))
    return scores


def pair_standings(entries: Sequence[EntryId], results: Iterable[BoardResult]) -> list[PairRow]:
    """A row for each entry, by share and then by total value. Those still equal share a rank."""
    scores = defaultdict(list)
    for score in board_scores(results):
        scores[score.entry].append(score)
    made = {entry: sum(score.matchpoints for score in scores[entry]) for entry in entries}
    possible = {entry: sum(score.possible for score in scores[entry]) for entry in entries}
    value = {entry: sum(score.value for score in scores[entry]) for entry in entries}
    share = {entry: Fraction(made[entry], possible[entry]) for entry in entries if possible[entry]}
    ranks = shared_ranks({entry: (share.get(entry, -1), value[entry]) for entry in entries})
    return [
        PairRow(rank, entry, len(scores[entry]), value[entry], made[entry], possible[entry], share.get(entry))
        for entry, rank in ranks.items()
    ]


def team_swing(open_room: int, closed_room: int) -> int:
    """A board's sum for the team that is East-West in the open room and North-South in the closed.

    Both arguments are East-West's values, as `board_value` gives them.
    """
    return open_room - closed_room


def team_result(boards: Iterable[tuple[int, int]]) -> Result:
    """Two teams' result from each board's (open room, closed room) values, for `DUPLICATE_TEAMS`.

    Each team's hand points are the swings that went its way.
    """
    swings = [team_swing(*rooms) for rooms in boards]
    return Result(hand_points=(sum(max(s, 0) for s in swings), sum(max(-s, 0) for s in swings)))
