"""A club's list of workplaces (单位), each with its other spellings."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Club, Spelling, Workplace
from accounts.names import comparable
from accounts.roles import lock_as_organiser
from accounts.signals import workplace_changed
from core.errors import Refused


def key_of(text: str) -> str:
    """What spellings that differ only in case, spaces or character width have in common."""
    return comparable(text)[: Workplace.KEY_LENGTH]


def by_spelling(club_id: int) -> dict[str, Workplace]:
    """The club's workplaces by the `key_of` each name and each other spelling."""
    places = Workplace.objects.filter(club=club_id).in_bulk()
    spellings = Spelling.objects.filter(club=club_id).values_list("key", "workplace")
    return {place.key: place for place in places.values()} | {
        key: places[pk] for key, pk in spellings if pk in places
    }


def find_or_add(club_id: int, texts: Iterable[str]) -> dict[str, Workplace]:
    """The workplace of each text that is not blank. One that is new goes on the list as first spelt."""
    keys = {text: key for text in texts if (key := key_of(text))}
    known = by_spelling(club_id) if keys else {}
    if new := {key: text for text, key in reversed(keys.items()) if key not in known}:
        # Two tournaments of the club may add the same one at once.
        Workplace.objects.bulk_create(
            (Workplace(club_id=club_id, name=text, key=key) for key, text in new.items()),
            ignore_conflicts=True,
        )
        known = by_spelling(club_id)
    return {text: known[key] for text, key in keys.items()}


@transaction.atomic
def add(club: Club, name: str, *, actor: Actor) -> Workplace:
    lock_as_organiser(actor, club)
    _require_unlisted(club, name, None)
    return find_or_add(club.pk, [name])[name]


@transaction.atomic
def edit(
    place: Workplace, *, actor: Actor, name: str | None = None, spellings: Iterable[str] | None = None
) -> Workplace:
    """`spellings` replaces the other spellings. A former name becomes one, so that old lists still read."""
    place = _locked(place, actor)
    name = place.name if name is None else name
    others = list(place.spellings.values_list("text", flat=True) if spellings is None else spellings)
    _require_unlisted(place.club, name, place, *others)
    _store(place, name, [place.name, *others], actor)
    return place


@transaction.atomic
def join(place: Workplace, into: Workplace, *, actor: Actor) -> Workplace:
    """Its members move, and its name and spellings become other spellings of `into`."""
    place, into = _locked(place, actor), _locked(into, actor)
    if place == into or place.club_id != into.club_id:
        raise Refused("same_workplace", _("Choose another of this club's workplaces to join it to."))
    spellings = Spelling.objects.filter(workplace__in=[into, place]).order_by("pk")
    others = [*spellings.values_list("text", flat=True), place.name]
    place.members.update(workplace=into)
    place.delete()
    _store(into, into.name, others, actor)
    return into


@transaction.atomic
def remove(place: Workplace, *, actor: Actor) -> None:
    """Its members are left with no workplace. Entries keep their text."""
    _locked(place, actor).delete()


def _locked(place: Workplace, actor: Actor) -> Workplace:
    lock_as_organiser(actor, place.club)
    if found := Workplace.objects.filter(pk=place.pk).first():
        return found
    raise Refused("stale", _("That workplace is no longer on the list."))


def _require_unlisted(club: Club, name: str, own: Workplace | None, *others: str) -> None:
    if not key_of(name):
        raise Refused("name_required", _("A workplace needs a name."))
    known = by_spelling(club.pk)
    for text in (name, *others):
        if (found := known.get(key_of(text), own)) != own:
            message = _("“%(text)s” already stands for %(workplace)s. If they are one, join the two.")
            raise Refused("spelling_taken", message % {"text": text, "workplace": found})


def _store(place: Workplace, name: str, others: Iterable[str], actor: Actor) -> None:
    place.name, place.key = name, key_of(name)
    place.save(update_fields=["name", "key"])
    place.spellings.all().delete()
    texts = {key: text for text in others if (key := key_of(text)) not in ("", place.key)}
    Spelling.objects.bulk_create(
        Spelling(club_id=place.club_id, workplace=place, text=text, key=key) for key, text in texts.items()
    )
    workplace_changed.send(sender=Workplace, workplace=place, actor=actor)
