from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import clock
from tournaments.models import Note, Pairing, ResultRecord, Tournament
from tournaments.models.history import AuthoredRecord
from tournaments.models.recorded import Recorded
from tournaments.referee import registry


class Topic(models.TextChoices):
    """The usual reasons for calling the referee."""

    CANNOT_PLAY = "cannot_play", _("It would not let me play")
    WRONG_TAP = "wrong_tap", _("Played by mistake")
    CONNECTION = "connection", _("Connection trouble")
    OUT_OF_TURN = "out_of_turn", _("Playing out of turn")
    EXPOSED = "exposed", _("Exposing cards")
    TRIBUTE = "tribute", _("Wrong tribute or return")
    LATE = "late", _("Arriving late")
    SIGNALS = "signals", _("Signalling to a partner")
    SLOW = "slow", _("Slow play")
    SCORE = "score", _("The score is wrong")
    OTHER = "other", _("Something else")


class Case(Recorded):
    """A call, dispute or appeal at one table, for a referee to decide."""

    class Kind(models.TextChoices):
        CALL = "call", _("Call from the table")
        DISPUTE = "dispute", _("Disputed move")
        LATE = "late", _("Players are late")
        DESERTED = "deserted", _("All four went offline")
        LEAVE = "leave", pgettext_lazy("case", "Request to leave")
        APPEAL = "appeal", pgettext_lazy("case", "Appeal")
        UNCALLED = "uncalled", _("Opened by the referee")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for a referee")
        TAKEN = "taken", _("With a referee")
        DECIDED = "decided", pgettext_lazy("case", "Decided")
        WITHDRAWN = "withdrawn", pgettext_lazy("case", "Withdrawn")
        LAPSED = "lapsed", _("No longer applies")

    OPEN = (Status.WAITING, Status.TAKEN)

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="cases", verbose_name=_("tournament")
    )
    number = models.PositiveIntegerField()
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="cases", verbose_name=_("pairing"))
    kind = models.CharField(max_length=10, choices=Kind)
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    note = models.ForeignKey(Note, models.PROTECT, null=True, related_name="+")
    # Null if it was opened automatically or from a table's phone page.
    caller = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)
    # Online: the number of the event that it is about, and the deal at the time.
    event = models.PositiveIntegerField(null=True)
    deal = models.PositiveIntegerField(null=True)
    appeal_of = models.OneToOneField("self", models.CASCADE, null=True, related_name="appeal")

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    taken_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    stopped_clocks = models.BooleanField(default=False)
    # Set while the call has the table's clocks stopped: a periodic task restarts them at this time.
    clocks_restart_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("case")
        verbose_name_plural = _("cases")
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_case_a_number")]

    def __str__(self) -> str:
        return gettext("Case %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("referee:case", args=[self.tournament.slug, self.number])

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def awaits_leave(self) -> bool:
        """A request to leave stays open until it is granted or refused."""
        return self.kind == self.Kind.LEAVE and self.is_open

    @property
    def text(self) -> str:
        """The caller's own words. Never for the public."""
        return self.note.text if self.note else ""

    @property
    def unready_seats(self) -> list[int]:
        """Whom an open case of lateness is still waiting for."""
        match = self.pairing.match if self.kind == self.Kind.LATE and self.is_open else None
        return list(match.summary.get("unready", ())) if match else []

    @property
    def lacks_both_sides(self) -> bool:
        return {seat % 2 for seat in self.unready_seats} == {0, 1}

    @property
    def headline(self) -> str:
        if self.lacks_both_sides:
            return gettext("Neither side is ready")
        return self.get_topic_display() if self.topic else self.get_kind_display()

    @property
    def urgency(self) -> int:
        """2 when the table cannot play, 1 when it is waiting for an answer, 0 when play has moved on."""
        if self.clocks_restart_at or self.kind == self.Kind.DESERTED:
            return 2
        return int(self.kind not in (self.Kind.DISPUTE, self.Kind.APPEAL))

    @property
    def seconds_stopped(self) -> int:
        """Seconds until the clocks that the call stopped restart."""
        if self.clocks_restart_at is None:
            return 0
        return max(0, round((self.clocks_restart_at - clock.moment()).total_seconds()))


class Ruling(AuthoredRecord):
    case = models.ForeignKey(
        Case, models.DO_NOTHING, db_constraint=False, related_name="rulings", verbose_name=_("case")
    )
    # An idempotency key, generated with the form. The `Ruled` event refers to the ruling by it.
    key = models.UUIDField(unique=True)
    kind = models.CharField(max_length=registry.MAX_CODE_LENGTH, choices=registry.kind_choices)
    # The values for its kind's sentence: numbers and codes only.
    detail = models.JSONField(default=dict)
    # The number of its `Ruled` event, where there is a stream.
    event = models.PositiveIntegerField(null=True)
    # If it bears on the score: the match's result after it, or while there is none, the levels.
    result = models.ForeignKey(ResultRecord, models.PROTECT, null=True, related_name="+")
    score = models.CharField(max_length=20, blank=True)
    revokes = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_revoked(self) -> bool:
        """It needs no query for one that `selectors.rulings` has read."""
        known: bool | None = getattr(self, "has_revocation", None)
        return Ruling.objects.filter(revokes=self).exists() if known is None else known
