"""How a stage's matches are played and scored: the tournament's settings, with the stage's own on top."""

from dataclasses import dataclass

from games.engine.rules import Rules
from tournaments.formats.plan import StagePlan
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.slips import plays_extra_hand


@dataclass(frozen=True, slots=True)
class MatchSettings:
    """No new hand begins in the last `closing_minutes` of the `minutes`."""

    stage: StagePlan
    scheme: Scheme
    rules: Rules
    minutes: int | None
    closing_minutes: int
    hand_limit: int | None
    # Two teams' tables are added up, so one of those may end level even in a knockout.
    needs_winner: bool

    @property
    def plays_extra_hand(self) -> bool:
        return plays_extra_hand(self.scheme, knockout=self.needs_winner)

    @property
    def counts_as_a_table_does(self) -> bool:
        """Whether an online table, which gives a hand 3, 2 or 1, sees a tie just where the scheme does."""
        return self.scheme.basis == Basis.LEVELS or self.scheme.hand_values == (3, 2, 1)
