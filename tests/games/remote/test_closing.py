import asyncio
import threading
from unittest.mock import Mock

from channels.testing import WebsocketCommunicator

from config.routing import sockets
from core.realtime.layer import site_layer
from games.remote import consumer


def test_a_bot_that_leaves_while_its_table_is_looked_up_stays_in_no_group(monkeypatch, transactional_db):
    is_looking, has_left = threading.Event(), threading.Event()

    def find_table():
        is_looking.set()
        has_left.wait(20)
        return Mock(pk=77)

    session = Mock(is_over=False, poll=lambda: ([], None))
    monkeypatch.setattr(consumer, "bot_with_secret", lambda secret: Mock(pk=1))
    monkeypatch.setattr(consumer, "live_matches_of", lambda account: Mock(last=find_table))
    monkeypatch.setattr(consumer, "BotSession", lambda *args: session)

    async def come_and_go():
        socket = WebsocketCommunicator(sockets, "/ws/bots/secret/")
        await socket.connect(20)
        await asyncio.to_thread(is_looking.wait, 20)
        asyncio.get_running_loop().call_later(0.1, has_left.set)
        await socket.disconnect(timeout=20)
        return list(site_layer().groups)

    assert consumer.group_of(77) not in asyncio.run(come_and_go())
    session.disconnect.assert_called_once()
