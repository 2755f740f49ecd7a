"""Pages that refresh themselves. The socket only says "look again", so it can give nothing away."""

from contextlib import suppress
from typing import Any

from django.core import signing
from django.http import HttpRequest

from config.realtime.consumer import SocketConsumer
from config.realtime.crowd import phones
from config.realtime.push import push_on_commit

_SALT = "live-topic"


def refresh_pages(topic: str) -> None:
    """After the commit, has every page that follows the topic (say "tournament.7") fetch itself again."""
    push_on_commit(f"live.{topic}", {"type": "topic.changed"})


def topic_path(topic: str) -> str:
    return f"/ws/live/{signing.Signer(salt=_SALT).sign(topic)}/"


def is_refresh(request: HttpRequest) -> bool:
    """Whether only the live regions of the answer will be used, so that a view can leave out the rest."""
    return "X-Live-Refresh" in request.headers


class LiveConsumer(SocketConsumer):
    """With `crowd` in the query it waits its turn to tell the page. `again` says that it is reconnecting."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            phones.leave(self._tell)

    async def connect(self) -> None:
        try:
            self._topic = signing.Signer(salt=_SALT).unsign(self.scope["url_route"]["kwargs"]["token"])
        except signing.BadSignature:
            await self.close()
            return
        await self.join(f"live.{self._topic}")
        await self.accept()
        query = self.scope["query_string"].split(b"&")
        self._is_in_crowd = b"crowd" in query
        if self._is_in_crowd:
            phones.join(self._tell)
        # Something may have changed before the socket was open. For a page that has only just been loaded,
        # a large crowd leaves that to the poll. Newcomers share one queue, so as to hold nobody up.
        if b"again" in query or not (self._is_in_crowd and phones.is_large):
            await self._pass_on("newcomers")

    async def topic_changed(self, message: dict[str, Any]) -> None:
        await self._pass_on(self._topic)

    async def _pass_on(self, queue: str) -> None:
        if self._is_in_crowd:
            phones.queue(queue, self._tell)
        else:
            await self._tell()

    async def _tell(self) -> None:
        # The socket may have closed, from either end, while it waited.
        with suppress(OSError, RuntimeError):
            await self.send_json({"type": "changed"})
