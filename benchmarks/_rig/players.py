"""Clients that keep to docs/table-protocol.md: they ping, reconnect, catch up and resend."""

import asyncio
import itertools
import json
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from games.engine.combinations import Reading
from games.engine.plays import legal_plays

_PING_SECONDS = 5
_ids = itertools.count()


class Seating(NamedTuple):
    key: str
    player: str
    session: str


class Player:
    def __init__(self, seating: Seating, ports: list[int], on_frame: Callable[["Player", Any], None]) -> None:
        self.seating = seating
        self.state: Any = None
        self.is_current = False
        self.unanswered: dict[str, Any] | None = None
        self.acknowledged: list[tuple[dict[str, Any], int]] = []
        self.refusals: list[str] = []
        self._ports, self._on_frame = itertools.cycle(ports), on_frame
        self._socket: ClientConnection | None = None
        self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._answered_at = 0

    @property
    def is_done(self) -> bool:
        return bool(self.state and self.state["table"]["result"] and not self.unanswered)

    async def run(self) -> None:
        while not self.is_done:
            with suppress(OSError, WebSocketException):
                await self._stay_connected()
            self.is_current = False
            await asyncio.sleep(random.uniform(0.05, 0.5))

    def disconnect(self) -> None:
        self.is_current = False
        if self._socket:
            self._socket.transport.abort()

    def send(self, command: dict[str, Any]) -> None:
        self.unanswered = command | {"id": f"c{next(_ids)}", "seq": self.state["seq"]}
        self._outbox.put_nowait(self.unanswered)

    def next_command(self) -> dict[str, Any] | None:
        """What this seat should do now, if anything: a legal move that keeps the hand going briskly."""
        state = self.state
        if not self.is_current or self.unanswered or state["seq"] < self._answered_at or self.is_done:
            return None
        you, hand = state["you"], state["hand"]
        seat = state["table"]["seats"][you["seat"]]
        if not seat["ready"]:
            return {"type": "ready"}
        if seat["autopilot"]:
            return {"type": "autopilot", "on": False}
        if not hand or you["seat"] not in hand["awaited"] or state["table"]["paused"]:
            return None
        if you["choices"]:
            return {"type": hand["phase"], "card": you["choices"][-1]}
        last = hand["to_beat"] is not None and hand["actions"][hand["to_beat"]]
        to_beat = Reading(last["kind"], last["rank"], len(last["cards"])) if last else None
        plays = legal_plays(you["holding"], hand["level"], to_beat)
        if not plays:
            return {"type": "pass"}
        return {"type": "play", "cards": plays[0].cards, "reading": str(plays[0].reading)}

    async def _stay_connected(self) -> None:
        since = f"?since={self.state['seq']}" if self.state else ""
        url = f"ws://127.0.0.1:{next(self._ports)}/ws/tables/{self.seating.key}/{since}"
        headers = {"Cookie": f"sessionid={self.seating.session}"}
        async with connect(
            url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=30
        ) as socket:
            self._socket = socket
            if self.unanswered:
                self._outbox.put_nowait(self.unanswered)
            talking = asyncio.create_task(self._send_loop(socket))
            try:
                async for text in socket:
                    self._on_message(json.loads(text))
                    if self.is_done:
                        return
            finally:
                talking.cancel()

    async def _send_loop(self, socket: ClientConnection) -> None:
        loop = asyncio.get_running_loop()
        ping_at = loop.time() + random.uniform(0, _PING_SECONDS)
        with suppress(WebSocketException):
            while True:
                try:
                    async with asyncio.timeout_at(ping_at):
                        message = await self._outbox.get()
                except TimeoutError:
                    message, ping_at = {"type": "ping"}, loop.time() + _PING_SECONDS
                await socket.send(json.dumps(message, separators=(",", ":")))

    def _on_message(self, frame: Any) -> None:
        if frame["type"] == "update":
            self.state, self.is_current = frame, True
        elif self.unanswered and frame.get("id") == self.unanswered["id"]:
            if frame["type"] == "ack":
                self.acknowledged.append((self.unanswered, frame["seq"]))
                self._answered_at = frame["seq"]
            elif frame["code"] in ("unavailable", "too_fast"):
                asyncio.get_running_loop().call_later(0.5, self._outbox.put_nowait, self.unanswered)
                return
            else:
                self.refusals.append(frame["code"])
                self._answered_at = self.unanswered["seq"] + 1
            self.unanswered = None
        self._on_frame(self, frame)
