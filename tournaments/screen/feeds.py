"""The cards of a tournament, worked out once for each change however many screens follow it."""

import time
from dataclasses import dataclass

from django.utils import translation

from core.realtime.feeds import Gone, Source
from core.snapshot import snapshot
from tournaments.models import Tournament
from tournaments.screen.cards import Card, write_cards
from tournaments.screen.selectors import Claims, Field, claims_of, field_of, field_outline, reload_outcomes
from tournaments.selectors.outline import Outline

# A ruling's banner, the time for appeals and a membership end with no change to the tournament.
_MAX_AGE_SECONDS = 30


@dataclass(frozen=True, eq=False)
class Cards:
    """Followers read only `by_user`. The rest is what the next load starts from."""

    by_user: dict[int, Card]
    version: int
    expires_at: float
    claims: Claims
    outline: Outline
    field: Field


@dataclass(frozen=True)
class CardSource(Source[Cards]):
    tournament_id: int
    language: str

    # At the end of a round results come in a stream, and the tables still playing must not wait for cards.
    rest_factor = 3

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}", f"claims.{self.tournament_id}"]

    def load(self, previous: Cards | None) -> Cards:
        """The end of an online hand costs one query, and a result rewrites only its own table's cards."""
        if previous and time.monotonic() < previous.expires_at:
            tournament = self._tournament()
            if (previous.version, previous.claims) == (tournament.settled_version, claims_of(tournament)):
                return previous
        return self._write(previous)

    def _tournament(self) -> Tournament:
        tournament = Tournament.objects.filter(pk=self.tournament_id).first()
        if tournament is None:
            raise Gone
        return tournament

    @snapshot()
    def _write(self, previous: Cards | None) -> Cards:
        tournament = self._tournament()
        claims = claims_of(tournament)
        outline = field_outline(tournament, claims)
        if previous and previous.outline[None] == outline[None]:
            field, cards = previous.field, previous.by_user
            changed = [table for table in field.tables if outline[table.pk] != previous.outline[table.pk]]
            reload_outcomes(changed)
        else:
            field, cards, changed = field_of(tournament), {}, []
        with translation.override(self.language):
            cards = write_cards(tournament, field, claims, cards, {table.pk for table in changed})
        expires_at = time.monotonic() + _MAX_AGE_SECONDS
        return Cards(cards, tournament.settled_version, expires_at, claims, outline, field)
