"""What the ladder's selectors return. Show a person by `public_name` and `public_id` alone."""

from dataclasses import dataclass
from typing import Literal

from accounts.models import User
from tournaments.ladder._ratings import SETTLED_AFTER
from tournaments.ladder._scope import RatedTournament, SeasonPeriod

Verdict = Literal["win", "draw", "loss"]


@dataclass(frozen=True, slots=True)
class WinLossRecord:
    person: User
    wins: int
    draws: int
    losses: int

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class LadderRow(WinLossRecord):
    """One line of a ladder. Equal ratings share a rank."""

    rank: int
    rating: int

    @property
    def is_provisional(self) -> bool:
        return self.matches < SETTLED_AFTER


@dataclass(frozen=True, slots=True)
class Ladder:
    """`season` is None for all time. `is_members_only` when tournaments count that the public cannot see."""

    rows: list[LadderRow]
    season: SeasonPeriod | None
    seasons: list[SeasonPeriod]
    is_members_only: bool


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """A rated match as one player had it. `score` has their side first, and `rating` is theirs after it."""

    tournament: RatedTournament
    round: int
    partner: User
    opponents: tuple[User, User]
    score: tuple[str, str]
    verdict: Verdict
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class HandStats:
    """Of the hands whose finishing order is known: the player's firsts, and their side's double downs."""

    known: int
    firsts: int
    double_downs: int

    @property
    def first_share(self) -> float | None:
        return self.firsts / self.known if self.known else None

    @property
    def double_down_share(self) -> float | None:
        return self.double_downs / self.known if self.known else None


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    """`ladder_row` is None until a rated match. `matches` go oldest first, `partners` commonest first."""

    person: User
    ladder: Ladder
    ladder_row: LadderRow | None
    matches: list[PlayedMatch]
    partners: list[WinLossRecord]
    hands: HandStats
