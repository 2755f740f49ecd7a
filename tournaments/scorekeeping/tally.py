"""What follows from a table's finishing orders: the levels, the tribute owed, and the result."""

from dataclasses import dataclass, replace

from games.engine.cards import LEVELS
from games.engine.match import Score, first_to_get_there, opening_score, score_hand
from games.engine.rules import Rules
from games.engine.seats import is_double_down, last_seats, side_of
from games.wording import level_text
from tournaments.formats.results import LEVEL_STEPS, PASSED_ACE, Order, Result
from tournaments.formats.scheme import Basis, EqualLevels
from tournaments.formats.scoring import hand_points
from tournaments.models import Tournament
from tournaments.scorekeeping.models import Scoresheet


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
        self.score = opening_score(self.rules)
        # The hands that count towards the score.
        self.orders: tuple[Order, ...] = ()
        self.hands: list[Hand] = []
        self._standings = [self._standing]
        # The winners of an extra hand that adds nothing to the score.
        self._decider: int | None = None
        for order, awarded, extra in zip(sheet.orders, sheet.awarded, sheet.extra, strict=True):
            # Only a ruling or a change of the tournament's rules can leave hands beyond the end.
            if not self._is_won:
                self._play(order, awarded=awarded, extra=extra)

    def _play(self, order: Order, *, awarded: bool, extra: bool) -> None:
        if self.needs_decider and not self.scheme.extra_hand_counts and (extra or self._is_out_of_hands):
            self._decider = side_of(order[0])
            self.score = replace(self.score, change=None)
        else:
            score = self._score_past_ace if self.scheme.highest_level else score_hand
            self.score = score(self.score, order, self.rules, awarded=awarded)
            self.orders = (*self.orders, order)
            self._standings.append(self._standing)
        self.hands.append(Hand(len(self.hands) + 1, order, self.score, self.shown, awarded))

    def _score_past_ace(self, score: Score, order: Order, rules: Rules, *, awarded: bool) -> Score:
        """The engine's levels end at A. So it says what a hand is worth from 2, which is added on here."""
        after = score_hand(replace(score, levels=(LEVELS[0], LEVELS[0])), order, rules, awarded=awarded)
        levels, changes = self.scheme.levels, []
        for before, change in zip(score.levels, after.change or (), strict=True):
            step = LEVEL_STEPS[before] + change.gain + change.streak_bonus - change.streak_loss
            changes.append(replace(change, before=before, after=levels[max(0, min(step, len(levels) - 1))]))
        first, second = changes
        level = changes[side_of(order[0])].after
        return replace(after, levels=(first.after, second.after), level=level, change=(first, second))

    @property
    def by_levels(self) -> bool:
        return self.scheme.basis == Basis.LEVELS

    @property
    def shown(self) -> tuple[str, str]:
        """Each side's level, or its points where those decide."""
        first, second = self._levels if self.by_levels else hand_points(self.scheme, self.orders)
        return level_text(str(first)), level_text(str(second))

    def shown_with(self, result: Result | None) -> tuple[str, str]:
        """A result that was typed in need not be what the hands come to."""
        if result is None:
            return self.shown
        first, second = result.hand_points or result.levels or ("–", "–")
        return level_text(str(first)), level_text(str(second))

    @property
    def needs_decider(self) -> bool:
        """Whether one more hand is due if play stops now."""
        return self.settings.plays_extra_hand and _is_level(self.shown) and self._tie_winner is None

    @property
    def may_be_extra(self) -> bool:
        """Whether only the players can tell that the next hand is an extra one, which adds no score."""
        return self.needs_decider and not self.scheme.extra_hand_counts and not self._is_out_of_hands

    @property
    def needs_cut(self) -> bool:
        return self.scheme.equal_levels == EqualLevels.CUT and _is_level(self.shown)

    @property
    def is_over(self) -> bool:
        return self._is_won or (self._is_out_of_hands and not self.needs_decider)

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
            winner=self._tie_winner,
        )

    @property
    def _levels(self) -> tuple[str, str]:
        first, second = self.score.levels
        winner = self.score.winner
        return PASSED_ACE if winner == 0 else first, PASSED_ACE if winner == 1 else second

    @property
    def _standing(self) -> tuple[int, int]:
        first, second = self._levels
        if self.by_levels:
            return LEVEL_STEPS[first], LEVEL_STEPS[second]
        return hand_points(self.scheme, self.orders)

    @property
    def _is_won(self) -> bool:
        at_the_top = self.scheme.levels[-1] in self._levels
        return at_the_top or self._decider is not None

    @property
    def _is_out_of_hands(self) -> bool:
        return self.limit is not None and len(self.orders) >= self.limit

    @property
    def _tie_winner(self) -> int | None:
        """Who wins a level match, where the hands say so."""
        if self._decider is not None or not self.orders or not _is_level(self.shown):
            return self._decider
        last = side_of(self.orders[-1][0])
        if self.scheme.equal_levels == EqualLevels.FIRST_TO_LEVEL:
            first = first_to_get_there(self._standings)
            return last if first is None else first
        if self.scheme.equal_levels in (EqualLevels.LAST_HAND, EqualLevels.OWN_HAND):
            return last
        # At A against A, a hand can leave the levels as equal as it found them.
        was_extra = len(self.hands) > (self.limit or 1) and _is_level(self.hands[-2].shown)
        return (
            last if self.settings.plays_extra_hand and was_extra and self.scheme.extra_hand_counts else None
        )


def _is_level(shown: tuple[str, str]) -> bool:
    return shown[0] == shown[1]


def _with_head_start(rules: Rules, sheet: Scoresheet) -> Rules:
    if sheet.head_start_side is None:
        return rules
    levels = list(rules.starting_levels)
    given = next(level for level in LEVELS if level == sheet.head_start_level)
    levels[sheet.head_start_side] = max(given, levels[sheet.head_start_side], key=LEVELS.index)
    return replace(rules, starting_levels=(levels[0], levels[1]))
