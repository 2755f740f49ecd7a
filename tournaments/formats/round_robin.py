"""The schedules in which all meet all: a round robin (循环) by Berger tables, and club against club."""

from collections.abc import Sequence

from tournaments.formats.draws import Pairing, Reason, ReasonCode
from tournaments.formats.results import EntryId


def cycle_length(count: int) -> int:
    """With an odd number of entries, each has one bye a cycle."""
    return count + count % 2 - 1


def round_robin_round(entries: Sequence[EntryId], index: int) -> list[Pairing]:
    """Round `index` (from 0) of entries numbered from 1 in this order. A second cycle swaps the sides."""
    cycle, index = divmod(index, cycle_length(len(entries)))
    played, byes = [], []
    for pair in _berger_round(len(entries), index):
        first, second = pair[::-1] if cycle % 2 else pair
        if max(first, second) == len(entries):
            byes.append(Pairing(((entries[min(first, second)],), ()), (Reason(ReasonCode.BYE_IN_TURN),)))
        else:
            reason = Reason(ReasonCode.SCHEDULED, {"first": first + 1, "second": second + 1})
            played.append(Pairing(((entries[first],), (entries[second],)), (reason,)))
    return played + byes


def club_match_length(sizes: Sequence[int]) -> int:
    return cycle_length(len(sizes)) * max(sizes)


def club_match_round(clubs: Sequence[Sequence[EntryId]], index: int) -> list[Pairing]:
    """Round `index` (from 0) when each entry meets every entry of each other club.

    Two clubs stay together until they have done so. An entry with no opponent rests, and scores nothing.
    """
    size = max(map(len, clubs))
    cycle, index = divmod(index, club_match_length([len(club) for club in clubs]))
    meeting, shift = divmod(index, size)
    played = []
    for home, away in _berger_round(len(clubs), meeting):
        if max(home, away) == len(clubs):
            continue
        for position, entry in enumerate(clubs[home]):
            if (other := (position + shift) % size) < len(clubs[away]):
                sides = ((entry,), (clubs[away][other],))
                played.append(Pairing(sides[::-1] if cycle % 2 else sides, (Reason(ReasonCode.CLUB_MATCH),)))
    seated = {entry for pairing in played for side in pairing.sides for entry in side}
    rest = (Reason(ReasonCode.NO_OPPONENT),)
    idle = (entry for club in clubs for entry in club if entry not in seated)
    return played + [Pairing(((entry,), ()), rest, is_rest=True) for entry in idle]


def _berger_round(count: int, index: int) -> list[tuple[int, int]]:
    """The last number stays put, and the others stand in a ring that turns half way each round."""
    last = cycle_length(count)
    half = (last + 1) // 2
    pivot = index * half % last
    top = (last, pivot) if index % 2 else (pivot, last)
    return [top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, half))]
