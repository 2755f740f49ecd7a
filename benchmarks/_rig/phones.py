"""A player's phone, from the personal link until cards are dealt, and one that plays on.

tests/tournaments/screen/test_benchmark_phone.py shows that it asks for what the real screen does.
"""

import asyncio
import json
import random
import re
import secrets
from collections.abc import Callable
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks._rig.browser import Browser

_PING_SECONDS = 5


class Phone:
    """`sent` and `received` hold the messages of its socket. Its player taps "I am ready" at once."""

    def __init__(self, port: int, language: str = "zh-CN") -> None:
        self.browser = Browser(port, language)
        self.socket_path = ""
        self.sent: list[dict[str, Any]] = []
        self.received: list[str] = []
        self.cards: list[Any] | None = None
        self._port = port
        self._key = ""
        self.state: Any = None
        self._done: set[tuple[object, ...]] = set()

    @property
    def is_live(self) -> bool:
        return bool(self.cards)

    @property
    def is_playing(self) -> bool:
        return bool(self.state and self.state["hand"] and not self.state["table"]["result"])

    async def arrive(self, link: str) -> None:
        """Opens the link, taps its button, and then keeps the screen open for ever."""
        page = await self.browser.visit(link)
        [token] = re.findall(r'<form class="panel[^>]*>\s*<input [^>]*value="([^"]+)"', page)
        page = await self.browser.visit(link, {"csrfmiddlewaretoken": token})
        self.browser.hang_up()
        self.socket_path = re.findall(r'data-socket="([^"]+)"', page)[0] + "?signed_in=1"
        url, headers = f"ws://127.0.0.1:{self._port}{self.socket_path}", self.browser.headers
        async with connect(
            url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=120
        ) as socket:
            pinging = asyncio.create_task(self._ping(socket))
            try:
                async for text in socket:
                    await self._take(socket, json.loads(text))
            finally:
                pinging.cancel()
        raise RuntimeError("The server closed a phone's socket.")

    async def _ping(self, socket: ClientConnection) -> None:
        await asyncio.sleep(random.uniform(0, _PING_SECONDS))
        while True:
            await self._send(socket, {"type": "ping"})
            await asyncio.sleep(_PING_SECONDS)

    async def _send(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        self.sent.append(message)
        await socket.send(json.dumps(message, separators=(",", ":")))

    async def _take(self, socket: ClientConnection, frame: Any) -> None:
        self.received.append(frame["type"])
        if frame["type"] == "screen":
            is_first, self.cards = self.cards is None, frame["cards"]
            live = [
                card["table"]["key"] for card in frame["cards"] if card["table"] and card["table"]["is_live"]
            ]
            if live and live[0] != self._key:
                self._key = live[0]
                await self._send(socket, {"type": "open", "table": self._key, "resume": not is_first})
        elif frame["type"] == "people":
            pictures = [person["avatar"] or "" for person in frame["people"].values()]
            await self.browser.load(*(picture for picture in pictures if picture.startswith("/")))
        elif frame["type"] == "update":
            self.state = frame
            for message in self._answers(frame):
                await self._send(socket, message)
        elif frame["type"] == "error":
            raise RuntimeError(f"A phone was answered {frame}.")

    def _answers(self, update: Any) -> list[dict[str, Any]]:
        table, hand, you = update["table"], update["hand"], update["you"]
        answers = []
        if not table["seats"][you["seat"]]["ready"]:
            if self._is_new("ready"):
                answers.append(_command("ready", update, entropy=secrets.token_hex(16)))
        elif you["may_stir"] and self._is_new("entropy", table["commitment"]):
            answers.append(_command("entropy", update, entropy=secrets.token_hex(16)))
        if hand and hand["phase"] == "play" and you["seat"] in hand["awaited"]:
            to_beat = hand["to_beat"] is not None and hand["actions"][hand["to_beat"]]
            if self._is_new("hints", hand["deal"], str(to_beat), len(you["holding"])):
                answers.append({"type": "hints", "id": secrets.token_hex(6)})
        return answers

    def _is_new(self, *occasion: object) -> bool:
        is_new = (self._key, *occasion) not in self._done
        self._done.add((self._key, *occasion))
        return is_new


class PlayingPhone(Phone):
    """Its player selects the first hint as soon as it comes, and makes that move when told to."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.on_frame: Callable[[Any, Any], None] = lambda phone, frame: None
        self._move: dict[str, Any] | None = None

    @property
    def table_key(self) -> str:
        return self._key

    def next_command(self) -> dict[str, Any] | None:
        return self._move

    def send(self, command: dict[str, Any]) -> None:
        self._move = None
        message = command | _command(command["type"], self.state)
        self._sending = asyncio.create_task(self._send(self._socket, message))

    async def _take(self, socket: ClientConnection, frame: Any) -> None:
        self._socket = socket
        await super()._take(socket, frame)
        if frame["type"] == "update" and (choices := frame["you"]["choices"]):
            if self._is_new("give", frame["hand"]["deal"], frame["hand"]["phase"]):
                self._move = {"type": frame["hand"]["phase"], "card": choices[-1]}
        elif frame["type"] == "hints" and frame["plays"]:
            cards, reading = frame["plays"][0]["cards"], frame["plays"][0]["reading"]
            await self._send(socket, {"type": "check", "id": secrets.token_hex(6), "cards": cards})
            self._move = {"type": "play", "cards": cards, "reading": reading}
        elif frame["type"] == "hints":
            self._move = {"type": "pass"}
        self.on_frame(self, frame)


def _command(kind: str, update: Any, **fields: object) -> dict[str, Any]:
    return {"type": kind, "id": secrets.token_hex(10), "seq": update["seq"], **fields}
