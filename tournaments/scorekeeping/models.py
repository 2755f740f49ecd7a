from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.formats.results import Order, Result
from tournaments.models import Pairing, ResultRecord
from tournaments.models.recorded import Recorded

AWARDED = "*"
EXTRA = "+"


class Scoresheet(models.Model):
    """What a table with real cards has tapped in. None of it counts until it becomes the pairing's result."""

    class Status(models.TextChoices):
        KEEPING = "keeping"
        SUBMITTED = "submitted"
        DISPUTED = "disputed"

    pairing = models.OneToOneField(Pairing, models.CASCADE, related_name="scoresheet")
    # For optimistic locking: it rises with every change, and a phone sends back the one that it showed.
    revision = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.KEEPING)
    # Each hand's finishing order, with a star if a referee awarded it: "0123 13 02* 2130".
    # A plus in front says that it was played to settle a level match.
    hands = models.TextField(blank=True)
    head_start_side = models.PositiveSmallIntegerField(null=True)
    head_start_level = models.CharField(max_length=1, blank=True)
    head_start_is_ruled = models.BooleanField(default=False)

    # The submitted result, as the columns of a `ResultRecord`, and where it came from.
    claimed = models.JSONField(null=True)
    submitted_side = models.PositiveSmallIntegerField(null=True)
    submitted_device = models.CharField(max_length=32, blank=True)
    submitted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # A digest of the network address, and whether an unknown phone confirmed from that same address.
    submitted_address = models.CharField(max_length=64, blank=True)
    confirmed_at_same_address = models.BooleanField(default=False)
    # From a dispute until the table's last case closes.
    awaits_referee = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("scoresheet")
        verbose_name_plural = _("scoresheets")

    def __str__(self) -> str:
        return str(self.pairing)

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(tuple(map(int, order.strip(AWARDED + EXTRA))) for order in self.hands.split())

    @property
    def awarded(self) -> tuple[bool, ...]:
        return tuple(order.endswith(AWARDED) for order in self.hands.split())

    @property
    def extra(self) -> tuple[bool, ...]:
        return tuple(order.startswith(EXTRA) for order in self.hands.split())

    @property
    def ends_with_award(self) -> bool:
        return self.hands.endswith(AWARDED)

    @property
    def claim(self) -> Result | None:
        return ResultRecord(**self.claimed).value if self.claimed else None


class TableClock(Recorded):
    """How the clock of a table with real cards differs from its round's. Only rulings change it."""

    pairing = models.OneToOneField(Pairing, models.CASCADE, related_name="clock")
    extra = models.DurationField(default=timedelta)
    paused_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.pairing)
