"""Pages that refresh themselves. The socket only says "look again", so it can give nothing away."""

from contextlib import suppress
from typing import Any

from django.core import signing

from config.realtime.consumer import SocketConsumer
from config.realtime.crowd import phones
from config.realtime.push import push_on_commit

_SALT = "live-topic"


def refresh_pages(topic: str) -> None:
    """After the commit, has every page that follows the topic (say "tournament.7") fetch itself again."""
    push_on_commit(f"live.{topic}", {"type": "topic.changed"})


def topic_path(topic: str) -> str:
    return f"/ws/live/{signing.Signer(salt=_SALT).sign(topic)}/"


class LiveConsumer(SocketConsumer):
    """With the query `crowd`, it waits its turn to tell the page."""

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
        # Something may have changed before the socket was open. Newcomers share a queue, to hold nobody up.
        await self._pass_on("newcomers")

    async def topic_changed(self, message: dict[str, Any]) -> None:
        await self._pass_on(self._topic)

    async def _pass_on(self, queue: str) -> None:
        if self.scope["query_string"] == b"crowd":
            phones.queue(queue, self._tell)
        else:
            await self._tell()

    async def _tell(self) -> None:
        # The socket may have closed, from either end, while it waited.
        with suppress(OSError, RuntimeError):
            await self.send_json({"type": "changed"})
