"""A series' settings, its legs and its adjustments."""

from collections.abc import Collection
from decimal import Decimal
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Club
from accounts.roles import lock_as_organiser
from core.errors import Refused
from core.text import checked_text
from tournaments.models import Tournament
from tournaments.series.models import MAX_LEGS, Adjustment, Leg, Series
from tournaments.series.selectors import SeriesTable
from tournaments.services.changes import stale
from tournaments.services.tournaments import InvalidSettings

SETTINGS = tuple(f.name for f in Series._meta.fields if f.editable and f.name not in ("id", "club"))


@transaction.atomic
def create_series(
    club: Club, *, by: Actor, tournaments: Collection[Tournament] = (), **settings: Any
) -> Series:
    """Only `name` is needed. Without a `slug`, one is made up."""
    lock_as_organiser(by, club)
    return _store(Series(club=club), tournaments, settings)


@transaction.atomic
def update_series(
    series: Series, *, by: Actor, tournaments: Collection[Tournament] | None = None, **settings: Any
) -> Series:
    """`tournaments` replaces those that it has. Past events that were imported as places stay."""
    series = locked(series, by)
    if settings.get("ranks", series.ranks) != series.ranks and series.adjustments.exists():
        raise InvalidSettings({"ranks": [_("Remove the adjustments first: they are for those ranked now.")]})
    return _store(series, tournaments, settings)


@transaction.atomic
def delete_series(series: Series, *, by: Actor) -> None:
    """Its tournaments stay. Its adjustments, and past events that were imported as places, go with it."""
    locked(series, by).delete()


@transaction.atomic
def remove_past_event(series: Series, leg_id: int, *, by: Actor) -> None:
    if not locked(series, by).legs.filter(pk=leg_id, tournament=None).delete()[0]:
        raise stale()


@transaction.atomic
def adjust(series: Series, row_id: str, points: Decimal, reason: str, *, by: Actor) -> Adjustment:
    series = locked(series, by)
    rows = SeriesTable(series, public=False, masked=False).with_ids([row_id])
    if not rows:
        raise Refused("unknown_row", _("The table has no such row."))
    if not (reason := checked_text(reason, 200)):
        raise Refused("reason_required", _("Give a reason."))
    if not points:
        raise Refused("no_points", _("Give the points to add, or with a minus sign those to take away."))
    people = [person.pk for person in rows[0].people]
    return series.adjustments.create(
        people=people, team=rows[0].team, workplace=rows[0].workplace, points=points, reason=reason
    )


@transaction.atomic
def remove_adjustment(series: Series, adjustment_id: int, *, by: Actor) -> None:
    if not locked(series, by).adjustments.filter(pk=adjustment_id).delete()[0]:
        raise stale()


def join_series_of(source_id: int, copy: Tournament) -> None:
    """Next week's event counts wherever this week's does."""
    for series in copy.club.series.filter(legs__tournament=source_id, is_closed=False):
        if series.legs.count() < MAX_LEGS:
            Leg.objects.create(series=series, tournament=copy)


def locked(series: Series, by: Actor) -> Series:
    """The series as it is now, under the club's lock."""
    lock_as_organiser(by, series.club)
    if (found := series.club.series.filter(pk=series.pk).first()) is None:
        raise stale()
    return found


def require_room(legs: int) -> None:
    if legs > MAX_LEGS:
        raise Refused("too_many_events", _("A series has at most %(most)s events.") % {"most": MAX_LEGS})


def _store(series: Series, tournaments: Collection[Tournament] | None, settings: dict[str, Any]) -> Series:
    if unknown := settings.keys() - SETTINGS:
        raise TypeError(f"Not settings of a series: {', '.join(sorted(unknown))}")
    for name, value in settings.items():
        setattr(series, name, value)
    taken = set(series.club.series.exclude(pk=series.pk).values_list("slug", flat=True))
    series.slug = series.slug or _free_slug(series.name, taken)
    if series.slug in taken:
        raise InvalidSettings({"slug": [_("Another series of this club has that short name.")]})
    try:
        # `clean` turns the place points into text, which JSON can hold.
        series.full_clean(exclude=["final", "place_points"])
    except ValidationError as error:
        raise InvalidSettings(error.message_dict) from error
    series.save()
    if tournaments is not None:
        _set_legs(series, tournaments)
    return series


def _set_legs(series: Series, tournaments: Collection[Tournament]) -> None:
    if any(each.club_id != series.club_id for each in tournaments):
        raise InvalidSettings({"tournaments": [_("This club has no tournament with that short name.")]})
    wanted = {each.pk for each in tournaments}
    if series.final_id in wanted:
        raise InvalidSettings({"tournaments": [_("The final cannot also count towards the table.")]})
    require_room(len(wanted) + series.legs.filter(tournament=None).count())
    played = series.legs.exclude(tournament=None)
    # A cancelled one is in no list, and counts again if it is restored.
    played.exclude(tournament__in=wanted).exclude(tournament__is_cancelled=True).delete()
    new = wanted - set(played.values_list("tournament", flat=True))
    Leg.objects.bulk_create(Leg(series=series, tournament_id=pk) for pk in sorted(new))


def _free_slug(name: str, taken: Collection[str]) -> str:
    stem = slugify(name)[:40].strip("-")
    stem = stem if len(stem) >= 4 else str(timezone.localdate().year)
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)
