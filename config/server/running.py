"""A note in the data folder of where its server is, so that `start` finds it without probing any port."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock, Timeout

from config import __version__
from core.datadir import atomic_write


class Server(NamedTuple):
    host: str
    port: int
    release: str


def this_release() -> str:
    return f"{__version__} ({settings.BASE_DIR})"


@contextmanager
def announced(host: str, port: int) -> Iterator[None]:
    """The note outlives the server. The lock, which does not, says whether it is current."""
    with ExitStack() as stack:
        # A full disk, or another server on PostgreSQL and Redis, must not stop this one.
        with suppress(OSError):
            if (server := Server(host, port, this_release())) != last():
                with atomic_write(settings.DATA_DIR / "server.json") as partial:
                    partial.write_text(json.dumps(server._asdict()), encoding="utf-8")
            stack.enter_context(_lock(timeout=1))
        yield


def last() -> Server | None:
    try:
        note = json.loads((settings.DATA_DIR / "server.json").read_bytes())
        return Server(str(note["host"]), int(note["port"]), str(note["release"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None


def current() -> Server | None:
    try:
        with _lock(timeout=0):
            return None
    except Timeout:
        return last()


def _lock(timeout: float) -> FileLock:
    return FileLock(settings.DATA_DIR / "announced.lock", timeout=timeout)
