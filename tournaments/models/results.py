from decimal import Decimal
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.formats.results import Outcome, Result
from tournaments.models.entries import Entry
from tournaments.models.history import AuthoredRecord
from tournaments.models.rounds import Pairing, Stage
from tournaments.wording.labels import OUTCOMES, result_text


class ResultRecord(AuthoredRecord):
    """A table's result as somebody gave it. A correction is a new record that `replaces` this one."""

    class Source(models.TextChoices):
        PAPER = "paper", _("Entered by an official")
        TABLE = "table", _("Confirmed at the table")
        ONLINE = "online", _("Played online")
        AUTOMATIC = "automatic", _("Bye or walkover")

    pairing = models.ForeignKey(
        Pairing, models.DO_NOTHING, db_constraint=False, related_name="results", verbose_name=_("pairing")
    )
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replaced_by")
    source = models.CharField(max_length=10, choices=Source)
    outcome = models.CharField(max_length=12, choices=[(key.value, label) for key, label in OUTCOMES.items()])
    first_level = models.CharField(max_length=2, blank=True)
    second_level = models.CharField(max_length=2, blank=True)
    first_points = models.PositiveSmallIntegerField(null=True)
    second_points = models.PositiveSmallIntegerField(null=True)
    last_hand_winner = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    # Each hand's finishing order: "0123 13 2130".
    hands = models.TextField(blank=True)
    # In duplicate, East-West's value for each board, with 0 for one that does not count: "3 -1 0 2".
    boards = models.TextField(blank=True, default="")

    COLUMNS = (
        "outcome",
        "first_level",
        "second_level",
        "first_points",
        "second_points",
        "last_hand_winner",
        "winner",
        "hands",
        "boards",
    )

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=models.Q(replaces=None), name="one_first_result"
            )
        ]

    def __str__(self) -> str:
        return result_text(self.value)

    @property
    def value(self) -> Result:
        """What anyone may be shown: in duplicate, no score while a table of the round is still playing."""
        if self.boards and self.pairing.round.completed_at is None:
            return self.sealed
        return self.unsealed

    @property
    def sealed(self) -> Result:
        return Result(Outcome(self.outcome), winner=self.winner, is_sealed=True)

    @property
    def unsealed(self) -> Result:
        return self.read(*(getattr(self, column) for column in self.COLUMNS))

    @staticmethod
    def read(*columns: Any) -> Result:
        """The result that these values of `COLUMNS` stand for."""
        outcome, first_level, second_level, first_points, second_points, last, winner, hands, boards = columns
        return Result(
            Outcome(outcome),
            levels=(first_level, second_level) if first_level else None,
            last_hand_winner=last,
            hands=tuple(tuple(map(int, order)) for order in hands.split()),
            hand_points=None if first_points is None else (first_points, second_points),
            winner=winner,
            boards=tuple(int(value) or None for value in boards.split()),
        )

    @classmethod
    def columns_for(cls, result: Result) -> dict[str, Any]:
        values = (
            result.outcome.value,
            *(result.levels or ("", "")),
            *(result.hand_points or (None, None)),
            result.last_hand_winner,
            result.winner,
            " ".join("".join(map(str, order)) for order in result.hands),
            " ".join(str(value or 0) for value in result.boards),
        )
        return dict(zip(cls.COLUMNS, values, strict=True))


class Penalty(AuthoredRecord):
    """Points off an entry's stage total, or a warning when there are none. It may `lift` an earlier one."""

    entry = models.ForeignKey(
        Entry, models.DO_NOTHING, db_constraint=False, related_name="penalties", verbose_name=_("entry")
    )
    stage = models.ForeignKey(
        Stage, models.DO_NOTHING, db_constraint=False, related_name="penalties", verbose_name=_("stage")
    )
    round_number = models.PositiveSmallIntegerField(_("round"))
    pairing = models.ForeignKey(
        Pairing, models.DO_NOTHING, db_constraint=False, null=True, related_name="penalties"
    )
    match_points = models.DecimalField(_("match points"), max_digits=6, decimal_places=2, default=Decimal(0))
    level_points = models.DecimalField(_("level points"), max_digits=6, decimal_places=2, default=Decimal(0))
    lifts = models.ForeignKey("self", models.PROTECT, null=True, related_name="lifted_by")

    class Meta:
        verbose_name = _("penalty")
        verbose_name_plural = _("penalties")

    def __str__(self) -> str:
        return f"{self.entry}: −{self.match_points}, −{self.level_points}"

    @property
    def is_warning(self) -> bool:
        return not (self.match_points or self.level_points or self.lifts_id)
