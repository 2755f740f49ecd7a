"""The table's socket. docs/table-protocol.md describes it from the client's side."""

import asyncio
import logging
import random
import time
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.db import Error
from prometheus_client import Histogram

from accounts import sockets as account_sockets
from accounts.actors import Visitor
from accounts.models import User
from core.ratelimits import TokenBucket
from core.realtime.consumer import TOO_MANY, SocketConsumer
from core.realtime.threads import crowd_size, in_crowd, in_database_thread, in_shared_commit
from games import clock, store
from games.flow import messages
from games.players import player_id
from games.sockets.heartbeats import heartbeats
from games.sockets.viewer import Viewer, admit
from games.strong_hint import with_strong_hint
from games.updates import frame_for, group_of

_logger = logging.getLogger(__name__)

RECONNECT, FORBIDDEN, _REPLACED = 4000, 4403, 4409
_SIGNED_OUT = 4401
_PING = '{"type":"ping"}'
_RECENTLY_SECONDS = 7
_SOCKETS_A_PERSON = 12

# Limits concurrent connects and disconnects. Otherwise moves would queue behind a whole hall, and on a slow
# machine half-connected clients would time out and reconnect.
connection_slots = asyncio.Semaphore(crowd_size())

_answer_time = Histogram("guandan_answer_seconds", "From a command's arrival to its answer", ["answer"])


def _next_recheck() -> float:
    """With jitter, since a whole round connects at once."""
    return time.monotonic() + random.uniform(60, 120)


