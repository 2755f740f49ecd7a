"""The cards of a tournament, worked out once for each change however many screens follow it."""

import time
from dataclasses import dataclass

from django.utils import translation

from core.realtime.feeds import Gone, Source
from core.snapshot import snapshot
from tournaments.models import Tournament
from tournaments.screen.cards import Card, write_cards
from tournaments.screen.outline import Outline, outline_of
from tournaments.screen.selectors import Claims, Field, claims_of, field_of, reload_tables

# A ruling's banner, the time for appeals and a membership end with no change to the tournament.
_MAX_AGE_SECONDS = 30
# This bounds how long a card stays wrong if it is written from something that the outline does not read.
_REWRITE_ALL_SECONDS = 300


@dataclass(frozen=True, eq=False)
class Cards:
    """Followers read only `by_user`. The rest is what the next load starts from."""

    by_user: dict[int, Card]
    version: int
    expires_at: float
    rewrite_all_at: float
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
        tournament, now = self._tournament(), time.monotonic()
        version, claims = tournament.settled_version, claims_of(tournament)
        outline = outline_of(tournament)
        if previous and now < previous.rewrite_all_at and previous.outline.common == outline.common:
            field, cards, rewrite_all_at = previous.field, previous.by_user, previous.rewrite_all_at
            tables = outline.tables_changed_since(previous.outline)
            tables |= {pk for pk, _claim in claims.items() ^ previous.claims.items()}
            reload_tables(field, tables)
        else:
            field, cards, tables = field_of(tournament), {}, set()
            rewrite_all_at = now + _REWRITE_ALL_SECONDS
        with translation.override(self.language):
            cards = write_cards(tournament, field, claims, cards, tables)
        return Cards(cards, version, now + _MAX_AGE_SECONDS, rewrite_all_at, claims, outline, field)
