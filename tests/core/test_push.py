import asyncio
import threading
from queue import SimpleQueue

from core.realtime import push


def test_notices_that_wait_for_redis_are_sent_once_and_updates_are_all_sent_in_order(monkeypatch):
    sent, may_go_on = SimpleQueue(), threading.Event()

    class SlowLayer:
        async def group_send(self, group, message):
            sent.put((group, message))
            await asyncio.to_thread(may_go_on.wait, 60)

    monkeypatch.setattr(push, "get_channel_layer", SlowLayer)
    notice, update = {"type": "topic.changed"}, {"type": "table.updated", "seq": 1}
    push.push("a", notice)
    assert sent.get(timeout=60) == ("a", notice)
    for group, message in [("a", notice), ("a", update), ("b", notice), ("a", notice), ("a", update)]:
        push.push(group, message)
    push.push("last", notice)
    may_go_on.set()
    expected = [("a", notice), ("a", update), ("b", notice), ("a", update), ("last", notice)]
    assert [sent.get(timeout=60) for _ in expected] == expected
