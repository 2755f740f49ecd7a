from django.db import models
from django.utils.translation import gettext

from tournaments.models.recorded import Recorded
from tournaments.models.tournament import Tournament


class VoidedMatch(Recorded):
    """An online match that was taken from its pairing. It counts for nothing, and keeps its replay."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="voided_matches")
    match = models.OneToOneField("games.Match", models.PROTECT, related_name="voided")
    round_number = models.PositiveSmallIntegerField()
    table = models.PositiveIntegerField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        where = {"round": self.round_number, "table": self.table}
        return gettext("Round %(round)s, table %(table)s (voided)") % where
