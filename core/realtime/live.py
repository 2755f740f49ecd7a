"""The sockets of pages that keep themselves current. site/live.js is the other end."""

from contextlib import suppress
from typing import Any, ClassVar

from django.core import signing
from django.http import HttpRequest

from core.realtime.feeds import FeedConsumer, group_of
from core.realtime.push import push_on_commit


def refresh_pages(topic: str) -> None:
    """After the commit, has every page that follows the topic (say "tournament.7") fetch itself again."""
    push_on_commit(group_of(topic), {"type": "topic.changed"})


def is_refresh(request: HttpRequest) -> bool:
    """Whether only the live regions of the answer will be used, so that a view can leave out the rest."""
    return "X-Live-Refresh" in request.headers


class PageConsumer(FeedConsumer):
    """Its address holds what it follows, signed by the view that let the visitor see the page."""

    prefix: ClassVar[str]

    @classmethod
    def path_for(cls, *subject: object) -> str:
        return f"/{cls.prefix}/{signing.Signer(salt=cls.prefix).sign_object(subject)}/"

    async def connect(self) -> None:
        try:
            token = self.scope["url_route"]["kwargs"]["token"]
            await self.begin(signing.Signer(salt=self.prefix).unsign_object(token))
        except (signing.BadSignature, ValueError):
            await self.close()

    async def begin(self, subject: list[Any]) -> None:
        """Accepts the socket, or raises `ValueError`."""
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # A page sends an empty message now and then, only to find out whether its socket is dead.
        if text_data != "":
            await super().receive(text_data, bytes_data)


class LiveConsumer(PageConsumer):
    """For a page that few have open, since each notice costs a render. It sends no data, so it leaks none."""

    prefix = "ws/live"

    async def begin(self, subject: list[Any]) -> None:
        await self.join(group_of(*subject))
        await self.accept()
        # Something may have changed before the socket was open.
        await self.topic_changed({})

    async def topic_changed(self, message: dict[str, Any]) -> None:
        # The socket may have closed while the message waited.
        with suppress(OSError, RuntimeError):
            await self.send_json({"type": "changed"})
