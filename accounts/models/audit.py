from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.clubs import Club
from core.append_only import AppendOnlyModel


class AuditRecord(AppendOnlyModel):
    """A log entry for an action that could give someone access to another person's account or cards."""

    class Action(models.TextChoices):
        LINK_ISSUED = "link_issued", _("Personal link issued")
        LINK_REVOKED = "link_revoked", _("Personal link revoked")
        SEAT_TAKEN_OVER = "seat_taken_over", _("Seat taken over by another device")
        LIVE_CARDS_SEEN = "live_cards_seen", _("Live cards looked at")
        ROLE_CHANGED = "role_changed", _("Role changed")
        INVITATION_ISSUED = "invitation_issued", _("Invitation issued")
        RESCUE_ISSUED = "rescue_issued", _("Rescue link issued on the server")
        ANONYMISED = "anonymised", _("Person anonymised")
        MERGED = "merged", _("Merged into another member")
        MERGE_UNDONE = "merge_undone", _("Merge undone")
        MEMBERS_EXPORTED = "members_exported", _("Members exported")

    at = models.DateTimeField(_("time"), default=timezone.now)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="audit_records")
    action = models.CharField(_("action"), max_length=30, choices=Action)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Ids and codes only: a row can never be edited, so a name here could never be anonymised.
    detail = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("audit record")
        verbose_name_plural = _("audit records")

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M} {self.get_action_display()}"
