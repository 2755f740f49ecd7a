"""A public page's heading and board, rendered once for each version and pushed to all who have it open."""

import random
import time
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts import sockets as account_sockets
from core.caching import VersionedCache
from core.realtime.feeds import Gone, Source
from core.realtime.live import PageConsumer
from core.realtime.patches import Rendering
from core.realtime.threads import in_database_thread
from core.snapshot import snapshot
from tournaments.models import Tournament
from tournaments.permissions import insider_ids
from tournaments.public.boards import Board
from tournaments.ui.public_page import heading_context

_RECHECK_SECONDS = (30, 60)

_renderings: "VersionedCache[SharedPage, Rendering]" = VersionedCache(maxsize=200, max_age_seconds=3600)
_entry_renderings: "VersionedCache[SharedPage, Rendering]" = VersionedCache(maxsize=500, max_age_seconds=3600)


class Push(NamedTuple):
    """`readers` are the ids of the users who may have it, or None if anyone may."""

    rendering: Rendering
    readers: frozenset[int] | None


@dataclass(frozen=True)
class SharedPage(Source[Push]):
    """All that it depends on is in these fields. Only a view signs them, which bounds the number of feeds."""

    tournament_id: int
    slug: str
    language: str
    board: Board

    @property
    def thread_name(self) -> str:
        """The standings wait neither for a large cross-table nor for hundreds of entries' pages."""
        return self.board.tab if self.board.tab in ("standings", "entry") else "boards"

    @property
    def rest_factor(self) -> float:
        return 0 if self.board.tab == "standings" else 4

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}"]

    def load(self, previous: Push | None) -> Push:
        shown = previous.rendering if previous else None
        try:
            tournament = self._tournament()
            rendering = self.rendering(tournament, shown)
            if rendering is not shown:
                # What was rendered may be from after the tournament was made private.
                tournament = self._tournament()
        except Http404 as error:
            raise Gone from error
        is_private = tournament.visibility == Tournament.Visibility.PRIVATE
        return Push(rendering, insider_ids(tournament) if is_private else None)

    def rendering(self, tournament: Tournament, shown: Rendering | None = None) -> Rendering:
        """The page and its feed share these, so a page that has just loaded needs at most a patch."""
        return self._cache.get(self, self._version(tournament), lambda: self._render(shown))

    @property
    def _cache(self) -> "VersionedCache[SharedPage, Rendering]":
        return _entry_renderings if self.board.tab == "entry" else _renderings

    def _tournament(self) -> Tournament:
        return get_object_or_404(
            Tournament.objects.select_related("club"), pk=self.tournament_id, slug=self.slug
        )

    def _version(self, tournament: Tournament) -> int:
        return tournament.version if self.board.has_running_scores else tournament.settled_version

    @snapshot()
    def _render(self, shown: Rendering | None) -> Rendering:
        tournament = self._tournament()
        with translation.override(self.language), timezone.override(tournament.zone):
            context = heading_context(tournament, self.board.tab) | {"is_shared": True}
            regions = [render_to_string("ui/public_heading.html", context), self.board.html(tournament)]
        return Rendering.of(self._version(tournament), regions, self._cache.previous(self) or shown)


class SharedPageConsumer(PageConsumer):
    """The query string has the `version` and `digest` of what the page shows."""

    prefix = "ws/live/page"

    async def begin(self, subject: list[Any]) -> None:
        tournament_id, slug, language, board = subject
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        self._version, self._digest = int(query.get("version", ["0"])[0]), query.get("digest", [""])[0]
        self._user_id: int | None = None
        self._recheck_at = 0.0
        await self.accept()
        self.start_following(SharedPage(tournament_id, slug, language, Board(*board)), self._push)

    async def _push(self, push: Push) -> None:
        if push.readers is not None and await self._reader() not in push.readers:
            raise Gone
        # The page may have been rendered a moment before the feed caught up.
        if push.rendering.version >= self._version:
            frames = push.rendering.frames_since(self._digest)
            self._version, self._digest = 0, push.rendering.digest
            for frame in frames:
                await self.send(text_data=frame)

    async def _reader(self) -> int | None:
        """Asked again now and then, since a session can end. With jitter, since a hall connects at once."""
        if time.monotonic() >= self._recheck_at:
            self._recheck_at = time.monotonic() + random.uniform(*_RECHECK_SECONDS)
            self._user_id = (await in_database_thread(account_sockets.visitor_of, dict(self.scope))).pk
        return self._user_id
