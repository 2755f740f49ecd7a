"""The cards of a tournament, worked out once for each change however many screens follow it."""

import time
from dataclasses import dataclass

from django.utils import translation

from core.realtime.feeds import Gone, Source
from tournaments.models import Tournament
from tournaments.screen.cards import Card, cards_of

# A ruling's banner and the time for appeals run out with no change to the tournament.
_MAX_AGE_SECONDS = 30
# So can a membership. Writing a hall's cards slows its moves, so that may wait while all play.
_MAX_AGE_IN_PLAY_SECONDS = 300


@dataclass(frozen=True)
class Cards:
    version: int
    expires_at: float
    by_user: dict[int, Card]


@dataclass(frozen=True)
class CardSource(Source[Cards]):
    tournament_id: int
    language: str

    # At the end of a round results come in a stream, and the tables still playing must not wait for cards.
    rest_factor = 3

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
            cards = cards_of(tournament)
        age = _MAX_AGE_SECONDS if any(map(_can_run_out, cards.values())) else _MAX_AGE_IN_PLAY_SECONDS
        return Cards(tournament.settled_version, time.monotonic() + age, cards)


def _can_run_out(card: Card) -> bool:
    table = card["table"]
    return not (table and table["is_live"]) or bool(table["notices"])
