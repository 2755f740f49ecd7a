"""The round robin (循环), by Berger tables."""

from collections.abc import Sequence

from tournaments.formats.draws import Pairing, Reason, ReasonCode, check_entries
from tournaments.formats.results import EntryId


def round_robin(entries: Sequence[EntryId], *, double: bool = False) -> list[list[Pairing]]:
    """Every round's pairings. The entries are numbered from 1 in the order given.

    With an odd number each has one bye a cycle. The second cycle of a double one swaps the sides.
    """
    check_entries(entries, needed=2)
    size = len(entries) + len(entries) % 2
    cycle = [_berger_round(size, index) for index in range(size - 1)]
    if double:
        cycle += [[(second, first) for first, second in tables] for tables in cycle]
    return [_pairings(entries, tables) for tables in cycle]


def _berger_round(size: int, index: int) -> list[tuple[int, int]]:
    """The last number stays put, and the others stand in a ring that turns half way each round."""
    last = size - 1
    pivot = index * (size // 2) % last
    top = (last, pivot) if index % 2 else (pivot, last)
    return [top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))]


def _pairings(entries: Sequence[EntryId], tables: list[tuple[int, int]]) -> list[Pairing]:
    played, byes = [], []
    for first, second in tables:
        if max(first, second) == len(entries):
            byes.append(Pairing(((entries[min(first, second)],), ()), (Reason(ReasonCode.BYE_IN_TURN),)))
        else:
            reason = Reason(ReasonCode.SCHEDULED, {"first": first + 1, "second": second + 1})
            played.append(Pairing(((entries[first],), (entries[second],)), (reason,)))
    return played + byes
