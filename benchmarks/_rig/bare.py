"""The baseline: a consumer that does one insert and one update a move, and notifies four sockets.

It has the product's database settings, channel layer, threads and web server, and none of its logic.
"""

import json
import sys
from typing import Any

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.db.models import F  # noqa: E402

from config.server.web import listen, serve_until_stopped  # noqa: E402
from core.realtime.consumer import SocketConsumer  # noqa: E402
from core.realtime.threads import in_database_thread  # noqa: E402
from games.models import Event, Match  # noqa: E402


@transaction.atomic
def _store(match_id: int, number: int, text: str) -> None:
    Event.objects.create(match_id=match_id, number=number, stream=1, seq=number, type="Move", body=text)
    Match.objects.filter(pk=match_id).update(seq=F("seq") + 1)


class _BareConsumer(SocketConsumer):
    async def connect(self) -> None:
        self._match_id = int(self.scope["path"].strip("/"))
        await self.join(f"bare.{self._match_id}")
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        move = json.loads(text_data or "")
        await in_database_thread(_store, self._match_id, move["seq"], text_data or "")
        await self.channel_layer.group_send(f"bare.{self._match_id}", {"type": "moved", "move": move})

    async def moved(self, message: dict[str, Any]) -> None:
        await self.send_json(message["move"])


application = _BareConsumer.as_asgi()

if __name__ == "__main__":
    serve_until_stopped(listen("127.0.0.1", int(sys.argv[1])), application)
