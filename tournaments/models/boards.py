from django.db import models
from django.utils.translation import gettext

from tournaments.models.steps import StepRecord
from tournaments.models.tournament import Tournament


class Board(StepRecord):
    """A deal that every table of a duplicate round plays. Its secret gives the holdings and the leader.

    It belongs to a round's number, so that cards can be laid out before the draw, and outlast a new one.
    """

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="boards")
    round_number = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=1)
    secret = models.CharField(max_length=64)

    class Meta:
        ordering = ["round_number", "number"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round_number", "number"],
                condition=models.Q(step=None),
                name="one_board_a_number",
            )
        ]

    def __str__(self) -> str:
        return gettext("Board %(number)s") % {"number": self.number}

    @property
    def falls_with_its_step(self) -> bool:
        """Online, a round that is started again needs cards that nobody has seen."""
        return self.tournament.is_online
