"""How each table of a round fared on the boards that every table has finished."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games.flow.events import HandClosed, HandOverruled
from games.flow.records import parse
from games.flow.state import ClosedHand
from games.models import Event
from tournaments.formats.duplicate import board_value, matchpoints
from tournaments.formats.results import BoardValue
from tournaments.models import Pairing, Round
from tournaments.selectors.boards import boards_finished
from tournaments.selectors.pairings import pairings_of
from tournaments.wording.labels import ROOMS


@dataclass(frozen=True, slots=True)
class BoardResult:
    """One board at one table. `value` is East-West's, and `swing` that of their team in both rooms."""

    value: BoardValue
    matchpoints: tuple[int, int] | None = None
    swing: int | None = None


@dataclass(frozen=True, slots=True)
class TableLine:
    pairing: Pairing
    room: str
    plays: list[BoardResult]


def table_lines(round: Round) -> list[TableLine]:
    """Each has a play for every board that is no longer secret, and for no other."""
    count, has_rooms = boards_finished(round), round.tournament.has_rooms
    tables = [pairing for pairing in pairings_of(round) if pairing.table]
    so_far = _values_so_far([pairing for pairing in tables if not pairing.result]) if count else {}
    values = [
        pairing.result.unsealed.boards if pairing.result else so_far.get(pairing.match_id, ())
        for pairing in tables
    ]
    judge = _by_rooms if has_rooms else _by_matchpoints
    boards = [judge([own[index] if index < len(own) else None for own in values]) for index in range(count)]
    return [
        TableLine(pairing, str(ROOMS[pairing.slot]) if has_rooms else "", [board[row] for board in boards])
        for row, pairing in enumerate(tables)
    ]


def _by_matchpoints(values: Sequence[BoardValue]) -> list[BoardResult]:
    made, top = matchpoints(values)
    return [
        BoardResult(value, None if points is None else (points, top - points))
        for value, points in zip(values, made, strict=True)
    ]


def _by_rooms(values: Sequence[BoardValue]) -> list[BoardResult]:
    """`values` alternate between a meeting's open room and its closed room."""
    plays = []
    for open_room, closed_room in zip(values[::2], values[1::2], strict=True):
        for here, there in ((open_room, closed_room), (closed_room, open_room)):
            plays.append(BoardResult(here, swing=None if here is None or there is None else here - there))
    return plays


def _values_so_far(playing: Sequence[Pairing]) -> dict[int | None, tuple[BoardValue, ...]]:
    """By match, for tables that have no result yet: one query, however many they are."""
    events = Event.objects.filter(
        match__in=[pairing.match_id for pairing in playing],
        stream=0,
        type__in=("HandClosed", "HandOverruled"),
    )
    deals: defaultdict[int, dict[int, BoardValue]] = defaultdict(dict)
    for match, body, stored_hash in events.order_by("number").values_list("match", "body", "hash"):
        event = parse(body, stored_hash).event
        assert isinstance(event, HandClosed | HandOverruled)
        hand = ClosedHand(event.deal, event.outcome, event.order)
        deals[match][hand.deal] = board_value(hand.order) if hand.counts else None
    return {match: tuple(values.values()) for match, values in deals.items()}
