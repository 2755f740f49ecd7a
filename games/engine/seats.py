"""Seats, sides and finishing orders. Play goes 0, 1, 2, 3, and side 0 is seats 0 and 2."""

from collections.abc import Sequence
from typing import TypeAlias

Order: TypeAlias = tuple[int, ...]

SEATS = (0, 1, 2, 3)
SIDES = (0, 1)


def is_seat(value: object) -> bool:
    return type(value) is int and value in SEATS


def side_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def seat_after(seat: int) -> int:
    return (seat + 1) % 4


def is_double_down(order: Sequence[int]) -> bool:
    return len(order) >= 2 and order[1] == partner_of(order[0])


def last_seats(order: Sequence[int]) -> tuple[int, ...]:
    """Who counts as last in a finished hand: one seat, or both losers of a double down."""
    if is_double_down(order):
        return tuple(seat for seat in SEATS if side_of(seat) != side_of(order[0]))
    return (order[-1],)


def checked_order(order: Sequence[int]) -> Order:
    """The finishing order of a whole hand as a tuple. Raises ValueError if no hand can end so."""
    distinct_seats = all(map(is_seat, order)) and len(set(order)) == len(order)
    if not distinct_seats or not (len(order) == 4 or (len(order) == 2 and is_double_down(order))):
        raise ValueError(
            "a finishing order is the seats 0 to 3, once each, or two partners for a double down"
        )
    return tuple(order)


def parse_order(text: str) -> Order:
    """An order written as digits, such as ``"0123"`` or ``"02"``. Raises ValueError."""
    return checked_order(["0123".find(digit) for digit in text])
