"""Pages that refresh themselves. The socket carries no data, only a notice, so it can leak nothing."""

import asyncio
from contextlib import suppress
from typing import Any

from django.core import signing
from django.http import HttpRequest

from core.realtime.consumer import SocketConsumer
from core.realtime.pacing import pacer
from core.realtime.push import push_on_commit

_SALT = "live-topic"


def refresh_pages(topic: str) -> None:
    """After the commit, has every page that follows the topic (say "tournament.7") fetch itself again."""
    push_on_commit(group_of(topic), {"type": "topic.changed"})


def group_of(topic: str) -> str:
    return f"live.{topic}"


def topic_path(topic: str) -> str:
    return f"/ws/live/{signing.Signer(salt=_SALT).sign(topic)}/"


def is_refresh(request: HttpRequest) -> bool:
    """Whether only the live regions of the answer will be used, so that a view can leave out the rest."""
    return "X-Live-Refresh" in request.headers


class LiveConsumer(SocketConsumer):
    """Notifies a page of changes. With the query string `crowd`, the notices go through the pacer."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            pacer.leave(self._notify)

    async def connect(self) -> None:
        try:
            self._topic = signing.Signer(salt=_SALT).unsign(self.scope["url_route"]["kwargs"]["token"])
        except signing.BadSignature:
            await self.close()
            return
        await self.join(group_of(self._topic))
        await self.accept()
        self._is_paced = self.scope["query_string"] == b"crowd"
        # Something may have changed before the socket was open.
        if self._is_paced:
            pacer.join(self._notify)
        else:
            await self._notify()

    async def topic_changed(self, message: dict[str, Any]) -> None:
        if self._is_paced:
            pacer.queue(self._topic, self._notify)
        else:
            await self._notify()

    async def _notify(self) -> None:
        # The socket may have closed while it waited, or be stuck. That must not block the queue.
        with suppress(OSError, RuntimeError):
            await asyncio.wait_for(self.send_json({"type": "changed"}), 1)
