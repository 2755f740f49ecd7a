from django.db.models import QuerySet

from accounts.actors import Visitor
from accounts.models import User
from core.prepared import prepared
from games.hosts import host_of
from games.models import Match, Seat

LIVE = (Match.Status.WAITING, Match.Status.PLAYING)


def seat_of(match: Match, visitor: Visitor) -> int | None:
    return _seat.first(match.pk, visitor.pk) if isinstance(visitor, User) else None


@prepared
def _seat(match_id: int, user_id: int) -> "QuerySet[Seat, int]":
    return Seat.objects.filter(match=match_id, user=user_id).values_list("index", flat=True)


def may_open(match: Match, visitor: Visitor) -> bool:
    """Whether the visitor may have the table's page and socket, to play or to watch."""
    return seat_of(match, visitor) is not None or host_of(match).may_watch(match, visitor)


def live_matches_of(user: User) -> QuerySet[Match]:
    return Match.objects.filter(seats__user=user, status__in=LIVE).order_by("-pk")
