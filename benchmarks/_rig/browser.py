"""The requests of a browser whose cache is empty: a page, then its files, on up to six connections."""

import asyncio
import gzip
import re
from typing import NamedTuple
from urllib.parse import urlencode

_CONNECTIONS = 6
_LINKED = re.compile(r'<(?:script|img|link rel="stylesheet") [^>]*?(?:src|href)="(/[^"]+)"')
_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class _Reply(NamedTuple):
    location: str
    body: bytes
    is_gzipped: bool

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.is_gzipped else self.body).decode()


class Browser:
    """`requests` lists all that it has asked for, such as "GET /"."""

    def __init__(self, port: int, language: str) -> None:
        self.requests: list[str] = []
        self.headers = {"Accept-Language": language}
        self._port = port
        self._cookies: dict[str, str] = {}
        self._cached: set[str] = set()
        self._idle: list[_Connection] = []
        self._slots = asyncio.Semaphore(_CONNECTIONS)

    def set_cookie(self, name: str, value: str) -> None:
        self._cookies[name] = value
        self.headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))

    async def visit(self, path: str, form: dict[str, str] | None = None) -> str:
        """Gives the page once its files have come. With a `form`, the first request is a POST."""
        reply = await self._request(path, form)
        while reply.location:
            reply = await self._request(reply.location)
        page = reply.text
        await self.load(*_LINKED.findall(page))
        return page

    async def load(self, *paths: str) -> None:
        """Those that are not in the cache."""
        missing = [path for path in dict.fromkeys(paths) if path not in self._cached]
        self._cached.update(missing)
        await asyncio.gather(*map(self._request, missing))

    def hang_up(self) -> None:
        """The server would close idle connections after a few seconds."""
        while self._idle:
            self._idle.pop()[1].close()

    async def _request(self, path: str, form: dict[str, str] | None = None) -> _Reply:
        line, body = f"{'POST' if form else 'GET'} {path}", urlencode(form or {})
        self.requests.append(line)
        headers = {**self.headers, "Host": f"127.0.0.1:{self._port}", "Accept-Encoding": "gzip"}
        if form:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(body))}
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with self._slots:
            (reader, writer), head = await self._send(f"{line} HTTP/1.1\r\n{fields}\r\n{body}".encode())
            if not head.startswith(("HTTP/1.1 200", "HTTP/1.1 302")):
                raise RuntimeError(f"{line} gave {head}")
            found = [field.partition(": ") for field in head.split("\r\n")[1:]]
            received = {name.lower(): value for name, _, value in found}
            content = await reader.readexactly(int(received["content-length"]))
            self._idle.append((reader, writer))
        for name, _, value in found:
            if name.lower() == "set-cookie":
                self.set_cookie(*value.strip().partition(";")[0].split("=", 1))
        return _Reply(received.get("location", ""), content, "content-encoding" in received)

    async def _send(self, request: bytes) -> tuple[_Connection, str]:
        """As browsers do, it sends again if the server had closed a connection that was idle."""
        while True:
            is_reused = bool(self._idle)
            connection = (
                self._idle.pop() if is_reused else await asyncio.open_connection("127.0.0.1", self._port)
            )
            try:
                connection[1].write(request)
                return connection, (await connection[0].readuntil(b"\r\n\r\n")).decode()
            except (ConnectionError, asyncio.IncompleteReadError):
                connection[1].close()
                if not is_reused:
                    raise
