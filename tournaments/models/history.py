from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.recorded import Recorded
from tournaments.models.steps import StepRecord
from tournaments.models.tournament import Tournament


class Note(models.Model):
    """The free text of an append-only record, kept apart so that a name in it can be erased."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="notes")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class AuthoredRecord(StepRecord):
    """Something decided: when, by whom (nobody, if it happened by itself), and why."""

    at = models.DateTimeField(_("time"), default=timezone.now)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    note = models.ForeignKey(Note, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def reason(self) -> str:
        return self.note.text if self.note else ""


class Decision(AuthoredRecord):
    """A line of a tournament's history. `wording.history` has the kinds and their sentences."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="decisions", verbose_name=_("tournament")
    )
    kind = models.CharField(max_length=30)
    # Ids, numbers and codes only.
    detail = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("decisions")

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M} {self.kind}"


class Announcement(Recorded):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="announcements")
    note = models.ForeignKey(Note, models.PROTECT, related_name="+")
    at = models.DateTimeField(_("time"), default=timezone.now)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        return self.note.text
