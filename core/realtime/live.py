"""Pages that refresh themselves. The socket carries no data, only a notice, so it can leak nothing."""

from contextlib import suppress
from typing import Any

from django.core import signing
from django.http import HttpRequest

from core.realtime.consumer import SocketConsumer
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
    """For a page that few have open, since each notice costs the server a render."""

    async def connect(self) -> None:
        try:
            topic = signing.Signer(salt=_SALT).unsign(self.scope["url_route"]["kwargs"]["token"])
        except signing.BadSignature:
            await self.close()
            return
        await self.join(group_of(topic))
        await self.accept()
        # Something may have changed before the socket was open.
        await self.topic_changed({})

    async def topic_changed(self, message: dict[str, Any]) -> None:
        # The socket may have closed while the message waited.
        with suppress(OSError, RuntimeError):
            await self.send_json({"type": "changed"})
