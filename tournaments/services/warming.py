"""Working out a club's ladder and tables before anybody asks for them."""

from django.db.models import Count, Max
from django.dispatch import Signal

from accounts.models import Club
from core.caching import cached_by_version
from tournaments.models import Round, Tournament

club_settled = Signal()
"""Sent with `club` when its tournaments have changed, and it has no round in play."""


def warm_caches() -> None:
    playing = Round.objects.filter(status=Round.Status.STARTED, completed_at=None, tournament__is_demo=False)
    tournaments = Tournament.objects.filter(is_demo=False).exclude(
        club__in=playing.values("tournament__club")
    )
    for club, *version in tournaments.values_list("club").annotate(Max("version"), Count("pk")).order_by():
        _announce(version, club)


@cached_by_version(maxsize=10_000)
def _announce(club_id: int) -> None:
    club_settled.send(Club, club=Club.objects.get(pk=club_id))
