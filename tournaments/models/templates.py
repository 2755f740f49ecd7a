from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Club


class ClubTemplate(models.Model):
    """The settings that one of a club's tournaments had when it was saved, for new ones to start from."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="templates")
    name = models.CharField(_("name"), max_length=100)
    # As `selectors.templates.settings_of` gives them.
    settings = models.JSONField(encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_template_a_name")]

    def __str__(self) -> str:
        return self.name
