"""Choosing a round's pairs so that the later rounds can still be paired without a repeat.

Entrants are numbered from 0, and there is an even number of them: a bye is one more entrant.
`allowed[i]` has bit j set when i may still meet j.
"""

import heapq
import random
from collections.abc import Callable, Iterator, Sequence

from tournaments.formats._matching import cheapest_pairs

Pairs = list[tuple[int, int]]

# No Swiss has enough rounds to run a larger field into a corner, and the search would be slow.
MAX_ENTRANTS = 200
_ATTEMPTS = 6
_LEAST_STEPS = 5000
_CANDIDATES = 40


def is_safe(fewest_allowed: int, count: int, rounds: int) -> bool:
    """Whether any draw of so many rounds, one at a time, will do.

    By Dirac's theorem a round can be paired while each entrant may meet half of the field.
    """
    return fewest_allowed - (rounds - 1) >= count // 2


def best_with_future(
    allowed: Sequence[int], cost: Callable[[int, int], int], later_rounds: int, best: Pairs, fixed: Pairs
) -> Pairs | None:
    """The cheapest pairs found, `fixed` among them, that so many more rounds can follow. None if none do.

    `best` is the cheapest of all, and is tried first. It may hold pairs that are not allowed.
    """
    if all(allowed[i] >> j & 1 for i, j in best if (i, j) not in fixed) and _can_follow(
        allowed, best, later_rounds
    ):
        return best
    # Any round of a whole schedule is an answer, if not the cheapest.
    schedule = find_rounds(allowed, later_rounds + 1, fixed)
    if schedule is None:
        return None
    known = min((pairs for pairs in schedule if set(fixed) <= set(pairs)), key=lambda p: _total(p, cost))
    for _, pairs in zip(range(_CANDIDATES), _cheapest_first(allowed, cost, fixed), strict=False):
        if _total(pairs, cost) >= _total(known, cost):
            break
        if _can_follow(allowed, pairs, later_rounds):
            return pairs
    return sorted(known)


def find_rounds(
    allowed: Sequence[int], rounds: int, fixed: Sequence[tuple[int, int]] = ()
) -> list[Pairs] | None:
    """So many rounds with no pair twice, the first holding `fixed`. None if a bounded search finds none."""
    steps = _LEAST_STEPS + 4 * rounds * len(allowed)
    for attempt in range(_ATTEMPTS):
        search = _Search(allowed, steps, attempt)
        found = search.rounds(rounds, list(fixed))
        if found is not None or search.steps_left > 0:
            return found
    return None


def _total(pairs: Pairs, cost: Callable[[int, int], int]) -> int:
    return sum(cost(i, j) for i, j in pairs)


def _can_follow(allowed: Sequence[int], pairs: Pairs, rounds: int) -> bool:
    return find_rounds(_without(allowed, pairs), rounds) is not None


def _without(allowed: Sequence[int], pairs: Pairs) -> list[int]:
    left = list(allowed)
    for i, j in pairs:
        left[i] &= ~(1 << j)
        left[j] &= ~(1 << i)
    return left


def _cheapest_first(allowed: Sequence[int], cost: Callable[[int, int], int], fixed: Pairs) -> Iterator[Pairs]:
    """Murty's method: split what is left by the first pair of each answer that the next one lacks."""
    count = len(allowed)
    edges = [(i, j, cost(i, j)) for j in range(count) for i in range(j) if allowed[i] >> j & 1]
    queue: list[tuple[int, Pairs, Pairs, Pairs]] = []

    def offer(kept: Pairs, barred: Pairs) -> None:
        seated = {each for pair in kept for each in pair}
        usable = [e for e in edges if seated.isdisjoint(e[:2]) and e[:2] not in barred]
        free = cheapest_pairs(count, usable)
        if 2 * len(kept + free) == count:
            heapq.heappush(queue, (_total(kept + free, cost), free, kept, barred))

    offer(fixed, [])
    while queue:
        _, free, kept, barred = heapq.heappop(queue)
        yield sorted(kept + free)
        for index, pair in enumerate(free[:-1]):
            offer(kept + free[:index], [*barred, pair])


class _Search:
    """Backtracking, with the entrant that has the fewest choices first."""

    def __init__(self, allowed: Sequence[int], steps: int, attempt: int) -> None:
        self._allowed = list(allowed)
        # Only `random()` is used, whose sequence Python keeps from version to version.
        self._chance = random.Random(attempt)
        self.steps_left = steps

    def rounds(self, count: int, fixed: Pairs) -> list[Pairs] | None:
        if count == 0:
            return []
        before = self._allowed
        waiting = (1 << len(before)) - 1 - sum(1 << each for pair in fixed for each in pair)
        if any(bits.bit_count() < count - (not waiting >> i & 1) for i, bits in enumerate(before)):
            return None
        for pairs in self._pairings(before, waiting):
            self._allowed = _without(before, fixed + pairs)
            if (later := self.rounds(count - 1, [])) is not None:
                return [fixed + pairs, *later]
        return None

    def _pairings(self, allowed: list[int], waiting: int) -> Iterator[Pairs]:
        if not waiting:
            yield []
            return
        first = min(_members(waiting), key=lambda i: (allowed[i] & waiting).bit_count())
        for second in sorted(_members(allowed[first] & waiting), key=lambda _: self._chance.random()):
            self.steps_left -= 1
            if self.steps_left <= 0:
                return
            for rest in self._pairings(allowed, waiting & ~(1 << first | 1 << second)):
                yield [(min(first, second), max(first, second)), *rest]


def _members(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]
