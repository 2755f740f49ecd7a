import uuid

from django.conf import settings
from django.db import models

from accounts.models import Club, Sex, User
from tournaments.models import Entry, Tournament
from tournaments.models.recorded import Recorded


class SignUp(Recorded):
    """One submission of the sign-up form.

    The form carries the token, so submitting it twice makes one entry. Whoever has the token may cancel.
    """

    token = models.UUIDField(unique=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.entry_id}"


class Single(Recorded):
    """Somebody who signed up alone, or was left over. Once they have a partner, `entry` is theirs."""

    token = models.UUIDField(unique=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    club = models.CharField(max_length=100, blank=True)
    division = models.CharField(max_length=50, blank=True)
    has_paid = models.BooleanField(default=False)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.person)

    @property
    def person(self) -> User:
        """After a merge, the member who was kept."""
        return self.user.merged_into or self.user


class GivenDetails(models.Model):
    """What a sign-up said that the club's own record did not take: that differs, or there is none.

    It is no part of a tournament, so that no step keeps a copy of a phone number.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sex = models.CharField(max_length=6, choices=Sex, blank=True)
    contact = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_given_details_a_person")]

    def __str__(self) -> str:
        return f"{self.club_id}: {self.user_id}"
