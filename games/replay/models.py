from django.db import models


class SigningKey(models.Model):
    """A key that the site signs its records with, or once did. The private half is never stored."""

    class Status(models.TextChoices):
        CURRENT = "current"
        EARLIER = "earlier"
        REVOKED = "revoked"

    public_key = models.CharField(max_length=64, unique=True)
    # With the site's secret key, it gives the private half. Only the current key has one.
    salt = models.CharField(max_length=64, blank=True)
    status = models.CharField(max_length=10, choices=Status)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="current"), name="one_current_signing_key"
            )
        ]

    def __str__(self) -> str:
        return self.public_key
