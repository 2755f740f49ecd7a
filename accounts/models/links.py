from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import _secrets
from accounts.models.clubs import Club, Role


class _Link(models.Model):
    nonce = models.CharField(
        max_length=_secrets.NONCE_LENGTH, default=_secrets.new_nonce, unique=True, editable=False
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        abstract = True


class PersonalLink(_Link):
    """Signs a player in, by address or by code, any number of times until it is revoked."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="personal_links", verbose_name=_("person")
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", verbose_name=_("club"))
    code_digest = models.CharField(max_length=64, unique=True, editable=False)
    is_revoked = models.BooleanField(_("revoked"), default=False)

    class Meta:
        verbose_name = _("personal link")
        verbose_name_plural = _("personal links")
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(is_revoked=False), name="one_live_link_per_person"
            )
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def path(self) -> str:
        return reverse("accounts:link", args=[_secrets.token_for(self.nonce)])

    @property
    def code(self) -> str:
        """As it is printed: 123 456 789."""
        digits = _secrets.code_for(self.nonce)
        return f"{digits[:3]} {digits[3:6]} {digits[6:]}"


class OneTimeLink(_Link):
    class Purpose(models.TextChoices):
        """Each value is also the name of the link's URL."""

        FIRST_RUN = "first_run"
        INVITATION = "invitation"
        RESCUE = "rescue"

    purpose = models.CharField(max_length=12, choices=Purpose)
    # Who sent the invitation, or who is rescued.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    role = models.CharField(max_length=12, choices=Role, blank=True)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["purpose"], condition=models.Q(purpose="first_run"), name="one_first_run_link"
            )
        ]

    def __str__(self) -> str:
        return self.purpose

    @property
    def path(self) -> str:
        return reverse(f"accounts:{self.purpose}", args=[_secrets.token_for(self.nonce)])


class GuestArrival(models.Model):
    """Counts recent guests by a digest of their address, and does not say who they are."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    address = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.at.isoformat()


class WrongCode(models.Model):
    """A recent guess, kept in the database so that every web process counts it. Both keys are digests."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    address = models.CharField(max_length=64)
    browser = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.at.isoformat()
