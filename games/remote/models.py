import secrets

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


def new_nonce() -> str:
    return secrets.token_hex(16)


class OutsideBot(models.Model):
    """A program that plays over a socket. To a table it is one more player, with a clock like anyone's."""

    # The user that takes its seats. It belongs to no club, and nobody can sign in as it.
    account = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="outside_bot")
    # Null for a tournament's bot, which is its organisers'.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Null once revoked.
    nonce = models.CharField(max_length=32, unique=True, null=True, blank=True, default=new_nonce)

    class Meta:
        verbose_name = _("outside bot")
        verbose_name_plural = _("Outside bots")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.account)

    @property
    def secret(self) -> str | None:
        """The end of its address. Signed with the secret key, so a leaked database does not reveal it."""
        if self.nonce is None:
            return None
        # The log formatter redacts hexadecimal strings of this length.
        signature = salted_hmac("games.remote.address", self.nonce, algorithm="sha256").hexdigest()[:32]
        return f"{self.pk}-{signature}"
