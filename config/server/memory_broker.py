"""Kombu's in-memory transport, with workers that wait for a task. Its own would poll, even when idle."""

from typing import Any

from kombu.transport import memory

_WAIT_SECONDS = 2


class _WaitingChannel(memory.Channel):
    # The method that Kombu has each transport supply. Every worker here reads one queue.
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=_WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = _WaitingChannel
    polling_interval = None
