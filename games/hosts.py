"""The interface and registry of hosts: whatever a match belongs to (a tournament, a casual room)."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from accounts.actors import Visitor
from games.models import Match


@dataclass(frozen=True)
class PageFrame:
    """What the table's page shows of the match's host: a `template` in the menu, or a whole `page`.

    A page of the host's own extends the table's.
    """

    title: str
    back_url: str
    template: str | None = None
    context: dict[str, Any] = field(default_factory=dict)
    page: str = "table/table.html"


class Host(Protocol):
    def may_watch(self, match: Match, visitor: Visitor) -> bool:
        """Called only for visitors who have no seat."""

    def page_frame(self, match: Match, visitor: Visitor) -> PageFrame: ...


_hosts: dict[str, Host] = {}


def register_host(name: str, host: Host) -> None:
    _hosts[name] = host


def host_of(match: Match) -> Host:
    return _hosts[match.host]
