"""Somebody who has a public page open, and does what site/live.js and site/pushed.js do."""

import asyncio
import gzip
import json
import random
import re
import time

from websockets.asyncio.client import connect

_PUSHES = re.compile(r'data-path="([^"]+)" data-version="(\d+)" data-digest="(\w+)" data-pieces="(\d+)"')
# Each is followed by the end of its own element, and then by the next part of the layout.
_HEADING = re.compile(r'<div id="heading" [^>]*>(.*?</nav>\n)</div>', re.DOTALL)
_BOARD = re.compile(r'<div id="board" [^>]*>(.*)</div>\s*</main>', re.DOTALL)
_BEFORE_TAG = re.compile("(?=<[a-zA-Z])")
_POLL_SECONDS = 30


class Onlooker:
    """A thousand of them share a core, so each keeps its frames, and applies them only when asked."""

    def __init__(self, port: int, path: str, language: str = "zh-hans") -> None:
        self.requests: list[str] = []
        # The version that each frame brought, and when it came.
        self.arrivals: list[tuple[int, float]] = []
        self.received_bytes = 0
        self.is_following = asyncio.Event()
        self._port, self._path, self._language = port, path, language
        self._page = b""
        self._frames: list[bytes] = []

    async def watch(self) -> None:
        """Opens the page, and follows it until cancelled. Its styles and scripts are cached."""
        self._page = await self._fetch()
        path, version, digest, _count = _PUSHES.findall(gzip.decompress(self._page).decode())[0]
        self.requests.append(address := f"{path}?version={version}&digest={digest}")
        url = f"ws://127.0.0.1:{self._port}{address}"
        async with connect(url, proxy=None, ping_interval=None, open_timeout=60, max_size=None) as socket:
            self.arrivals.append((int(version), time.time()))
            self.is_following.set()
            while True:
                try:
                    async with asyncio.timeout(_POLL_SECONDS * random.uniform(0.75, 1.25)):
                        while True:
                            self._receive(await socket.recv(decode=False))
                except TimeoutError:
                    await socket.send("")

    @property
    def html(self) -> str:
        """What its regions now hold."""
        page = gzip.decompress(self._page).decode()
        regions = (_HEADING.findall(page)[0], _BOARD.findall(page)[0])
        pieces = _BEFORE_TAG.split("".join(f"<section>{region}</section>" for region in regions))[1:]
        _path, _version, digest, count = _PUSHES.findall(page)[0]
        assert len(pieces) == int(count)
        for frame in map(json.loads, self._frames):
            assert frame["from"] in (None, digest)
            pieces, digest = _patched(pieces, frame["steps"]), frame["to"]
        return "".join(pieces)

    def _receive(self, frame: bytes) -> None:
        self._frames.append(frame)
        self.received_bytes += len(frame)
        self.arrivals.append((int(re.findall(rb'"version":(\d+)', frame[:100])[0]), time.time()))

    async def _fetch(self) -> bytes:
        self.requests.append(self._path)
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            headers = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nAccept-Language: {self._language}\r\n"
            writer.write(f"GET {self._path} HTTP/1.1\r\n{headers}\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
            if not head.startswith("http/1.1 200"):
                raise RuntimeError(f"{self._path} gave {head}")
            return await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        finally:
            writer.close()


def _patched(old: list[str], steps: list[int | str]) -> list[str]:
    pieces: list[str] = []
    remaining = iter(steps)
    for step in remaining:
        if isinstance(step, str):
            pieces.append(step)
        else:
            start = len(pieces) + step
            pieces += old[start : start + int(next(remaining))]
    return pieces
