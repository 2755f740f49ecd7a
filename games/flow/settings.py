"""How a table is run, apart from the rules of play. All times are in seconds."""

from dataclasses import dataclass
from typing import Literal

TieRule = Literal["nobody", "last_hand", "first_to_level"]


@dataclass(frozen=True, slots=True)
class TableSettings:
    """Stored with each match, so a new field needs a default that keeps old matches as they were."""

    casual: bool = False
    max_hands: int | None = None
    # Runs from the table's creation in a tournament, like the round's clock, and from the start if casual.
    time_limit: int | None = None
    # A knockout's tie plays one more hand, whose first finisher wins.
    play_off_tie: bool = False
    # Whether that hand adds to the score, as well as naming the winner.
    play_off_scores: bool = True
    # Who wins a tie that is not played off.
    tie_goes_to: TieRule = "nobody"

    tribute_seconds: float = 20
    return_seconds: float = 40
    opening_lead_seconds: float = 40
    turn_seconds: float = 20
    timeouts_before_autopilot: int = 2
    away_seconds: float = 30

    ready_seconds: float = 60
    # Up to so many seconds after the countdown, the opponents start at this level. Later is a forfeit.
    lateness: tuple[tuple[int, str], ...] = ((300, "3"), (600, "4"))
    leave_seconds: float = 30
    # How long a casual table waits for anyone to come back.
    deserted_seconds: float = 3600

    bot_seconds: float = 0.8
    between_hands_seconds: float = 12
