"""The state of a match. fold.py builds it from the records."""

from typing import Literal, NamedTuple, TypeAlias

from games.engine.events import HandEvent
from games.engine.hand import HandState
from games.engine.match import Score
from games.engine.rules import Rules
from games.engine.seats import SEATS
from games.flow.events import AutopilotCause, Board, DealCommitted, HandOutcome, MatchEnded, PauseCause
from games.flow.records import ChainHead
from games.flow.settings import TableSettings

Status: TypeAlias = Literal["waiting", "playing", "finished", "closed"]

_BOT_PREFIX = "bot:"


def bot_player(name: str) -> str:
    return _BOT_PREFIX + name


def bot_name(player: str | None) -> str | None:
    return player.removeprefix(_BOT_PREFIX) if player and player.startswith(_BOT_PREFIX) else None


class SeatState(NamedTuple):
    player: str | None = None  # a person's opaque id, or "bot:NAME"
    ready: bool = False
    connection: str = ""  # blank while away
    device: str = ""  # the last that was here
    away_since: int = 0
    autopilot: AutopilotCause | None = None
    timeouts: int = 0  # in a row
    conceding: bool = False

    @property
    def bot(self) -> str | None:
        return bot_name(self.player)

    @property
    def is_person(self) -> bool:
        return self.player is not None and self.bot is None

    @property
    def is_away(self) -> bool:
        return not self.connection and self.is_person


class Turn(NamedTuple):
    """When a seat's latest turn began or ended. A command with an earlier `seq` is stale."""

    seq: int = 0
    since: int = 0


class Pause(NamedTuple):
    cause: PauseCause
    at: int


class LeaveRequest(NamedTuple):
    seat: int
    seq: int
    since: int
    agreed: tuple[int, ...] = ()


class ClosedHand(NamedTuple):
    deal: int
    outcome: HandOutcome
    order: tuple[int, ...]

    @property
    def counts(self) -> bool:
        return self.outcome in ("played", "awarded")


class Ending(NamedTuple):
    """How play stopped, whatever has been ruled since."""

    result: MatchEnded
    table_time: int
    had_started: bool
    closed: tuple[ClosedHand, ...]
    play_off: bool

    @property
    def was_cut_short(self) -> bool:
        return self.result.cause in ("ruled", "cancelled")


class MatchState(NamedTuple):
    """Fields called `since` are in table time: milliseconds from the creation, less those spent stopped."""

    rules: Rules
    settings: TableSettings
    created_at: int
    seats: tuple[SeatState, ...]
    opening: Score
    score: Score
    boards: tuple[Board, ...]
    status: Status = "waiting"

    seq: int = 0
    at: int = 0
    hash: str = ""
    match_link: ChainHead = ChainHead()
    hand_link: ChainHead = ChainHead()

    committed: DealCommitted | None = None
    entropy: tuple[str, ...] = ("", "", "", "")
    deal: int = 0
    hand: HandState | None = None  # stays after its close, until the next deal
    hand_owner: int | None = None
    in_hand: bool = False
    hand_log: tuple[tuple[int, HandEvent], ...] = ()  # numbered, less any that were rewound
    turns: tuple[Turn, ...] = (Turn(),) * 4
    closed: tuple[ClosedHand, ...] = ()
    play_off: bool = False

    stopped_ms: int = 0
    grace_until: int = 0
    added_ms: int = 0
    pause: Pause | None = None
    limit_since: int = 0
    quiet_since: int = 0
    break_since: int = 0
    countdown_since: int | None = None
    late: bool = False  # the countdown has ended
    unattended: bool = False  # neither side was ready, and the referee has been told
    leave: LeaveRequest | None = None

    result: MatchEnded | None = None
    receipt: str = ""
    ending: Ending | None = None
    is_result_given: bool = False  # by an official, and not worked out from the play
    rescored_at: int = 0  # the number of the latest event after which a result is worked out again

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def players(self) -> list[str | None]:
        return [seat.player for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats that hold a person."""
        return [index for index in SEATS if self.seats[index].is_person]

    @property
    def unready(self) -> tuple[int, ...]:
        return tuple(index for index in SEATS if not self.seats[index].ready)

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.hand.awaited if self.in_hand and self.hand else ()

    @property
    def orders(self) -> list[tuple[int, ...]]:
        """The finishing order of each hand that counts toward the score."""
        return [hand.order for hand in self.closed if hand.counts][: self.score.hands]

    @property
    def is_redeal_due(self) -> bool:
        """A voided board is not dealt again, since its cards have been seen: the match goes on without it."""
        return bool(self.closed) and not self.closed[-1].counts and not self.boards

    @property
    def time_limit(self) -> int | None:
        """In table time."""
        if self.settings.time_limit is None or (self.settings.casual and self.status == "waiting"):
            return None
        return self.limit_since + self.settings.time_limit * 1000 + self.added_ms

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None

    def table_time(self, at: int) -> int:
        return (self.pause.at if self.pause else at) - self.created_at - self.stopped_ms

    def wall_time(self, table_time: int) -> int:
        return table_time + self.created_at + self.stopped_ms
