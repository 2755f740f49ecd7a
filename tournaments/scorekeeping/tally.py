"""What follows from a table's finishing orders: the levels, the tribute owed, and the result."""

from dataclasses import dataclass, replace

from games.engine.cards import LEVELS
from games.engine.match import Score, opening_score, score_hand
from games.engine.rules import Rules
from games.engine.seats import is_double_down, last_seats, side_of
from tournaments.formats.results import PASSED_ACE, Order, Result
from tournaments.formats.scheme import Basis
from tournaments.formats.scoring import hand_points
from tournaments.models import Tournament
from tournaments.scorekeeping.models import Scoresheet
from tournaments.wording.labels import level_text


@dataclass(frozen=True, slots=True)
class Tribute:
    """Of two receivers, the first takes the higher card."""

    payers: tuple[int, ...]
    receivers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    """`shown` is how the two sides stood after it."""

    number: int
    order: Order
    score: Score
    shown: tuple[str, str]
    is_awarded: bool


class Tally:
    def __init__(self, tournament: Tournament, sheet: Scoresheet) -> None:
        self.settings = settings = tournament.match_settings(sheet.pairing.stage_number)
        self.scheme = settings.scheme
        self.rules = _with_head_start(settings.rules, sheet)
        self.limit = settings.hand_limit
        self.needs_winner = settings.plays_extra_hand
        self.score = opening_score(self.rules)
        self.orders: tuple[Order, ...] = ()
        self.hands: list[Hand] = []
        for order, awarded in zip(sheet.orders, sheet.awarded, strict=True):
            # Only a ruling or a change of the tournament's rules can leave hands beyond the end.
            if self.score.winner is None:
                self.score = score_hand(self.score, order, self.rules, awarded=awarded)
                self.orders = (*self.orders, order)
                self.hands.append(Hand(len(self.orders), order, self.score, self.shown, awarded))

    @property
    def by_levels(self) -> bool:
        return self.scheme.basis == Basis.LEVELS

    @property
    def shown(self) -> tuple[str, str]:
        """Each side's level, or its points where those decide."""
        first, second = self._levels if self.by_levels else hand_points(self.scheme, self.orders)
        return level_text(str(first)), level_text(str(second))

    @property
    def needs_decider(self) -> bool:
        """Whether stopping now would leave a knockout match with no winner."""
        return self.needs_winner and _is_level(self.shown) and self._decided_by_extra_hand is None

    @property
    def is_over(self) -> bool:
        out_of_hands = self.limit is not None and len(self.orders) >= self.limit
        return self.score.winner is not None or (out_of_hands and not self.needs_decider)

    @property
    def tribute(self) -> Tribute | None:
        """What is owed before the next hand."""
        order = self.score.last_order
        if order is None or not self.rules.tribute:
            return None
        return Tribute(last_seats(order), order[:2] if is_double_down(order) else order[:1])

    @property
    def result(self) -> Result:
        """If the match stops here."""
        return Result(
            levels=self._levels if self.by_levels else None,
            hand_points=None if self.by_levels else hand_points(self.scheme, self.orders),
            hands=self.orders,
            winner=self._decided_by_extra_hand,
        )

    @property
    def _levels(self) -> tuple[str, str]:
        first, second = self.score.levels
        winner = self.score.winner
        return PASSED_ACE if winner == 0 else first, PASSED_ACE if winner == 1 else second

    @property
    def _decided_by_extra_hand(self) -> int | None:
        """At A against A, a hand can leave the levels as equal as it found them."""
        was_extra = len(self.hands) > (self.limit or 1) and _is_level(self.hands[-2].shown)
        if self.needs_winner and was_extra and _is_level(self.shown):
            return side_of(self.orders[-1][0])
        return None


def _is_level(shown: tuple[str, str]) -> bool:
    return shown[0] == shown[1]


def _with_head_start(rules: Rules, sheet: Scoresheet) -> Rules:
    if sheet.head_start_side is None:
        return rules
    levels = list(rules.starting_levels)
    given = next(level for level in LEVELS if level == sheet.head_start_level)
    levels[sheet.head_start_side] = max(given, levels[sheet.head_start_side], key=LEVELS.index)
    return replace(rules, starting_levels=(levels[0], levels[1]))
