"""What a referee asks for."""

from dataclasses import dataclass, field
from decimal import Decimal
from uuid import UUID, uuid4

from tournaments.formats.results import Result
from tournaments.services.people import Person


@dataclass(frozen=True)
class RulingRequest:
    """A ruling to be made. Each kind reads only the fields that it needs."""

    kind: str  # the code of a `RulingKind`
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
    revokes: int | None = None  # the id of a ruling
