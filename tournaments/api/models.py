from django.db import models
from django.utils import timezone

from accounts.models import Membership


class Token(models.Model):
    """Lets a script act as one organiser in one club. Only a hash of its secret is kept."""

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, to tell tokens apart by.
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class KeyedRequest(models.Model):
    """A write that came with an `Idempotency-Key`, and what it was answered."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="requests")
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # None while the request is being carried out.
    status = models.PositiveSmallIntegerField(null=True)
    reply = models.TextField(blank=True)
    # The reply could have held a name that has since been masked or erased.
    is_reply_dropped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_request_a_key")]

    def __str__(self) -> str:
        return self.key
