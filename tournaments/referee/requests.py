"""What a referee asks for, and what can be asked for at a table."""

from dataclasses import dataclass, field
from decimal import Decimal
from uuid import UUID, uuid4

from games.flow.state import MatchState
from tournaments.formats.results import Result
from tournaments.formats.scheme import Basis
from tournaments.models import Entry, Pairing
from tournaments.referee.models import Case, Ruling
from tournaments.scorekeeping import clocks
from tournaments.selectors.tournaments import penalties_of
from tournaments.services.people import Person

Kind = Ruling.Kind

CHANGE_THE_SCORE = frozenset({Kind.VOID, Kind.AWARD, Kind.CORRECT, Kind.FORFEIT, Kind.DISQUALIFY})
CHANGE_THE_STANDINGS = CHANGE_THE_SCORE | {Kind.PENALISE, Kind.LIFT, Kind.REINSTATE}


@dataclass(frozen=True)
class RulingRequest:
    """A ruling to be made. Each kind reads only the fields that it needs."""

    kind: Kind
    reason: str
    key: UUID = field(default_factory=uuid4)
    # Where the referee is in the replay. A rewind takes back `event`; a void or an award is of `deal`.
    deal: int | None = None
    event: int | None = None
    sides: tuple[int, ...] = ()
    seat: int | None = None
    entry: int | None = None
    match_points: Decimal = Decimal(0)
    level_points: Decimal = Decimal(0)
    minutes: int = 0
    level: str = ""
    incoming: Person = ""
    result: Result | None = None
    penalty: int | None = None


def kinds_open(pairing: Pairing, state: MatchState | None, case: Case | None) -> list[Kind]:
    """The rulings that make sense now. `state` is None where the cards are real."""
    tournament = pairing.round.tournament
    counts = not pairing.is_void
    in_play = counts and pairing.result_id is None
    statuses = {entry.status for side in pairing.sides for entry in side}
    if state is None:
        paused, has_hands, leaving = clocks.is_paused(pairing), in_play, in_play
        stopped = paused
    else:
        cause = state.pause.cause if state.pause else None
        paused, stopped = cause == "referee", cause not in (None, "round")
        has_hands, leaving = counts and state.deal > 0 and state.status != "closed", state.leave is not None
    scheme = tournament.scheme
    possible = {
        Kind.DISMISS: case is not None and not awaits_leave(case),
        Kind.PAUSE: in_play and not paused,
        Kind.RESUME: in_play and stopped,
        Kind.ADD_TIME: in_play and pairing.round.ends_at is not None,
        Kind.REWIND: state is not None and state.in_hand,
        Kind.VOID: has_hands,
        Kind.AWARD: has_hands,
        Kind.HEAD_START: in_play and state is None and bool(scheme.lateness) and scheme.basis == Basis.LEVELS,
        Kind.SUBSTITUTE: in_play,
        Kind.GRANT_LEAVE: leaving,
        Kind.REFUSE_LEAVE: leaving,
        Kind.CORRECT: counts and not tournament.is_duplicate,
        Kind.FORFEIT: counts,
        Kind.DISQUALIFY: statuses != {Entry.Status.DISQUALIFIED},
        Kind.LIFT: penalties_of(tournament).filter(pairing=pairing).exists(),
        Kind.REINSTATE: bool(statuses & {Entry.Status.DISQUALIFIED, Entry.Status.REMOVED}),
    }
    return [kind for kind in Kind if possible.get(kind, True)]


def awaits_leave(case: Case | None) -> bool:
    """Such a case stays open until the player has an answer."""
    return case is not None and case.kind == Case.Kind.LEAVE and case.is_open
