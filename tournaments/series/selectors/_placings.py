"""A member's places in the past events that were imported as final places."""

from datetime import date
from typing import NamedTuple

from accounts.models import Club, User
from tournaments.series.models import Placing


class PastPlace(NamedTuple):
    event: str
    date: date
    place: int
    partners: list[User]
    workplace: str


def past_places(club: Club, person: User) -> list[PastPlace]:
    """The latest first, through merges. An event that was imported into two series is there once."""
    own = {person.pk, *person.duplicates.values_list("pk", flat=True)}
    # SQLite cannot search a JSON list.
    rows = Placing.objects.filter(leg__series__club=club).order_by("-leg__date", "-pk")
    found = {
        (event, day): (place, people, workplace)
        for event, day, place, people, workplace in rows.values_list(
            "leg__name", "leg__date", "place", "people", "workplace"
        )
        if own.intersection(people)
    }
    others = {pk for _place, people, _workplace in found.values() for pk in people} - own
    now = {
        user.pk: user.merged_into or user
        for user in User.objects.filter(pk__in=others).select_related("merged_into")
    }
    return [
        PastPlace(event, day, place, [now[pk] for pk in people if pk in now], workplace)
        for (event, day), (place, people, workplace) in found.items()
        if day
    ]
