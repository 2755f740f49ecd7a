"""Following a person who changes their name, masks it, or is anonymised."""

from typing import Any

from django.db.models import Q, Value
from django.db.models.functions import Replace

from accounts.models import Club, User
from tournaments.models import Decision, Entry, Note, Player, Tournament
from tournaments.services.changes import touch


def follow_renaming(person: User, **kwargs: Any) -> None:
    for pk in _tournaments_of(person):
        touch(pk)


def follow_club_change(instance: Club, **kwargs: Any) -> None:
    for pk in instance.tournaments.order_by("pk").values_list("pk", flat=True):
        touch(pk)


def erase_name(person: User, former_name: str, **kwargs: Any) -> None:
    """Takes the name out of their entries' names, and out of the free text of their tournaments."""
    follow_renaming(person)
    if not former_name:
        return
    tournaments = _tournaments_of(person)

    def erased(field: str) -> dict[str, Replace]:
        return {field: Replace(field, Value(former_name), Value("*"))}

    Entry.objects.filter(pk__in=person.places.values("entry")).update(**erased("name"))
    Note.objects.filter(tournament__in=tournaments).update(**erased("text"))
    Tournament.objects.filter(pk__in=tournaments).update(**erased("description"))


def _tournaments_of(person: User) -> list[int]:
    played = Q(pk__in=Player.objects.filter(user=person).values("entry__tournament"))
    ran = Q(pk__in=Decision.objects.filter(author=person).values("tournament"))
    return list(Tournament.objects.filter(played | ran).order_by("pk").values_list("pk", flat=True))
