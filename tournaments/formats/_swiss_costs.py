"""What each possible Swiss pairing costs, and which are worth offering to the matcher.

Entrants are numbered from 0 in rank order. A cost is a sum of terms, each scaled to outweigh all
the terms after it over a whole round.

Leaving out distant opponents loses nothing. Say a cheapest pairing has i v j, and k ranks between
them. Distances are squared, so exchanging opponents between that table and k's would be cheaper,
unless it gave i or j a rematch or a club-mate. Each such obstacle excuses one k at most, so no more
entrants lie between i and j than the two have obstacles. Clubs are no obstacle where i and j are
club-mates already, nor to a k whose score is strictly between theirs, since scores outweigh clubs.

A large club is many obstacles, so a large field first tries near opponents alone. That draw stands if
it gives up nothing but nearness of rank.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from math import gcd
from operator import sub

from tournaments.formats._matching import Edge, cheapest_pairs
from tournaments.formats.draws import Entrant
from tournaments.formats.results import EntryId

_LARGE_FIELD = 200
_NEAR = 12


class _Field(ABC):
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.count = len(entrants)
        self._clubs = [entrant.club for entrant in entrants]
        sizes = Counter(self._clubs)
        self._club_mates = [sizes[club] - 1 if club else 0 for club in self._clubs]

    def same_club(self, i: int, j: int) -> bool:
        return self._clubs[i] == self._clubs[j] != ""

    @abstractmethod
    def cost(self, i: int, j: int) -> int: ...

    @abstractmethod
    def _least_total(self) -> int:
        """What the round would cost if there were no obstacles."""

    @abstractmethod
    def _edges(self, reach: int) -> list[Edge]:
        """The pairs worth offering, of those that are at most `reach` places from the ideal."""

    def pairs(self) -> list[tuple[int, int]]:
        if self.count > _LARGE_FIELD and max(self._club_mates) > _NEAR:
            near = cheapest_pairs(self.count, self._edges(_NEAR))
            excess = sum(self.cost(*pair) for pair in near) - self._least_total()
            if 2 * len(near) == self.count and excess < self.count**3:
                return near
        return cheapest_pairs(self.count, self._edges(self.count))


class OpeningRound(_Field):
    """Fewest club-mates meeting, then upper half against lower, then nearest to first against last."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        super().__init__(entrants)
        self._half_unit = self.count**3
        self._club_unit = self._half_unit * self.count

    def cost(self, i: int, j: int) -> int:
        half = self.count // 2
        return (
            self.same_club(i, j) * self._club_unit
            + ((i < half) == (j < half)) * self._half_unit
            + (self.count - 1 - i - j) ** 2
        )

    def _least_total(self) -> int:
        return 0

    def _edges(self, reach: int) -> list[Edge]:
        # Halves can always meet at no cost in club-mates: only a club with over half the field
        # must meet itself, and then it has an opponent in the other half for every outsider.
        count, half, mates = self.count, self.count // 2, self._club_mates
        reach = min(reach, 2 * max(mates))
        return [
            (i, j, self.cost(i, j))
            for i in range(half)
            for j in range(max(half, count - 1 - i - reach), min(count, count - i + reach))
            if abs(count - 1 - i - j) <= (0 if self.same_club(i, j) else mates[i] + mates[j])
        ]


class LaterRound(_Field):
    """Fewest rematches, then nearest scores, then fewest club-mates meeting, then nearest ranks."""

    def __init__(
        self, entrants: Sequence[Entrant], breaches: Mapping[EntryId, Mapping[EntryId, int]]
    ) -> None:
        """`breaches` counts each entry's meetings with others. A strictly barred opponent counts as met."""
        super().__init__(entrants)
        self._ids = [entrant.id for entrant in entrants]
        self._met = [breaches[entry] for entry in self._ids]
        behind = [int((entrants[0].score - entrant.score) * 1000) for entrant in entrants]
        step = gcd(*behind) or 1
        self._behind = [gap // step for gap in behind]
        self._club_unit = self.count**3
        self._score_unit = self._club_unit * self.count
        self._rematch_unit = self._score_unit * self.count * (self._behind[-1] ** 2 + 1)

    def cost(self, i: int, j: int) -> int:
        return (
            self._met[i].get(self._ids[j], 0) * self._rematch_unit
            + (self._behind[i] - self._behind[j]) ** 2 * self._score_unit
            + self.same_club(i, j) * self._club_unit
            + (i - j) ** 2
        )

    def _least_total(self) -> int:
        gaps = map(sub, self._behind[1::2], self._behind[::2])
        return sum(gap**2 * self._score_unit + 1 for gap in gaps)

    def _edges(self, reach: int) -> list[Edge]:
        playing = set(self._ids)
        met = [len(playing.intersection(opponents)) for opponents in self._met]
        obstacles = [former + mates for former, mates in zip(met, self._club_mates, strict=True)]
        most = max(obstacles)
        group_start = [bisect_left(self._behind, gap) for gap in self._behind]
        group_end = [bisect_right(self._behind, gap) for gap in self._behind]
        return [
            (i, j, self.cost(i, j))
            for i in range(self.count)
            for j in range(i + 1, min(self.count, i + min(reach, obstacles[i] + most) + 2))
            if group_start[j] - group_end[i] <= met[i] + met[j]
            and j - i - 1 <= (met[i] + met[j] if self.same_club(i, j) else obstacles[i] + obstacles[j])
        ]
