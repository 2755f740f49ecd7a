"""The seasons that an organiser names."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Club, User
from accounts.roles import lock_as_organiser
from core.errors import Refused
from tournaments.ladder.models import Season


@transaction.atomic
def save_season(
    club: Club, *, name: str, first_day: date, last_day: date, by: User, replacing: Season | None = None
) -> Season:
    """Seasons may overlap: a spring league can lie inside a whole year."""
    lock_as_organiser(by, club)
    if last_day < first_day:
        raise Refused("backwards", _("A season cannot end before it begins."))
    season = Season(club=club, name=name, first_day=first_day, last_day=last_day)
    season.pk = replacing.pk if replacing else None
    if club.seasons.filter(name=name).exclude(pk=season.pk).exists():
        raise Refused("name_taken", _("Another season has this name."))
    season.save()
    return season


@transaction.atomic
def delete_season(season: Season, *, by: User) -> None:
    lock_as_organiser(by, season.club)
    season.delete()
