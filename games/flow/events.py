"""What happens around the hands of a match.

These are stored for ever under their class and field names. A new field needs a default; any other change
needs an upcaster in codec.py. People appear only as opaque ids, and no event holds free text.
"""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from games.engine.events import HandEvent
from games.engine.match import Score
from games.flow.settings import TableSettings

AutopilotCause: TypeAlias = Literal["asked", "timeouts", "away", "left"]
PauseCause: TypeAlias = Literal["referee", "call", "round", "deserted"]
HandOutcome: TypeAlias = Literal["played", "awarded", "voided", "abandoned"]
EndCause: TypeAlias = Literal[
    "passed_ace", "hands", "time", "conceded", "late", "ruled", "agreed", "deserted", "cancelled"
]


@dataclass(frozen=True, slots=True)
class Board:
    """A deal that other tables play too. Its secret alone gives the holdings and the leader."""

    secret: str
    level: str


@dataclass(frozen=True, slots=True)
class MatchCreated:
    salt: str  # Keeps the hashes that follow from being guessed, and hidden cards with them.
    options: dict[str, Any]
    settings: TableSettings
    players: tuple[str | None, ...]
    boards: tuple[Board, ...] = ()  # In duplicate, one for each deal.


@dataclass(frozen=True, slots=True)
class SeatTaken:
    seat: int
    player: str


@dataclass(frozen=True, slots=True)
class SeatFreed:
    seat: int
    cause: Literal["left", "not_ready"]


@dataclass(frozen=True, slots=True)
class Connected:
    seat: int
    connection: str
    device: str


@dataclass(frozen=True, slots=True)
class Disconnected:
    seat: int
    cause: Literal["closed", "silent"]


@dataclass(frozen=True, slots=True)
class Readied:
    seat: int


@dataclass(frozen=True, slots=True)
class SeatsLate:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchStarted:
    score: Score
    late_side: int | None


@dataclass(frozen=True, slots=True)
class DealCommitted:
    deal: int
    shuffle_version: int
    commitment: str
    secret: str


@dataclass(frozen=True, slots=True)
class EntropyAdded:
    deal: int
    seat: int
    entropy: str


@dataclass(frozen=True, slots=True)
class HandRewound:
    """In the hand's own stream: the move numbered `before`, and all since, are taken back."""

    before: int


@dataclass(frozen=True, slots=True)
class HandClosed:
    deal: int
    last_hash: str
    outcome: HandOutcome
    order: tuple[int, ...]
    score: Score


@dataclass(frozen=True, slots=True)
class HandOverruled:
    """A closed hand gets another outcome. `score` counts the later hands as they were played."""

    deal: int
    outcome: HandOutcome
    order: tuple[int, ...]
    score: Score


@dataclass(frozen=True, slots=True)
class PlayOffCalled:
    pass


@dataclass(frozen=True, slots=True)
class AutopilotEngaged:
    seat: int
    cause: AutopilotCause


@dataclass(frozen=True, slots=True)
class AutopilotReleased:
    seat: int


@dataclass(frozen=True, slots=True)
class Paused:
    cause: PauseCause
    restarts_turn: bool = False  # Whoever is awaited gets a whole turn after it.


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class TimeAdded:
    seconds: int


@dataclass(frozen=True, slots=True)
class TimeTakenBack:
    seconds: int


@dataclass(frozen=True, slots=True)
class OutageCredited:
    down_ms: int
    grace_ms: int


@dataclass(frozen=True, slots=True)
class LeaveRequested:
    seat: int


@dataclass(frozen=True, slots=True)
class LeaveAgreed:
    seat: int


@dataclass(frozen=True, slots=True)
class LeaveSettled:
    seat: int
    outcome: Literal["granted", "refused", "withdrawn"]


@dataclass(frozen=True, slots=True)
class ConcessionOffered:
    seat: int


@dataclass(frozen=True, slots=True)
class ConcessionWithdrawn:
    seat: int


@dataclass(frozen=True, slots=True)
class Ruled:
    """Comes just before the events that carry the ruling out. Its reason is kept apart, under `ruling`."""

    ruling: str
    kind: str
    referee: str
    about: int | None = None  # the number of the disputed event
    seat: int | None = None
    revokes: str = ""  # an earlier `ruling`


@dataclass(frozen=True, slots=True)
class MatchEnded:
    cause: EndCause
    winner: int | None
    levels: tuple[str, str]  # "A+" for the side that passed A
    forfeited: tuple[int, ...] = ()  # sides
    points: tuple[int, int] | None = None  # an official's, where points and not levels decide


@dataclass(frozen=True, slots=True)
class ResultRevised(MatchEnded):
    pass


@dataclass(frozen=True, slots=True)
class ResultSetAside:
    """An official's result no longer stands. The `ResultRevised` that follows is that of the play."""


@dataclass(frozen=True, slots=True)
class MatchReopened:
    """The match has no result after all, and goes on. Its clocks stood still meanwhile."""


# These say who is at the table, and alone change nothing else. A large event has thousands.
ATTENDANCE = (Connected, Disconnected, Readied)

Event: TypeAlias = (
    HandEvent
    | MatchCreated
    | SeatTaken
    | SeatFreed
    | Connected
    | Disconnected
    | Readied
    | SeatsLate
    | MatchStarted
    | DealCommitted
    | EntropyAdded
    | HandRewound
    | HandClosed
    | HandOverruled
    | PlayOffCalled
    | AutopilotEngaged
    | AutopilotReleased
    | Paused
    | Resumed
    | TimeAdded
    | TimeTakenBack
    | OutageCredited
    | LeaveRequested
    | LeaveAgreed
    | LeaveSettled
    | ConcessionOffered
    | ConcessionWithdrawn
    | Ruled
    | MatchEnded
    | ResultRevised
    | ResultSetAside
    | MatchReopened
)
