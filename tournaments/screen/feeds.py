"""The cards of a tournament, worked out once for each change however many screens follow it."""

import time
from dataclasses import dataclass

from django.utils import translation

from core.realtime.feeds import Gone, Source
from tournaments.models import Tournament
from tournaments.screen.cards import Card, cards_of

# A ruling's banner and the time for appeals run out with no change to the tournament.
_MAX_AGE_SECONDS = 30


@dataclass(frozen=True)
class Cards:
    version: int
    expires_at: float
    by_user: dict[int, Card]


@dataclass(frozen=True)
class CardSource(Source[Cards]):
    tournament_id: int
    language: str

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}"]

    def load(self, previous: Cards | None) -> Cards:
        """No card shows a running score, so the end of a hand costs one query."""
        tournament = Tournament.objects.filter(pk=self.tournament_id).first()
        if tournament is None:
            raise Gone
        if (
            previous
            and previous.version == tournament.settled_version
            and time.monotonic() < previous.expires_at
        ):
            return previous
        with translation.override(self.language):
            return Cards(
                tournament.settled_version, time.monotonic() + _MAX_AGE_SECONDS, cards_of(tournament)
            )
