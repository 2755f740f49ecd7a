from django.db import models

from tournaments.models import Entry, Tournament
from tournaments.models.recorded import Recorded


class SignUp(Recorded):
    """One submission of the sign-up form.

    The form carries the token, so submitting it twice makes one entry. Whoever has the token may cancel.
    """

    token = models.UUIDField(unique=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.entry_id}"
