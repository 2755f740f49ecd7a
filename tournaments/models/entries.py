from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.models.recorded import Recorded
from tournaments.models.tournament import Tournament


class Entry(Recorded):
    """What is ranked: a pair, an individual or a team. Load many with `selectors.entries.entries_of`."""

    class Status(models.TextChoices):
        ACTIVE = "active", pgettext_lazy("entry", "Entered")
        WAITING = "waiting", pgettext_lazy("entry", "On the waiting list")
        WITHDRAWN = "withdrawn", pgettext_lazy("entry", "Withdrawn")
        REMOVED = "removed", pgettext_lazy("entry", "Removed for forfeits")
        DISQUALIFIED = "disqualified", pgettext_lazy("entry", "Disqualified")

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="entries", verbose_name=_("tournament")
    )
    number = models.PositiveIntegerField(pgettext_lazy("entry", "number"))
    name = models.CharField(_("name"), max_length=100, blank=True)
    club = models.CharField(pgettext_lazy("entry", "club"), max_length=100, blank=True)
    seed = models.PositiveIntegerField(pgettext_lazy("entry", "seed"), null=True, blank=True)
    # A division plays apart from the others. A category only has prizes of its own.
    division = models.CharField(_("division"), max_length=50, blank=True)
    category = models.CharField(_("prize category"), max_length=50, blank=True)
    fixed_table = models.PositiveIntegerField(
        _("always at table"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(9999)],
    )
    carried_match_points = models.DecimalField(
        _("match points brought in"), max_digits=6, decimal_places=2, default=Decimal(0), blank=True
    )
    carried_level_points = models.DecimalField(
        _("level points brought in"), max_digits=6, decimal_places=2, default=Decimal(0), blank=True
    )
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.ACTIVE)
    checked_in = models.BooleanField(_("checked in"), default=False)
    # The numbers of the rounds that it has asked to miss.
    sits_out = models.JSONField(_("rounds sat out"), default=list, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_a_number")]

    def __str__(self) -> str:
        return self.display_name

    @classmethod
    def detail_fields(cls) -> list[str]:
        """The fields that are given when an entry is added or edited. A new field is one by default."""
        set_by_services = ("id", "tournament", "status", "checked_in", "sits_out", "created_at")
        return [field.name for field in cls._meta.concrete_fields if field.name not in set_by_services]

    @property
    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.detail_fields()}

    @cached_property
    def members(self) -> list["Player"]:
        """Its players in line-up order, without those who were replaced."""
        return list(self.players.filter(is_replaced=False).select_related("user"))

    @cached_property
    def former_members(self) -> list["Player"]:
        """Its players who were replaced."""
        return list(self.players.filter(is_replaced=True).select_related("user"))

    def hold_players(self, players: Sequence["Player"]) -> None:
        """Takes all its players, loaded elsewhere, so that its names cost no query."""
        self.members = [player for player in players if not player.is_replaced]
        self.former_members = [player for player in players if player.is_replaced]

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def paid_count(self) -> int:
        return sum(player.has_paid for player in self.members)

    @property
    def has_paid(self) -> bool:
        """Bots pay nothing."""
        return all(player.has_paid for player in self.members if player.user_id)

    @property
    def display_name(self) -> str:
        """For the club's own eyes. Anyone else gets `public_name`."""
        return self.name or _joined(str(player) for player in self.members)

    @property
    def public_name(self) -> str:
        if not self.name:
            return _joined(player.public_name for player in self.members)
        # An entry is often named after its players, and keeps the name when one is replaced.
        masked = [each for each in self.members + self.former_members if each.user and each.user.is_masked]
        name = self.name
        # Longest first, or masking 张三 would leave the end of 张三丰 showing.
        for player in sorted(masked, key=lambda each: -len(str(each))):
            name = name.replace(str(player), player.public_name)
        return name

    @property
    def numbered_name(self) -> str:
        """For a refusal. The API passes those on, so the name is the public one."""
        return gettext("No. %(number)s (%(name)s)") % {"number": self.number, "name": self.public_name}


class Player(Recorded):
    """A person's or a bot's place in an entry. In a team, positions 0 and 1 are the first pair."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="players")
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="places",
        verbose_name=_("person"),
    )
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    is_replaced = models.BooleanField(_("replaced by a substitute"), default=False)
    # For the club's organisers alone.
    has_paid = models.BooleanField(_("has paid"), default=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["position", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user__isnull=True) ^ models.Q(bot=""), name="player_is_person_or_bot"
            )
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else gettext("Bot")

    @property
    def public_name(self) -> str:
        return self.user.public_name if self.user else str(self)


def _joined(names: Iterable[str]) -> str:
    return " / ".join(names)
