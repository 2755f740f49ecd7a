"""Keeping the names at open tables current."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.realtime.push import push_on_commit
from games.models import Match
from games.selectors import LIVE
from games.updates import group_of

# A page may stay open on a table that has finished.
_STILL_WATCHED = timedelta(days=1)


def follow_renaming(person: User, **arguments: object) -> None:
    """A name that has been masked or erased must not stay on a spectator's screen."""
    watched = Q(status__in=LIVE) | Q(created_at__gt=timezone.now() - _STILL_WATCHED)
    accounts = User.objects.filter(Q(pk=person.pk) | Q(merged_into=person))
    for match_id in Match.objects.filter(watched, seats__user__in=accounts).values_list("pk", flat=True):
        push_on_commit(group_of(match_id), {"type": "people.changed"})
