"""A player's phone, from the personal link on. Its player gets ready at once, and plays by the first hint.

tests/tournaments/screen/test_benchmark_phone.py shows that it asks for and sends what the real screen does.
"""

import asyncio
import json
import random
import re
import secrets
from collections.abc import Callable
from typing import Any, TypeAlias

from websockets.asyncio.client import connect

from benchmarks._rig.browser import Browser

_Message: TypeAlias = dict[str, Any]

_PING_SECONDS = 5


class Screen:
    """What the page sends in answer to each frame. `move` is ready for its player to make."""

    def __init__(self) -> None:
        self.cards: list[Any] | None = None
        self.table_key = ""
        self.state: Any = None
        self.move: _Message | None = None
        self._turn: object = None
        self._hinted: object = None
        self._done: set[tuple[str, str]] = set()

    def answers(self, frame: Any) -> list[_Message]:
        match frame["type"]:
            case "screen":
                return self._take_cards(frame["cards"])
            case "update":
                self.state = frame
                return self._get_ready() + self._take_turn()
            case "hints" if frame["plays"]:
                return [_question("check", cards=frame["plays"][0]["cards"])]
            case "hints":
                self.move = {"type": "pass"}
            case "checked":
                self.move = _play(frame["readings"])
            case "error":
                raise RuntimeError(f"A phone was answered {frame}.")
        return []

    def command(self, message: _Message) -> _Message:
        return {"id": secrets.token_hex(10), "seq": self.state["seq"], **message}

    def _take_cards(self, cards: list[Any]) -> list[_Message]:
        is_first, self.cards = self.cards is None, cards
        live = [card["table"]["key"] for card in cards if card["table"] and card["table"]["is_live"]]
        if not live or live[0] == self.table_key:
            return []
        self.table_key, self.move = live[0], None
        return [{"type": "open", "table": self.table_key, "resume": not is_first}]

    def _get_ready(self) -> list[_Message]:
        table, you = self.state["table"], self.state["you"]
        if not table["seats"][you["seat"]]["ready"]:
            kind, is_due = "ready", self._is_new("ready")
        else:
            kind, is_due = "entropy", you["may_stir"] and self._is_new(table["commitment"])
        return [self.command({"type": kind, "entropy": secrets.token_hex(16)})] if is_due else []

    def _take_turn(self) -> list[_Message]:
        hand, you = self.state["hand"], self.state["you"]
        before, self._turn = self._turn, None
        if hand and you["seat"] in hand["awaited"]:
            to_beat = hand["to_beat"] is not None and hand["actions"][hand["to_beat"]]
            self._turn = hand["deal"], hand["phase"], to_beat, you["holding"]
        if self._turn in (None, before):
            return []
        if hand["phase"] != "play":
            self.move = {"type": hand["phase"], "card": you["choices"][-1]}
        elif self._turn == self._hinted:
            # The same cards as it last passed on, from the other pack. The page still has the answer.
            self.move = {"type": "pass"}
        else:
            self._hinted = self._turn
            return [_question("hints")]
        return []

    def _is_new(self, occasion: str) -> bool:
        is_new = (self.table_key, occasion) not in self._done
        self._done.add((self.table_key, occasion))
        return is_new


def _question(kind: str, **fields: object) -> _Message:
    return {"type": kind, "id": secrets.token_hex(6), **fields}


def _play(readings: list[Any]) -> _Message:
    """The page names a reading only when it had to offer several, and offers the strongest first."""
    *weaker, strongest = (each for each in readings if each["legal"])
    named = {"reading": strongest["reading"]} if weaker else {}
    return {"type": "play", "cards": strongest["cards"], **named}


class Phone:
    """It makes a move only when told to. `received` has the types of the frames that it got."""

    def __init__(self, port: int) -> None:
        self.browser, self.screen = Browser(port, "zh-CN"), Screen()
        self.socket_path = ""
        self.received: set[str] = set()
        self.on_frame: Callable[[Any, Any], None] = lambda phone, frame: None
        self._port = port

    @property
    def state(self) -> Any:
        return self.screen.state

    @property
    def is_live(self) -> bool:
        return bool(self.screen.cards)

    @property
    def is_playing(self) -> bool:
        return bool(self.state and self.state["hand"] and not self.state["table"]["result"])

    def next_command(self) -> _Message | None:
        return self.screen.move

    def send(self, command: _Message) -> None:
        self.screen.move = None
        self._sending = asyncio.create_task(self._transmit(self.screen.command(command)))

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
        ) as self._socket:
            pinging = asyncio.create_task(self._ping())
            try:
                async for text in self._socket:
                    await self._take(json.loads(text))
            finally:
                pinging.cancel()
        raise RuntimeError("The server closed a phone's socket.")

    async def _take(self, frame: Any) -> None:
        self.received.add(frame["type"])
        if frame["type"] == "people":
            pictures = [person["avatar"] or "" for person in frame["people"].values()]
            await self.browser.load(*(picture for picture in pictures if picture.startswith("/")))
        for message in self.screen.answers(frame):
            await self._transmit(message)
        self.on_frame(self, frame)

    async def _ping(self) -> None:
        await asyncio.sleep(random.uniform(0, _PING_SECONDS))
        while True:
            await self._transmit({"type": "ping"})
            await asyncio.sleep(_PING_SECONDS)

    async def _transmit(self, message: _Message) -> None:
        await self._socket.send(json.dumps(message, separators=(",", ":")))
