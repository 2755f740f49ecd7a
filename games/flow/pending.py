"""The records that one command adds to a match, before they are stored."""

from collections.abc import Callable
from typing import TypeAlias

from games.flow import fold
from games.flow.events import Event, MatchCreated
from games.flow.records import Auto, Record, make_record
from games.flow.state import MatchState

# Gives a new secret, as hexadecimal text, at each call.
Secrets: TypeAlias = Callable[[], str]


class TableRefusal(Exception):
    """Refused for the state of the match, not by the rules of play. The protocol page lists the codes."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def require(condition: object, code: str = "not_now") -> None:
    if not condition:
        raise TableRefusal(code)


class PendingEvents:
    """`state` is always the state after everything that has been added."""

    def __init__(self, start: MatchState | MatchCreated, at: int, secrets: Secrets) -> None:
        self.secrets = secrets
        self.records: list[Record] = []
        if isinstance(start, MatchCreated):
            self.at = at
            self._append(None, start, None)
        else:
            # The system clock can be set back, but a match's timestamps must not decrease.
            self.at = max(at, start.at)
            self.state = start

    @property
    def now(self) -> int:
        """In table time."""
        return self.state.table_time(self.at)

    def add(self, event: Event, auto: Auto | None = None) -> None:
        self._append(self.state, event, auto)

    def _append(self, state: MatchState | None, event: Event, auto: Auto | None) -> None:
        stream, after = fold.next_position(state, event)
        number = state.seq + 1 if state else 1
        record = make_record(event, number=number, stream=stream, after=after, at=self.at, auto=auto)
        self.state = fold.apply(state, record)
        self.records.append(record)
