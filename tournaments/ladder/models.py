from django.db import models

from accounts.models import Club


class Season(models.Model):
    """Dates that an organiser has named. Ratings are not stored: they follow from the results."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=40)
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "name"], name="one_season_a_name"),
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")), name="season_runs_forward"
            ),
        ]

    def __str__(self) -> str:
        return self.name