class TableConsumer(SocketConsumer):
    """Stays at one table. A subclass may move from table to table, and be at none in between."""

    _viewer: Viewer

    def __init__(self) -> None:
        super().__init__()
        self._visitor: Visitor | None = None
        self._admitted = False
        self._ended = False
        self._is_over = False
        self._seq, self._hash = 0, ""
        self._seat: int | None = None
        self._seat_is_unclaimed = False
        self._introduced: set[str | None] = {None}
        self._heard_at = time.monotonic()
        self._recheck_at = _next_recheck()
        self._rate = TokenBucket(per_second=20, burst=60)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_gone(message: dict[str, Any]) -> None:
            try:
                await send(message)
            except OSError:
                # For an admitted client a disconnect message follows, and must still be stored.
                if not self._admitted:
                    raise

        async def receive_past_pings() -> Any:
            # Most messages are pings, which need not wait their turn behind a move.
            while self._is_routine_ping(message := await receive()):
                self._note_heard()
                await self._pong()
            return message

        await super().__call__(scope, receive_past_pings, send_unless_gone)

    async def wind_up(self) -> None:
        await super().wind_up()
        # It refers back to this socket, which would then last until a full collection.
        del self.base_send
        if self._admitted:
            heartbeats.closed(self._viewer.match.pk)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The push that ends someone's access can be lost like any other.
        if self._visitor is not None and not self._ended and time.monotonic() > self._recheck_at:
            self._recheck_at = _next_recheck()
            with suppress(Error):
                await self._recheck()
        if not self._ended or message["type"] == "websocket.disconnect":
            await super().dispatch(message)

    async def _recheck(self) -> None:
        if not await in_database_thread(self._is_still_entitled):
            await self._end(RECONNECT)

    def _is_still_entitled(self) -> bool:
        is_same = account_sockets.visitor_of(dict(self.scope)) == self._visitor
        return is_same and (not self._admitted or self._viewer.may_stay())

    async def connect(self) -> None:
        async with connection_slots:
            await self._enter()

    async def _enter(self) -> None:
        # Accepted before authorisation, because a refused handshake cannot tell a browser why.
        # This raises for a client that has given up waiting, so it costs no query.
        await self.accept()
        self._visitor = visitor = await in_crowd(None, account_sockets.visitor_of, dict(self.scope))
        if isinstance(visitor, User):
            if not self.count_socket(player_id(visitor), _SOCKETS_A_PERSON):
                await self._end(TOO_MANY)
                return
            await self.join(account_sockets.group_of(visitor))
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        if "signed_in" in query and not isinstance(visitor, User):
            await self._end(_SIGNED_OUT)
        else:
            await self._begin(visitor, query)

    async def _begin(self, visitor: Visitor, query: dict[str, str]) -> None:
        key = self.scope["url_route"]["kwargs"]["key"]
        await self._open_table(visitor, key, query.get("since", ""), resuming="resume" in query)

    async def _open_table(self, visitor: Visitor, key: str, since: str, *, resuming: bool) -> None:
        viewer = await in_crowd(None, admit, dict(self.scope), visitor, key)
        if viewer is None:
            await self._turn_away()
            return
        self._viewer, self._admitted = viewer, True
        heartbeats.opened(viewer.match.pk)
        await self.join(group_of(viewer.match.pk))
        if isinstance(visitor, User):
            await in_crowd(viewer.row, viewer.take_seat, resuming=resuming)
        await self._catch_up(int(since) if since.isdecimal() and len(since) < 10 else None)

    async def _leave_table(self) -> None:
        """For a socket that goes on to another table."""
        if self._admitted:
            self._admitted = False
            heartbeats.closed(self._viewer.match.pk)
            await self.leave(group_of(self._viewer.match.pk))
            await self._release_seat()
            self._seq, self._seat, self._seat_is_unclaimed, self._introduced = 0, None, False, {None}

    async def _turn_away(self) -> None:
        await self._end(FORBIDDEN)

    async def disconnect(self, code: int) -> None:
        if self._seat is not None:
            async with connection_slots:
                await self._release_seat()

    async def _release_seat(self) -> None:
        if self._seat is not None and not self._is_over:
            # If this cannot be stored, the heartbeat timeout disconnects the seat later.
            with suppress(Error):
                await in_crowd(self._viewer.row, self._viewer.leave_seat)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._note_heard()
        within_rate = self._rate.hit()
        try:
            message = messages.read(text_data)
            if not within_rate:
                raise messages.BadMessage("too_fast", message.id or None)
        except messages.BadMessage as bad:
            await self.send_json({"type": "error", "id": bad.message_id, "code": bad.code})
            return
        try:
            await self._respond(message)
        except Error as error:
            _logger.warning("A message for match %s failed: %s", self._viewer.match.pk, type(error).__name__)
            await self.send_json({"type": "error", "id": message.id or None, "code": "unavailable"})

    async def table_updated(self, update: dict[str, Any]) -> None:
        if not self._admitted or update["match"] != self._viewer.match.pk:
            return  # It was on its way when the socket left that table.
        if update["since"] == self._seq:
            await self._show(update)
        elif update["seq"] > self._seq:
            await self._catch_up(self._seq)

    async def watching_changed(self, message: dict[str, Any]) -> None:
        if self._admitted and not await in_database_thread(self._viewer.may_stay):
            await self._turn_away()

    async def people_changed(self, message: dict[str, Any]) -> None:
        if self._admitted:
            self._introduced = {None}
            await self._catch_up(self._seq)

    async def access_changed(self, message: dict[str, Any]) -> None:
        await self._end(RECONNECT)

    def _is_routine_ping(self, message: dict[str, Any]) -> bool:
        """A ping that needs only a pong, with no database work."""
        return (
            message.get("text") == _PING
            and not (self._ended or self._seat_is_unclaimed)
            and not self._is_behind()
            and time.monotonic() < self._recheck_at
            and self._rate.hit()
        )

    def _is_behind(self) -> bool:
        return self._admitted and heartbeats.latest_seq(self._viewer.match.pk) > self._seq

    def _note_heard(self) -> None:
        self._heard_at = time.monotonic()
        if self._seat is not None:
            heartbeats.heard(self._viewer.match.pk, self._viewer.connection)

    async def _pong(self) -> None:
        await self.send_json({"type": "pong", "seq": self._seq, "now": clock.now()})

    async def _respond(self, message: messages.Message) -> None:
        await self._claim_seat()
        if message.type == "ping" or (message.type == "sync" and not self._admitted):
            if self._is_behind():
                await self._catch_up(self._seq)
            if not self._ended:
                await self._pong()
        elif not self._admitted:
            await self.send_json({"type": "error", "id": message.id, "code": "not_seated"})
        elif message.type == "sync":
            await self._catch_up(message.since)
        else:
            answer = await self._answer(message)
            await self.send_json(answer)
            _answer_time.labels(answer["type"]).observe(time.monotonic() - self._heard_at)

    async def _answer(self, message: messages.Message) -> dict[str, Any]:
        if message.type in ("ready", "entropy"):
            return await in_crowd(self._viewer.row, self._viewer.submit, message)
        if message.is_command:
            return await in_shared_commit(self._viewer.submit, message)
        # Every turn asks, and the state that this socket was last shown is nearly always at hand.
        match_id = self._viewer.match.pk
        state = store.cached(match_id, self._hash) or await in_database_thread(store.load, match_id)
        answer = self._viewer.advise(state, message)
        if answer["type"] == "hints":
            return await with_strong_hint(answer, state, self._viewer.player)
        return answer

    async def _catch_up(self, since: int | None) -> None:
        await self._show(await in_crowd(None, self._viewer.update_since, since))

    async def _show(self, update: dict[str, Any]) -> None:
        viewer, players = self._viewer, update["players"]
        seat = players.index(viewer.player) if viewer.player and viewer.player in players else None
        if seat is None and self._seat is not None and not await in_database_thread(viewer.may_stay):
            await self._turn_away()
            return
        holder = viewer.connection if seat is None or update["over"] else update["connections"][seat]
        if holder not in ("", viewer.connection):
            await self.send_json({"type": "replaced"})
            await self._end(_REPLACED)
            return
        if not self._introduced.issuperset(players) or (seat is None) != (self._seat is None):
            await self.send_json({"type": "people", "people": await in_crowd(None, viewer.describe, players)})
            self._introduced.update(players)
        self._seq, self._seat, self._seat_is_unclaimed = update["seq"], seat, not holder
        self._is_over, self._hash = update["over"], update["hash"]
        await self.send(text_data=frame_for(update, seat))
        if time.monotonic() - self._heard_at < _RECENTLY_SECONDS:
            await self._claim_seat()

    async def _claim_seat(self) -> None:
        """For a spectator who has sat down, and a player who was silent and is heard again."""
        if self._seat_is_unclaimed:
            await in_crowd(self._viewer.row, self._viewer.take_seat, resuming=True)
            self._seat_is_unclaimed = False

    async def _end(self, code: int) -> None:
        self._ended = True
        await self.close(code)
