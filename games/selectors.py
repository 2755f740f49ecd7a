from django.db import connection
from django.db.models import QuerySet

from accounts.models import User
from accounts.roles import Visitor
from games.hosts import host_of
from games.models import Match

LIVE = (Match.Status.WAITING, Match.Status.PLAYING)


def seat_of(match: Match, visitor: Visitor) -> int | None:
    if not isinstance(visitor, User):
        return None
    # Plain SQL, since every socket of a round asks at once.
    with connection.cursor() as cursor:
        cursor.execute(
            'SELECT "index" FROM games_seat WHERE match_id = %s AND user_id = %s', [match.pk, visitor.pk]
        )
        row = cursor.fetchone()
    return int(row[0]) if row else None


def may_open(match: Match, visitor: Visitor) -> bool:
    """Whether the visitor may have the table's page and socket, to play or to watch."""
    return seat_of(match, visitor) is not None or host_of(match).may_watch(match, visitor)


def live_matches_of(user: User) -> QuerySet[Match]:
    return Match.objects.filter(seats__user=user, status__in=LIVE).order_by("-pk")
