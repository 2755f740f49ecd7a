"""What each host of matches allows and adds in their replays. A host with no policy allows nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from accounts.actors import Visitor
from games.models import Match


class Visibility(IntEnum):
    """How much of a hand someone sees. Each includes those before it."""

    NOTHING = 0
    OWN_SEAT = 1  # what their seat knew at the time
    ALL_CARDS = 2
    OFFICIAL = 3  # also everybody's refused attempts, and the anomalies flagged for a referee


@dataclass(frozen=True)
class ReplayPermissions:
    """What the host allows one visitor in one match."""

    # What they see of a finished hand if they played in it.
    as_player: Visibility = Visibility.NOTHING
    # Neither of these two counts for someone who has sat at the table.
    official: bool = False
    live: bool = False  # as an official, also the hand in play and withheld ones
    # All the cards, once the match is over.
    public: bool = False
    # All the cards during the match too: 1 opens a hand as it ends, 2 as the next one ends.
    public_delay: int | None = None
    # Deals whose cards other tables have yet to play.
    withheld: Collection[int] = ()
    real_names: bool = False


@dataclass(frozen=True)
class Aside:
    """Shown beside the replay. The template gets the request, `match` and `deal` besides its context."""

    template: str
    context: dict[str, Any] = field(default_factory=dict)


class Policy:
    def permissions(self, match: Match, visitor: Visitor) -> ReplayPermissions:
        return ReplayPermissions()

    def aside(self, match: Match, deal: int | None, visitor: Visitor) -> Aside | None:
        """`deal` is None on the page that lists the hands."""
        return None

    def ruling_texts(self, match: Match, visitor: Visitor) -> Mapping[str, str]:
        """What the timeline says of each ruling to this visitor, by `Ruled.ruling`."""
        return {}


class _CasualPolicy(Policy):
    def permissions(self, match: Match, visitor: Visitor) -> ReplayPermissions:
        return ReplayPermissions(as_player=Visibility.ALL_CARDS)


_policies: dict[str, Policy] = {"casual": _CasualPolicy()}


def register_policy(host: str, policy: Policy) -> None:
    _policies[host] = policy


def policy_of(match: Match) -> Policy:
    return _policies.get(match.host) or Policy()
