from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Role(models.TextChoices):
    """From most to least privileged. Each role has the permissions of those below it."""

    ORGANISER = "organiser", _("Organiser")
    REFEREE = "referee", _("Referee")
    PLAYER = "player", _("Player")


class Sex(models.TextChoices):
    MALE = "male", pgettext_lazy("sex", "Male")
    FEMALE = "female", pgettext_lazy("sex", "Female")


class Club(models.Model):
    slug = models.SlugField(_("short name in addresses"), unique=True)
    name = models.CharField(_("name"), max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name


class Workplace(models.Model):
    """Whom people play for (单位). `key` is the name as `workplaces.key_of` compares it."""

    KEY_LENGTH = 200

    club = models.ForeignKey(Club, models.CASCADE, related_name="workplaces")
    name = models.CharField(max_length=100)
    key = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_workplace_a_name")]

    def __str__(self) -> str:
        return self.name


class Spelling(models.Model):
    """Another way in which lists write a workplace."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    workplace = models.ForeignKey(Workplace, models.CASCADE, related_name="spellings")
    text = models.CharField(max_length=100)
    key = models.CharField(max_length=Workplace.KEY_LENGTH)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_workplace_a_spelling")]

    def __str__(self) -> str:
        return self.text


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", verbose_name=_("club"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", verbose_name=_("person")
    )
    role = models.CharField(_("role"), max_length=12, choices=Role, default=Role.PLAYER)
    workplace = models.ForeignKey(Workplace, models.SET_NULL, null=True, blank=True, related_name="members")
    # These three are for the club's organisers alone.
    number = models.CharField(max_length=30, blank=True, default="")
    sex = models.CharField(max_length=6, choices=Sex, blank=True, default="")
    contact = models.CharField(max_length=100, blank=True, default="")

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership_per_club"),
            models.UniqueConstraint(
                fields=["club", "number"], condition=~models.Q(number=""), name="one_member_a_number"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} · {self.club}"
