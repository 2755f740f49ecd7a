import asyncio

import pytest

from core.realtime import pacing
from core.realtime.pacing import RefreshPacer


class Hall:
    """A crowd on a clock of its own, in which each look costs the process so many seconds."""

    def __init__(self, monkeypatch, cost):
        self.pacer, self.told, self.now, self.cpu, self._cost = RefreshPacer(), [], 0, 0, cost
        self._phones = {}
        really_sleep = asyncio.sleep

        async def sleep(seconds):
            self.now += seconds
            await really_sleep(0)

        monkeypatch.setattr(pacing.asyncio, "sleep", sleep)
        monkeypatch.setattr(pacing, "time", self)

    def monotonic(self):
        return self.now

    def process_time(self):
        return self.cpu

    def phone(self, name):
        async def tell():
            self.told.append(name)
            self.cpu += self._cost

        return self._phones.setdefault(name, tell)

    def queue(self, topic, names):
        for name in names:
            self.pacer.join(self.phone(name))
            self.pacer.queue(topic, self.phone(name))

    async def empty(self):
        await self.pacer._task


async def test_a_phone_is_told_once_of_many_changes_and_not_after_leaving(monkeypatch):
    hall = Hall(monkeypatch, cost=0)
    hall.queue("standings", "abc")
    hall.queue("standings", "cba")
    hall.pacer.leave(hall.phone("b"))
    await hall.empty()
    hall.queue("standings", "c")
    await hall.empty()
    assert hall.told == ["a", "c", "c"]


async def test_newcomers_are_told_last(monkeypatch):
    hall = Hall(monkeypatch, cost=0)
    hall.pacer.join(hall.phone("new"))
    hall.queue("standings", "ab")
    await hall.empty()
    assert hall.told == ["a", "b", "new"]


async def test_one_table_does_not_wait_for_the_hall(monkeypatch):
    hall = Hall(monkeypatch, cost=0)
    hall.queue("standings", range(500))
    hall.queue("ruling", "ab")
    await hall.empty()
    assert hall.told[:4] == [0, "a", 1, "b"]


@pytest.mark.parametrize(("cost", "seconds"), [(0.001, 5), (0.03, 20), (1, 100)])
async def test_costly_pages_slow_the_notices_but_never_stop_them(monkeypatch, cost, seconds):
    hall = Hall(monkeypatch, cost)
    hall.queue("standings", range(500))
    await hall.empty()
    assert hall.now == pytest.approx(seconds, abs=1)


async def test_notices_slow_down_while_earlier_pages_are_unanswered(monkeypatch):
    hall = Hall(monkeypatch, cost=0)
    hall.pacer.pending_requests = 20
    hall.queue("standings", range(500))
    await hall.empty()
    assert hall.now == pytest.approx(100)


async def test_a_larger_crowd_polls_less_often(monkeypatch):
    hall = Hall(monkeypatch, cost=0)
    hall.queue("standings", range(100))
    assert hall.pacer.poll_seconds == 30
    hall.queue("standings", range(1000))
    assert hall.pacer.poll_seconds == 200
    await hall.empty()
