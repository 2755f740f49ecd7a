import asyncio

from core.realtime.layer import ThreadSafeMemoryLayer
from core.realtime.redis_layer import _Outbox


def test_notices_that_wait_for_redis_are_sent_once_and_updates_are_all_sent_in_order():
    outbox = _Outbox()
    notice, update = {"type": "topic.changed"}, {"type": "table.updated", "seq": 1}
    outbox.put("a", notice)
    assert outbox.take_all() == [("a", notice)]
    for group, message in [("a", notice), ("a", update), ("b", notice), ("a", notice), ("a", update)]:
        outbox.put(group, message)
    assert outbox.take_all() == [("a", notice), ("a", update), ("b", notice), ("a", update)]


def test_a_socket_that_leaves_its_only_group_hears_the_next_that_it_joins():
    async def move():
        layer = ThreadSafeMemoryLayer()
        await layer.group_add("first", "bot")
        receiving = asyncio.create_task(layer.receive("bot"))
        await asyncio.sleep(0)
        await layer.group_discard("first", "bot")
        await layer.group_add("second", "bot")
        await layer.group_send("second", {"type": "table.updated"})
        return await asyncio.wait_for(receiving, 5)

    assert asyncio.run(move()) == {"type": "table.updated"}
