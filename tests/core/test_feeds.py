import asyncio
from dataclasses import dataclass, field

import pytest

from core.realtime import feeds
from core.realtime.feeds import Gone, Source, follow, group_of
from core.realtime.push import push


@dataclass(eq=False)
class Score(Source[str]):
    value: object = "0:0"
    loads: list = field(default_factory=list)

    def topics(self):
        return ["score.1", "score.2"]

    def load(self, previous):
        self.loads.append(previous)
        if isinstance(self.value, Exception):
            raise self.value
        return self.value

    def change(self, value, topic="score.1"):
        self.value = value
        push(group_of(topic), {"type": "topic.changed"})


class Follower:
    def __init__(self, source):
        self.values, self.is_free = asyncio.Queue(), asyncio.Event()
        self.is_free.set()
        self.task = asyncio.create_task(follow(source, self.receive))

    async def receive(self, value):
        self.values.put_nowait(value)
        await self.is_free.wait()

    async def next(self):
        return await asyncio.wait_for(self.values.get(), 20)


@pytest.fixture(autouse=True)
async def _quick_feeds(monkeypatch):
    monkeypatch.setattr(feeds, "_MIN_REST_SECONDS", 0.01)
    monkeypatch.setattr(feeds, "_CHECK_SECONDS", 60)
    monkeypatch.setattr(feeds, "close_old_connections", lambda: None)


async def leave(*followers):
    for follower in followers:
        follower.task.cancel()
    await asyncio.wait([follower.task for follower in followers])
    assert feeds._feeds == {}


async def test_a_change_of_either_topic_is_loaded_once_for_all():
    score = Score()
    followers = [Follower(score) for _ in range(20)]
    assert {await each.next() for each in followers} == {"0:0"}
    score.change("1:0", "score.2")
    assert {await each.next() for each in followers} == {"1:0"}
    late = Follower(score)
    assert (await late.next(), score.loads) == ("1:0", [None, "0:0"])
    await leave(late, *followers)


async def test_a_slow_follower_skips_to_the_newest_and_holds_up_nobody():
    score = Score()
    slow, quick = Follower(score), Follower(score)
    slow.is_free.clear()
    assert (await slow.next(), await quick.next()) == ("0:0", "0:0")
    for value in ("1:0", "2:0", "3:0"):
        score.change(value)
        assert await quick.next() == value
    slow.is_free.set()
    assert await slow.next() == "3:0"
    await leave(slow, quick)


async def test_a_lost_push_and_a_failed_load_are_mended_and_an_equal_value_is_not_sent(monkeypatch):
    monkeypatch.setattr(feeds, "_CHECK_SECONDS", 0.01)
    score = Score()
    follower = Follower(score)
    await follower.next()
    for value in (OSError("No disk"), "".join(["0:", "0"])):
        score.value, enough = value, len(score.loads) + 2
        while len(score.loads) < enough:
            await asyncio.sleep(0.01)
    score.value = "1:0"
    assert await follower.next() == "1:0"
    await leave(follower)


async def test_followers_return_when_the_source_is_gone_and_a_later_one_asks_again():
    score = Score()
    follower = Follower(score)
    await follower.next()
    score.change(Gone())
    await asyncio.wait_for(follower.task, 20)
    score.value = "back"
    later = Follower(score)
    assert await later.next() == "back"
    await leave(later)
