from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Club, User
from accounts.signals import person_anonymised
from tournaments.models import Tournament
from tournaments.series.models import Adjustment, Leg, Placing
from tournaments.series.selectors import SeriesTable
from tournaments.series.services import join_series_of
from tournaments.services.templates import tournament_copied
from tournaments.services.warming import club_settled


@receiver(tournament_copied)
def _join_the_same_series(source_id: int, copy: Tournament, **kwargs: Any) -> None:
    join_series_of(source_id, copy)


@receiver(club_settled)
def _work_out_ahead(club: Club, **kwargs: Any) -> None:
    for series in club.series.all():
        for public in (False, True):
            SeriesTable(series, public=public, masked=True)


@receiver(person_anonymised)
def _erase_name(person: User, former_name: str, **kwargs: Any) -> None:
    """From the names of their teams, and from the reasons for their adjustments."""
    if not former_name:
        return
    accounts = {person.pk, person.merged_into_id, *person.duplicates.values_list("pk", flat=True)}
    for placing in Placing.objects.filter(team__contains=former_name):
        if accounts & set(placing.people):
            placing.team = placing.team.replace(former_name, "*")
            placing.save(update_fields=["team"])
            Leg.objects.filter(pk=placing.leg_id).update(version=F("version") + 1)
    for each in Adjustment.objects.all():
        if accounts & set(each.people):
            each.team, each.reason = (text.replace(former_name, "*") for text in (each.team, each.reason))
            each.save(update_fields=["team", "reason"])
