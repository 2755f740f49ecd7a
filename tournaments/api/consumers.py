import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings

from core.realtime.consumer import SocketConsumer
from core.realtime.threads import in_database_thread
from tournaments.api.feeds import subscribe
from tournaments.api.versions import current_version

_NOT_PUBLIC = 4404


class StandingsConsumer(SocketConsumer):
    """Open to any Origin: it reads no cookie, and sends only what anyone may request."""

    _relaying: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._relaying:
                self._relaying.cancel()

    async def connect(self) -> None:
        current = await in_database_thread(current_version, self.scope["url_route"]["kwargs"]["slug"])
        # Accepted either way, because a browser is told no code for a refused handshake.
        await self.accept()
        if current is None or current.is_private:
            await self.close(_NOT_PUBLIC)
        else:
            self._relaying = asyncio.create_task(self._relay(current.pk))

    async def _relay(self, tournament_id: int) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        # The server raises these when the other end has just gone.
        with subscribe(tournament_id, language) as feed, suppress(OSError, RuntimeError):
            async for frame in feed.frames():
                await self.send(text_data=frame)
            await self.close(_NOT_PUBLIC)
