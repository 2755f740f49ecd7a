"""Moves at a steady rate, each timed from its sending to its arrival at the last of the four seats."""

import asyncio
import json
import statistics
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from websockets.asyncio.client import ClientConnection, connect

from benchmarks._rig.players import Player, Seating
from benchmarks._rig.site import ManagedProcess

MOVES_A_SECOND = 100


class PacedTable(Protocol):
    latencies: list[float]

    def try_move(self) -> bool: ...


@dataclass
class Measurement:
    """Of one stretch of moves, or of several that have been added up."""

    latencies_ms: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0

    def __add__(self, other: "Measurement") -> "Measurement":
        latencies = self.latencies_ms + other.latencies_ms
        return Measurement(latencies, self.seconds + other.seconds, self.cpu_seconds + other.cpu_seconds)

    @property
    def p99_ms(self) -> float:
        return statistics.quantiles(self.latencies_ms, n=100)[98]

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.latencies_ms)

    def __str__(self) -> str:
        moves, median = len(self.latencies_ms), statistics.median(self.latencies_ms)
        return (
            f"{moves} moves at {moves / self.seconds:.0f}/s, p50 {median:.1f} ms, p99 {self.p99_ms:.1f} ms, "
            f"{self.cpu_ms:.2f} ms of CPU a move"
        )


class Mover(Protocol):
    @property
    def state(self) -> Any: ...

    def next_command(self) -> dict[str, Any] | None: ...

    def send(self, command: dict[str, Any]) -> None: ...


class TimedTable:
    """Its players must pass each frame to `on_frame`."""

    def __init__(self, players: Sequence[Mover]) -> None:
        self.latencies: list[float] = []
        self._movers = players
        self._sent_at, self._after = 0.0, 0
        self._awaiting_update: set[Mover] = set()

    def try_move(self) -> bool:
        for player in () if self._awaiting_update else self._movers:
            if command := player.next_command():
                self._sent_at, self._after = time.perf_counter(), player.state["seq"]
                self._awaiting_update = set(self._movers)
                player.send(command)
                return True
        return False

    def on_frame(self, player: Mover, frame: Any) -> None:
        if frame["type"] == "update" and player in self._awaiting_update and frame["seq"] > self._after:
            self._awaiting_update.remove(player)
            if not self._awaiting_update:
                self.latencies.append(time.perf_counter() - self._sent_at)


class RealTable(TimedTable):
    """Of clients that have only a socket."""

    def __init__(self, seats: list[Seating], ports: list[int]) -> None:
        # With two web processes, partners are on one and their opponents on the other.
        self.players = [Player(seat, [ports[n % len(ports)]], self.on_frame) for n, seat in enumerate(seats)]
        super().__init__(self.players)
        self.tasks = [asyncio.create_task(player.run()) for player in self.players]

    @property
    def is_playing(self) -> bool:
        return all(player.is_current and player.state["hand"] for player in self.players)

    def on_frame(self, player: Mover, frame: Any) -> None:
        if frame["type"] == "update" and not frame["hand"] and (command := player.next_command()):
            player.send(command)
        super().on_frame(player, frame)


class BareTable:
    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.tasks = [asyncio.create_task(self._listen(socket)) for socket in sockets]
        self.latencies: list[float] = []
        self._sent_at, self._seq, self._awaiting_update = 0.0, 0, 0

    @classmethod
    async def open(cls, match_id: int, ports: list[int]) -> "BareTable":
        urls = [f"ws://127.0.0.1:{ports[n % len(ports)]}/{match_id}" for n in range(4)]
        return cls([await connect(url, proxy=None, ping_interval=None) for url in urls])

    def try_move(self) -> bool:
        if self._awaiting_update:
            return False
        self._sent_at, self._seq, self._awaiting_update = time.perf_counter(), self._seq + 1, 4
        move = json.dumps({"type": "play", "seq": self._seq, "cards": ["S3", "S4", "S5", "S6", "H7"]})
        self._sending = asyncio.create_task(self.sockets[self._seq % 4].send(move))
        return True

    async def _listen(self, socket: ClientConnection) -> None:
        async for _ in socket:
            self._awaiting_update -= 1
            if not self._awaiting_update:
                self.latencies.append(time.perf_counter() - self._sent_at)


async def drive(
    tables: Sequence[PacedTable], servers: list[ManagedProcess], seconds: float, rate: float = MOVES_A_SECOND
) -> Measurement:
    """A slow answer does not slow the pace: the next table moves on time all the same."""
    for table in tables:
        table.latencies.clear()
    cpu_before, began, queue, sent = _cpu_used_by(servers), time.perf_counter(), deque(tables), 0
    for tick in range(round(seconds * rate)):
        await asyncio.sleep(max(0, began + tick / rate - time.perf_counter()))
        for _ in tables:
            queue.rotate()
            if queue[0].try_move():
                sent += 1
                break
    took = time.perf_counter() - began
    with suppress(TimeoutError):
        await wait_for(lambda: sum(len(table.latencies) for table in tables) >= sent, 10)
    cpu = _cpu_used_by(servers) - cpu_before
    latencies = [seconds * 1000 for table in tables for seconds in table.latencies]
    # A move that never arrived counts as having taken all the time that it was given.
    return Measurement(latencies + [10_000.0] * (sent - len(latencies)), took, cpu)


def _cpu_used_by(processes: list[ManagedProcess]) -> float:
    return sum(sum(each.process.cpu_times()[:2]) for each in processes)


async def wait_for(condition: Callable[[], object], seconds: float = 120) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.05)
