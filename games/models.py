import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.append_only import AppendOnlyModel


def new_key() -> str:
    return secrets.token_urlsafe(9)


class Match(models.Model):
    """The row that is locked to append to a match. From `seq` down, it follows from the events."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("In play")
        FINISHED = "finished", _("Finished")
        CLOSED = "closed", _("Closed with no result")

    key = models.CharField(max_length=16, unique=True, default=new_key)
    host = models.CharField(max_length=20)
    club = models.ForeignKey("accounts.Club", models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    seq = models.PositiveIntegerField(default=0)
    last_hash = models.CharField(max_length=64, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # In milliseconds since 1970, like the times of events.
    deadline = models.BigIntegerField(null=True, blank=True)
    # games.flow.summary.Summary: what a dashboard shows, without a replay for each table.
    summary = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("online match")
        verbose_name_plural = _("online matches")
        indexes = [
            models.Index(
                fields=["deadline"], name="match_deadline", condition=models.Q(deadline__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("table:table", args=[self.key])

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CLOSED)


class Seat(models.Model):
    """Who sits where now, so that a person's matches can be found."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="seats")
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    # The device at the seat, and when it was last heard from; blank and null while it is away.
    connection = models.CharField(max_length=16, blank=True)
    heard_at = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["match_id", "index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="one_person_a_seat")]
        indexes = [
            models.Index(
                fields=["heard_at"], name="seat_heard_at", condition=models.Q(heard_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.match_id}/{self.index}"


class Event(AppendOnlyModel):
    """`body` is the source of truth, and is hashed. Other columns repeat parts of it, for queries."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    stream = models.PositiveIntegerField()
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=30)
    body = models.TextField()
    hash = models.CharField(max_length=64)
    # "player:id" of the client's command, on the first event that it caused.
    command = models.CharField(max_length=110, null=True)  # noqa: DJ001 (nulls never collide)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_order_in_a_match"),
            models.UniqueConstraint(fields=["match", "stream", "seq"], name="one_order_in_a_stream"),
            models.UniqueConstraint(fields=["match", "command"], name="a_command_acts_once"),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.type}"


class RefusedAttempt(models.Model):
    """A move that was turned down. Private to whoever tried it and to the referee, since it shows cards."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="refused_attempts", db_index=False)
    deal = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    player = models.CharField(max_length=40)
    after = models.PositiveIntegerField(help_text="the number of the match's latest event at the time")
    at = models.BigIntegerField()
    command = models.CharField(max_length=110)
    move = models.CharField(max_length=10)
    cards = models.JSONField(default=list)
    reading = models.CharField(max_length=30, blank=True)
    code = models.CharField(max_length=30)
    readings = models.JSONField(default=list, help_text="those to choose from, if it was ambiguous")

    class Meta:
        indexes = [models.Index(fields=["match", "command"], name="attempt_by_command")]

    def __str__(self) -> str:
        return f"{self.move}: {self.code}"


class ProcessHeartbeat(models.Model):
    """When a server process last reported that it was running. A long gap means an outage."""

    class Process(models.IntegerChoices):
        SWEEP = 1
        WEB = 2

    at = models.BigIntegerField()

    class Meta:
        # Existing databases and backups have the table under this name.
        db_table = "games_pulse"

    def __str__(self) -> str:
        return str(self.at)


class ClockOrigin(models.Model):
    """Where the site's clock, `games.clock`, stands on one machine until that is next started."""

    boot = models.CharField(max_length=40, unique=True)
    # The site's time when the machine started, in nanoseconds since 1970.
    origin = models.BigIntegerField()
    # Milliseconds ahead of the system's clock, which is all that the next start has to go by.
    lead = models.BigIntegerField()

    def __str__(self) -> str:
        return self.boot
