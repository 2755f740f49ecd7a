"""What every format's draw of a round looks like."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from tournaments.formats.errors import DrawError
from tournaments.formats.results import EntryId, Fixture, Side


class ReasonCode(StrEnum):
    """Why a pairing was made. Each comment names the reason's values."""

    SEEDED = "seeded"  # first, second: the two seeds
    DRAWN = "drawn"
    SAME_SCORE = "same_score"  # score
    NEAR_SCORE = "near_score"  # first, second: the two scores
    RANKS = "ranks"  # first, second: the two places in the standings
    AVOIDED_REMATCH = "avoided_rematch"  # entry, other: a nearer opponent that it has met
    AVOIDED_CLUB = "avoided_club"  # entry, other: a nearer opponent from its club
    SAME_CLUB = "same_club"
    REMATCH = "rematch"  # round: when they last met
    BYE_LOWEST = "bye_lowest"  # rank
    BYE_PASSED_OVER = "bye_passed_over"  # count: entries due a bye first, but needed to pair the rest
    BYE_REPEATED = "bye_repeated"  # count: its earlier byes
    BYE_IN_TURN = "bye_in_turn"
    SCHEDULED = "scheduled"  # first, second: the two numbers in the round robin's table
    LOOKED_AHEAD = "looked_ahead"
    ON_PAPER = "on_paper"
    IN_ADVANCE = "in_advance"
    BRACKET = "bracket"
    CLUB_MATCH = "club_match"
    NO_OPPONENT = "no_opponent"
    SITS_OUT = "sits_out"
    SWAPPED = "swapped"
    SEATED_LATE = "seated_late"
    NEW_PARTNERS = "new_partners"
    REPEATED_PARTNERS = "repeated_partners"  # count
    REPEATED_OPPONENTS = "repeated_opponents"  # count


@dataclass(frozen=True, slots=True)
class Reason:
    """`values` are JSON values: scores are text, and `entry` and `other` are entry ids."""

    code: ReasonCode
    values: Mapping[str, int | str] = field(default_factory=dict)

    def to_json(self) -> dict[str, int | str]:
        return {"code": self.code.value, **self.values}


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two sides that meet, or a bye or rest when the second is empty. A draw lists those last.

    `node` is its place in a knockout.
    """

    sides: tuple[Side, Side]
    reasons: tuple[Reason, ...] = ()
    node: str = ""
    is_rest: bool = False

    @property
    def entries(self) -> frozenset[EntryId]:
        return frozenset(self.sides[0] + self.sides[1])


@dataclass(frozen=True, slots=True)
class Entrant:
    """An entry to be paired. `score` is its `Row.score`; an empty `club` is nobody's club."""

    id: EntryId
    score: Decimal = Decimal(0)
    club: str = ""


class History:
    """Who has met, partnered and rested in a stage's earlier rounds, finished or not."""

    def __init__(self, fixtures: Iterable[Fixture]) -> None:
        self.rounds: set[int] = set()
        self.byes: Counter[EntryId] = Counter()
        self.opponents: defaultdict[EntryId, dict[EntryId, list[int]]] = defaultdict(dict)
        """For each entry, its opponents and the rounds in which it met them."""
        self.partners: defaultdict[EntryId, Counter[EntryId]] = defaultdict(Counter)
        self._attended: Counter[EntryId] = Counter()
        for fixture in fixtures:
            self._add(fixture)

    def has_missed_a_round(self, entry: EntryId) -> bool:
        """Whether the entry joined late, sat a round out, or left and came back."""
        return self._attended[entry] < len(self.rounds)

    def bye_order(self, entries: Sequence[EntryId]) -> list[EntryId]:
        """Who is due a bye first: fewest byes, then never away, then last in `entries`."""
        last_first = entries[::-1]
        return sorted(last_first, key=lambda entry: (self.byes[entry], self.has_missed_a_round(entry)))

    def repeats(self, sides: tuple[Side, Side]) -> tuple[Reason, ...]:
        """What a table made by hand would repeat: a meeting, a partnership or a bye."""
        first, second = sides
        if not second:
            byes = self.byes[first[0]]
            return (Reason(ReasonCode.BYE_REPEATED, {"count": byes}),) if byes else ()
        if len(first) == 2:
            partners = sum(b in self.partners[a] for a, b in sides)
            return (Reason(ReasonCode.REPEATED_PARTNERS, {"count": partners}),) if partners else ()
        met = self.opponents.get(first[0], {}).get(second[0])
        return (Reason(ReasonCode.REMATCH, {"round": max(met)}),) if met else ()

    def _add(self, fixture: Fixture) -> None:
        self.rounds.add(fixture.round)
        first, second = fixture.sides
        if not second:
            if fixture.is_bye:
                self.byes.update(first)
                self._attended.update(first)
            return
        for side, others in ((first, second), (second, first)):
            for entry in side:
                self._attended[entry] += 1
                for other in others:
                    self.opponents[entry].setdefault(other, []).append(fixture.round)
                if len(side) > 1:
                    self.partners[entry].update(partner for partner in side if partner != entry)


def check_entries(entries: Sequence[EntryId], needed: int) -> None:
    """Raises `DrawError` unless there are enough entries, all different."""
    if len(entries) < needed:
        raise DrawError("too_few_entries", needed=needed, count=len(entries))
    for entry, times in Counter(entries).items():
        if times > 1:
            raise DrawError("repeated_entry", entry=entry)
