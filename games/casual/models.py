from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

CODE_LENGTH = 6


class Room(models.Model):
    """One casual match. "Play again" makes a new room, which takes over the code."""

    match = models.OneToOneField("games.Match", models.PROTECT, related_name="room")
    # Null once it has passed to the next room, or has been freed for reuse.
    code = models.CharField(_("room code"), max_length=CODE_LENGTH, unique=True, null=True, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    allows_watching = models.BooleanField(default=True)
    next_room = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("casual table")
        verbose_name_plural = _("Casual tables")

    def __str__(self) -> str:
        return self.code or str(self.match_id)

    def get_absolute_url(self) -> str:
        return reverse("casual:room", args=[self.code]) if self.code else reverse("casual:lobby")
