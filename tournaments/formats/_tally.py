"""Running totals of a stage, from which each tie-break reads its values."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal

from tournaments.formats.results import EntryId, Fixture, Penalty, Score

_ZERO = Decimal(0)
_AVERAGE = Decimal(50)

Scorer = Callable[[Fixture], tuple[Score, Score]]


class Tally:
    """Totals by entry, advanced a round at a time. Entries that are not ranked count as opponents.

    `score` adds up a fixture's tables, and `score_meeting` counts the fixture as one match.
    """

    def __init__(self, score: Scorer, score_meeting: Scorer, carried: Mapping[EntryId, Score]) -> None:
        self._score, self._score_meeting = score, score_meeting
        self.rounds = 0
        self.totals: defaultdict[EntryId, Score] = defaultdict(Score, carried)
        self.match_penalties: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        self.level_penalties: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        self.opponents: defaultdict[EntryId, list[EntryId]] = defaultdict(list)
        self.first_round: dict[EntryId, Decimal] = {}
        self.progressive: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        # Each entry's fixtures, with its side and its score in each.
        self._played: defaultdict[EntryId, list[tuple[Fixture, int, Score]]] = defaultdict(list)
        # The total of each entry's meetings, and how many it covers. Few orders ask for it.
        self._meetings: dict[EntryId, tuple[Score, int]] = {}
        # In duplicate: the matchpoints on offer in all rounds, and in those that each entry was drawn for.
        self._on_offer = 0
        self._offered: defaultdict[EntryId, int] = defaultdict(int)

    def add_round(self, fixtures: Sequence[Fixture]) -> None:
        totals, opponents, played = self.totals, self.opponents, self._played
        if most := max((score.possible for each in fixtures for score in each.scores or ()), default=0):
            self._on_offer += most
            for entry in (entry for each in fixtures for side in each.sides for entry in side):
                self._offered[entry] += most
        for fixture in fixtures:
            sides, scores = fixture.sides, self._score(fixture)
            for side in (0, 1):
                for entry in sides[side]:
                    totals[entry] = totals[entry].plus(scores[side])
                    opponents[entry] += sides[1 - side]
                    played[entry].append((fixture, side, scores[side]))
        self.rounds += 1
        if self.rounds == 1:
            self.first_round = {entry: total.match_points for entry, total in totals.items()}
        for entry, total in totals.items():
            self.progressive[entry] += total.match_points

    def add_penalty(self, penalty: Penalty) -> None:
        self.match_penalties[penalty.entry] += penalty.match_points
        self.level_penalties[penalty.entry] += penalty.level_points

    def points_against(self, entry: EntryId, rivals: Collection[EntryId]) -> Decimal | None:
        """The match points that an entry took from its rivals, or None if it has met none of them."""
        points = [
            score.match_points
            for fixture, side, score in self._played[entry]
            for opponent in fixture.sides[1 - side]
            if opponent in rivals
        ]
        return sum(points, _ZERO) if points else None

    def level_points_by_round(self, entry: EntryId) -> list[Decimal]:
        return [score.level_points for _, _, score in self._played[entry]]

    def meetings(self, entry: EntryId) -> Score:
        total, counted = self._meetings.get(entry, (Score(), 0))
        for fixture, side, _ in self._played[entry][counted:]:
            total = total.plus(self._score_meeting(fixture)[side])
        self._meetings[entry] = total, len(self._played[entry])
        return total

    def percentage(self, entry: EntryId) -> Decimal:
        """A round that an entry missed counts as none of what was on offer, so leaving early is no gain."""
        total = self.totals[entry]
        possible = total.possible + self._on_offer - self._offered[entry]
        if not possible:
            return _AVERAGE if self.rounds else _ZERO
        return 100 * (total.match_points - self.match_penalties[entry]) / possible
