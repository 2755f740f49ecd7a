"""The table's consumer driven without a server, so that the order of things is the test's to choose."""

import asyncio
import json

import pytest
from django.db import connection

from core.realtime.threads import in_database_thread
from games import store
from games.services import presence
from games.sockets.consumer import TableConsumer
from tests.support.browser import session_cookie
from tests.support.tables import make_match


class Line:
    def __init__(self, match, cookie="", *, is_cut=False):
        self.is_cut, self.is_accepted = is_cut, False
        self.inbound, self.frames = asyncio.Queue(), asyncio.Queue()
        self.inbound.put_nowait({"type": "websocket.connect"})
        scope = {
            "type": "websocket",
            "url_route": {"kwargs": {"key": match.key}},
            "query_string": b"",
            "headers": [(b"cookie", f"sessionid={cookie}".encode())],
        }
        self.task = asyncio.create_task(TableConsumer.as_asgi()(scope, self.inbound.get, self._take))

    async def _take(self, message):
        if self.is_cut:
            raise ConnectionResetError
        self.is_accepted = True
        self.frames.put_nowait(json.loads(message.get("text", '{"type": null}')))

    def say(self, **message):
        self.inbound.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def hear(self, type):
        while (await asyncio.wait_for(self.frames.get(), 60))["type"] != type:
            pass

    async def hang_up(self):
        self.inbound.put_nowait({"type": "websocket.disconnect", "code": 1006})
        await self.task


@pytest.fixture
def table(transactional_db, players):
    yield make_match(players), session_cookie(players[0])
    asyncio.run(in_database_thread(lambda: connection.close()))


async def stored(match):
    return [record.type for record in await in_database_thread(store.records_of, match.pk)]


@pytest.mark.slow
async def test_a_command_does_not_wait_for_a_crowd_to_come_in(table):
    match, cookie = table
    player = Line(match, cookie)
    await player.hear("update")
    crowd = [Line(match) for _ in range(200)]
    await crowd[0].hear("update")
    player.say(type="ready", id="a", seq=1)
    await player.hear("ack")
    still_outside = sum(not line.is_accepted for line in crowd)
    for line in crowd[1:]:
        await line.hear("update")
    await asyncio.gather(*(line.hang_up() for line in [player, *crowd]))
    assert still_outside > 0


async def test_someone_who_gave_up_waiting_takes_no_seat(table):
    match, cookie = table
    with pytest.raises(ConnectionResetError):
        await Line(match, cookie, is_cut=True).task
    assert "Connected" not in await stored(match)


async def test_a_departure_is_stored_although_a_frame_could_not_be_sent(table):
    match, cookie = table
    player = Line(match, cookie)
    await player.hear("update")
    player.is_cut = True
    player.say(type="ping")
    await player.hang_up()
    assert (await stored(match))[-2:] == ["Connected", "Disconnected"]


def test_a_heartbeat_marks_the_seats_that_were_heard_and_no_others(db, players):
    match = make_match(players)
    for seat, player in enumerate(players):
        presence.connect(match, player, f"line{seat}", "phone")
    match.seats.update(heard_at=1)
    presence.note_heard({match.pk, 0}, ["line1", "line3", "gone"])
    assert [seat.heard_at > 1 for seat in match.seats.all()] == [False, True, False, True]
    assert store.latest_seqs([match.pk, 0]) == {match.pk: store.load(match.pk).seq}
    assert store.latest_seqs([]) == {}
