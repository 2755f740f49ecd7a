"""What an organiser says about a series. Its table is never among it: that follows from the results."""

from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Club
from tournaments.formats.club_totals import PLACE_POINTS
from tournaments.formats.series import Rule, hundredths
from tournaments.models import Tournament

MAX_LEGS = 500
MAX_PLACES = 1000
_POINTS: "models.DecimalField[Decimal, Decimal]" = models.DecimalField(max_digits=8, decimal_places=2)


def _usual_place_points() -> list[str]:
    return [str(points) for points in PLACE_POINTS]


def _count(
    label: Any, most: int, help_text: Any = ""
) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    limits = [MinValueValidator(1), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(
        label, null=True, blank=True, validators=limits, help_text=help_text
    )


class Series(models.Model):
    class Ranks(models.TextChoices):
        PLAYERS = "players", pgettext_lazy("series ranks", "Players")
        PAIRS = "pairs", pgettext_lazy("series ranks", "Pairs")
        TEAMS = "teams", pgettext_lazy("series ranks", "Teams")
        CLUBS = "clubs", pgettext_lazy("series ranks", "Workplaces or clubs")

    class PointsFrom(models.TextChoices):
        PLACES = "places", pgettext_lazy("series", "Points for places")
        MATCH_POINTS = "match_points", _("Each event's match points")
        LEVEL_POINTS = "level_points", _("Each event's level points")

    class Total(models.TextChoices):
        SUM = "sum", pgettext_lazy("series total", "Sum")
        AVERAGE = "average", pgettext_lazy("series total", "Average")

    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    slug = models.SlugField(_("short name in addresses"))
    name = models.CharField(_("name"), max_length=100)
    ranks = models.CharField(_("who is ranked"), max_length=10, choices=Ranks, default=Ranks.PLAYERS)
    points_from = models.CharField(
        _("what earns points"), max_length=20, choices=PointsFrom, default=PointsFrom.PLACES
    )
    # Decimal numbers as text, from first place down.
    place_points = models.JSONField(
        _("points from first place down"), default=_usual_place_points, blank=True
    )
    other_points = models.DecimalField(
        _("points for any lower place"), max_digits=8, decimal_places=2, default=Decimal(0)
    )
    total = models.CharField(_("sum or average"), max_length=10, choices=Total, default=Total.SUM)
    best = _count(_("count only the best so many events"), MAX_LEGS)
    least_attendance = _count(_("fewest events to be ranked"), MAX_LEGS)
    qualify_top = _count(_("so many at the top of the table qualify"), MAX_PLACES)
    qualify_each = _count(
        _("so many from each event qualify"), MAX_PLACES, _("1 sends each event's winner to the final.")
    )
    pass_down = models.BooleanField(
        _("the place of somebody who has already qualified goes to the next"), default=False
    )
    is_public = models.BooleanField(_("the public may see it"), default=True)
    is_closed = models.BooleanField(
        _("the season is over: copies of its events no longer join it"), default=False
    )
    final = models.ForeignKey(Tournament, models.SET_NULL, null=True, editable=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["is_closed", "-pk"]
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_series_a_slug")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series:table", args=[self.club.slug, self.slug])

    def clean(self) -> None:
        if self.slug == "new":
            raise ValidationError({"slug": _("This short name is reserved.")})
        if len(self.place_points) > MAX_PLACES:
            message = _("Give points for at most %(most)s places.") % {"most": MAX_PLACES}
            raise ValidationError({"place_points": message})
        try:
            self.place_points = [str(_POINTS.clean(str(each), None)) for each in self.place_points]
        except ValidationError as error:
            raise ValidationError({"place_points": error.messages}) from error
        amounts = [Decimal(each) for each in self.place_points]
        if amounts != sorted(amounts, reverse=True):
            raise ValidationError({"place_points": _("A lower place cannot earn more than a higher one.")})
        if self.is_by_places and not (amounts or self.other_points):
            raise ValidationError({"place_points": _("Give the points for first place at least.")})

    @property
    def is_by_places(self) -> bool:
        return self.points_from == self.PointsFrom.PLACES

    @property
    def rule(self) -> Rule:
        return Rule(
            place_points=tuple(map(hundredths, self.place_points)) if self.is_by_places else None,
            other_points=hundredths(self.other_points),
            adds_entries=self.ranks == self.Ranks.CLUBS,
            best=self.best,
            is_average=self.total == self.Total.AVERAGE,
            least_attendance=self.least_attendance or 0,
            qualify_top=self.qualify_top or 0,
            qualify_each=self.qualify_each or 0,
            pass_down=self.pass_down,
        )


class Leg(models.Model):
    """A tournament of the series, or else a past event of which only the final places are known."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="legs")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="legs")
    name = models.CharField(max_length=100, blank=True)
    date = models.DateField(null=True)
    # Of a past event's placings, as a tournament has one.
    version = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "tournament"], name="one_leg_a_tournament"),
            models.CheckConstraint(
                condition=models.Q(tournament__isnull=True) ^ models.Q(date__isnull=True),
                name="leg_is_tournament_or_past_event",
            ),
        ]

    def __str__(self) -> str:
        return str(self.tournament or self.name)


class Competitor(models.Model):
    """Who somebody was at the time. `people` are users' ids, which readers follow through merges."""

    people = models.JSONField(default=list)
    team = models.CharField(max_length=100, blank=True)
    workplace = models.CharField(max_length=100, blank=True)

    class Meta:
        abstract = True


class Placing(Competitor):
    """A row of a past event's final places."""

    leg = models.ForeignKey(Leg, models.CASCADE, related_name="placings")
    place = models.PositiveIntegerField()
    match_points = models.DecimalField(max_digits=8, decimal_places=2, default=Decimal(0))
    level_points = models.DecimalField(max_digits=8, decimal_places=2, default=Decimal(0))

    def __str__(self) -> str:
        return f"{self.leg}: {self.place}"


class Adjustment(Competitor):
    """Points added to a total or taken from it. Whoever sees the table sees the reason."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="adjustments")
    points = models.DecimalField(pgettext_lazy("series", "points"), max_digits=8, decimal_places=2)
    reason = models.CharField(_("reason"), max_length=200)
    at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason
