"""The team event (团体赛). Teams are drawn like pairs, and each fixture then fills several tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tournaments.formats.results import Outcome, Result

_Pair = TypeVar("_Pair")


@dataclass(frozen=True, slots=True)
class TeamTable(Generic[_Pair]):
    """The two teams' pairs at one table. `walkover` is its result when either has none to send."""

    pairs: tuple[_Pair | None, _Pair | None]
    walkover: Result | None = None


def team_tables(
    first: Sequence[_Pair], second: Sequence[_Pair] | None, tables: int
) -> list[TeamTable[_Pair]]:
    """First pair against first pair, and so on down two line-ups; `second` is None for a bye.

    Pairs beyond the number of tables are reserves. A team that is short forfeits its last tables,
    and has no bye at them.
    """
    seated = []
    for index in range(tables):
        home = first[index] if index < len(first) else None
        away = second[index] if second and index < len(second) else None
        walkover = None
        if second is None:
            walkover = Result(Outcome.SAT_OUT if home is None else Outcome.BYE)
        elif home is None and away is None:
            walkover = Result(Outcome.BOTH_ABSENT)
        elif home is None or away is None:
            walkover = Result(Outcome.FORFEIT, winner=int(home is None))
        seated.append(TeamTable((home, away), walkover))
    return seated
