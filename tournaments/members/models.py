from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Club


class Merge(models.Model):
    """A merge that stands, with what undoing it needs. The audit log has those that were undone."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    duplicate = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kept = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    # The duplicate's details, and the names of those that filled a blank of the kept member's.
    details = models.JSONField(default=dict)
    filled = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.duplicate} → {self.kept}"


class OriginalPlayer(models.Model):
    """Who a `Player` was entered as, before a merge moved it."""

    # No foreign key, so that it still applies to a deleted row that is restored.
    player_id = models.BigIntegerField(primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.user)


class DistinctPair(models.Model):
    """Two members who look alike, and who an organiser says are two people. `first` has the lower id."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "first", "second"], name="one_distinct_pair")]

    def __str__(self) -> str:
        return f"{self.first} ≠ {self.second}"
