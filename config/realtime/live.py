"""Pages that refresh themselves. The socket only says "look again", so it can give nothing away."""

from typing import Any

from django.core import signing

from config.realtime.consumer import SocketConsumer
from config.realtime.push import push_on_commit

_SALT = "live-topic"


def refresh_pages(topic: str) -> None:
    """After the commit, has every page that follows the topic (say "tournament.7") fetch itself again."""
    push_on_commit(f"live.{topic}", {"type": "topic.changed"})


def topic_path(topic: str) -> str:
    return f"/ws/live/{signing.Signer(salt=_SALT).sign(topic)}/"


class LiveConsumer(SocketConsumer):
    async def connect(self) -> None:
        try:
            topic = signing.Signer(salt=_SALT).unsign(self.scope["url_route"]["kwargs"]["token"])
        except signing.BadSignature:
            await self.close()
            return
        await self.join(f"live.{topic}")
        await self.accept()

    async def topic_changed(self, message: dict[str, Any]) -> None:
        await self.send_json({"type": "changed"})
