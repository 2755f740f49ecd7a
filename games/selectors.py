from django.db.models import QuerySet

from accounts.actors import Visitor
from accounts.models import User
from core import sql
from games.hosts import host_of
from games.models import Match

LIVE = (Match.Status.WAITING, Match.Status.PLAYING)


def seat_of(match: Match, visitor: Visitor) -> int | None:
    if not isinstance(visitor, User):
        return None
    seats = sql.fetch(
        'SELECT "index" FROM games_seat WHERE match_id = %s AND user_id = %s', [match.pk, visitor.pk]
    )
    return seats[0][0] if seats else None


def may_open(match: Match, visitor: Visitor) -> bool:
    """Whether the visitor may have the table's page and socket, to play or to watch."""
    return seat_of(match, visitor) is not None or host_of(match).may_watch(match, visitor)


def live_matches_of(user: User) -> QuerySet[Match]:
    return Match.objects.filter(seats__user=user, status__in=LIVE).order_by("-pk")
