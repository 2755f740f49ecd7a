"""What a phone's browser asks of the server besides the table's socket, as site/live.js does it."""

import asyncio
import gzip
import random
import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urljoin

from websockets.asyncio.client import connect

_LEAST_GAP_SECONDS, _MAX_BACK_OFF_SECONDS = 0.7, 10


class Phone:
    def __init__(self, port: int, session: str = "") -> None:
        self.page = ""
        self.page_loads = 0
        self.was_notified = False
        self._port, self._session = port, session
        self._notified = asyncio.Event()
        self._cached: set[str] = set()

    async def fetch(self, paths: Iterable[str], headers: str = "") -> list[str]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        headers += f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nCookie: sessionid={self._session}\r\n"
        bodies = []
        try:
            for path in paths:
                writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
                head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
                if not head.startswith("http/1.1 200"):
                    raise RuntimeError(f"{path} gave {head}")
                body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
                bodies.append((gzip.decompress(body) if "content-encoding: gzip" in head else body).decode())
        finally:
            writer.close()
        return bodies

    async def load_page(self, path: str, headers: str = "") -> None:
        [self.page] = await self.fetch([path], headers)
        self.page_loads += 1

    async def load(self, assets: Iterable[str]) -> None:
        """Those that the browser does not have yet."""
        if missing := [path for path in assets if path not in self._cached]:
            await self.fetch(missing)
            self._cached.update(missing)

    async def load_linked_and_prefetched(self) -> None:
        await self.load(re.findall(r'/static/[^" ]+', self.page))

    async def assets_of_page(self) -> list[str]:
        """Its styles and scripts, and the modules that those import."""
        found = list(dict.fromkeys(re.findall(r'(?:src|href)="(/static/[^"]+)"', self.page)))
        for path in found:
            [text] = await self.fetch([path])
            imported = [urljoin(path, name) for name in re.findall(r'from "(\.[^"]+)"', text)]
            found += [name for name in dict.fromkeys(imported) if name not in found]
        return found

    async def keep_refreshed(self, path: str, until: str | None = None) -> None:
        """Refreshes the loaded page on each push or poll, for ever or until it contains `until`."""
        loop = asyncio.get_running_loop()
        self.was_notified = False
        sockets = set(re.findall(r'data-live="([^"]+)"', self.page))
        listening = [asyncio.create_task(self._listen(socket)) for socket in sockets]
        try:
            while until is None or until not in self.page:
                poll = max(map(int, re.findall(r'data-poll="(\d+)"', self.page)), default=30)
                # Exponential waits, so that a short run has as many polls a second as a long one.
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._notified.wait(), random.expovariate(1 / poll))
                self._notified.clear()
                began = loop.time()
                await self.load_page(path, "X-Live-Refresh: crowd\r\n")
                if until is None or until not in self.page:
                    back_off = min(3 * (loop.time() - began), _MAX_BACK_OFF_SECONDS)
                    await asyncio.sleep(_LEAST_GAP_SECONDS + back_off * random.random())
        finally:
            for task in listening:
                task.cancel()

    async def _listen(self, path: str) -> None:
        url = f"ws://127.0.0.1:{self._port}{path}"
        async with connect(url, proxy=None, ping_interval=None, open_timeout=60) as socket:
            async for _ in socket:
                self.was_notified = True
                self._notified.set()
