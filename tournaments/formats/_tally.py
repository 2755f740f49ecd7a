"""Running totals of a stage, from which each tie-break reads its values."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tournaments.formats.results import EntryId, Fixture, Penalty, Score
from tournaments.formats.scheme import Scheme, TieBreak
from tournaments.formats.scoring import score_fixture

Value = Decimal | int
_ZERO = Decimal(0)
_AVERAGE = Decimal(50)


class Tally:
    """Totals by entry, advanced a round at a time. Entries that are not ranked count as opponents."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._rounds = 0
        self.totals: defaultdict[EntryId, Score] = defaultdict(Score)
        self.match_penalties: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        self.level_penalties: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        self._opponents: defaultdict[EntryId, list[EntryId]] = defaultdict(list)
        self._points_against: defaultdict[EntryId, list[Decimal]] = defaultdict(list)
        self._first_round: dict[EntryId, Decimal] = {}
        self._progressive: defaultdict[EntryId, Decimal] = defaultdict(Decimal)
        # In duplicate: the matchpoints on offer in all rounds, and in those that each entry was drawn for.
        self._on_offer = 0
        self._offered: defaultdict[EntryId, int] = defaultdict(int)

    def add_round(self, fixtures: Sequence[Fixture]) -> None:
        totals = self.totals
        if most := max((score.possible for each in fixtures for score in each.scores or ()), default=0):
            self._on_offer += most
            for entry in (entry for each in fixtures for side in each.sides for entry in side):
                self._offered[entry] += most
        for fixture in fixtures:
            scores = score_fixture(self._scheme, fixture)
            for side, others, score in zip(fixture.sides, fixture.sides[::-1], scores, strict=True):
                for entry in side:
                    totals[entry] = totals[entry].plus(score)
                    self._opponents[entry] += others
                    self._points_against[entry] += [score.match_points] * len(others)
        self._rounds += 1
        if self._rounds == 1:
            self._first_round = {entry: total.match_points for entry, total in totals.items()}
        for entry, total in totals.items():
            self._progressive[entry] += total.match_points

    def add_penalty(self, penalty: Penalty) -> None:
        self.match_penalties[penalty.entry] += penalty.match_points
        self.level_penalties[penalty.entry] += penalty.level_points

    def points_against(self, entry: EntryId, rival: EntryId) -> Decimal | None:
        """The match points that an entry took from a rival, or None if they have not met."""
        meetings = zip(self._opponents[entry], self._points_against[entry], strict=True)
        points = [taken for opponent, taken in meetings if opponent == rival]
        return sum(points, _ZERO) if points else None

    def column(self, tie_break: TieBreak, entries: Sequence[EntryId]) -> Sequence[Value]:
        """The entries' values for a tie-break that is a total of some kind. Higher is better."""
        totals = self.totals
        match tie_break:
            case TieBreak.PERCENTAGE:
                return [self._percentage(entry) for entry in entries]
            case TieBreak.MATCH_POINTS | TieBreak.MATCHPOINTS:
                return [totals[entry].match_points - self.match_penalties[entry] for entry in entries]
            case TieBreak.LEVEL_POINTS | TieBreak.BOARD_POINTS:
                return [totals[entry].level_points - self.level_penalties[entry] for entry in entries]
            case TieBreak.WINS:
                return [totals[entry].wins for entry in entries]
            case TieBreak.LEVEL_DIFFERENCE:
                return [totals[entry].level_difference for entry in entries]
            case TieBreak.LEVELS_GAINED:
                return [totals[entry].levels_gained for entry in entries]
            case TieBreak.OPPONENT_MATCH_POINTS:
                return self._of_opponents({e: total.match_points for e, total in totals.items()}, entries)
            case TieBreak.OPPONENT_LEVEL_POINTS:
                return self._of_opponents({e: total.level_points for e, total in totals.items()}, entries)
            case TieBreak.PROGRESSIVE:
                return [self._progressive[entry] for entry in entries]
            case TieBreak.PROGRESSIVE_WITHOUT_FIRST:
                return [self._progressive[entry] - self._first_round.get(entry, _ZERO) for entry in entries]
        raise ValueError(f"{tie_break} is not a total")

    def _percentage(self, entry: EntryId) -> Decimal:
        """A round that an entry missed counts as none of what was on offer, so leaving early is no gain."""
        total = self.totals[entry]
        possible = total.possible + self._on_offer - self._offered[entry]
        if not possible:
            return _AVERAGE if self._rounds else _ZERO
        return 100 * (total.match_points - self.match_penalties[entry]) / possible

    def _of_opponents(self, points: dict[EntryId, Decimal], entries: Sequence[EntryId]) -> list[Decimal]:
        return [sum(map(points.__getitem__, self._opponents[entry]), _ZERO) for entry in entries]
