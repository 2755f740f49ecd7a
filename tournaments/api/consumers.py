from dataclasses import dataclass
from urllib.parse import parse_qs

from django.conf import settings
from django.utils import translation

from core.realtime.feeds import GONE, FeedConsumer, Gone, Source
from core.realtime.threads import in_database_thread
from tournaments.api.standings import standings_reply
from tournaments.api.versions import TournamentVersion, current_version
from tournaments.models import Tournament


@dataclass(frozen=True)
class _StandingsFrame(Source[str]):
    tournament_id: int
    language: str

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}"]

    def load(self, previous: str | None) -> str:
        row = Tournament.objects.values_list(*TournamentVersion._fields).filter(pk=self.tournament_id).first()
        if row is None or (current := TournamentVersion(*row)).is_private:
            raise Gone
        with translation.override(self.language):
            return '{"type":"standings",' + standings_reply(current).content.decode().removeprefix("{")


class StandingsConsumer(FeedConsumer):
    """Open to any Origin: it reads no cookie, and sends only what anyone may request."""

    async def connect(self) -> None:
        current = await in_database_thread(current_version, self.scope["url_route"]["kwargs"]["slug"])
        # Accepted either way, because a browser is told no code for a refused handshake.
        await self.accept()
        if current is None or current.is_private:
            await self.close(GONE)
            return
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.start_following(_StandingsFrame(current.pk, language), self.send)
