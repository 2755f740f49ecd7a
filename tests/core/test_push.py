from core.realtime.redis_layer import _Outbox


def test_notices_that_wait_for_redis_are_sent_once_and_updates_are_all_sent_in_order():
    outbox = _Outbox()
    notice, update = {"type": "topic.changed"}, {"type": "table.updated", "seq": 1}
    outbox.put("a", notice)
    assert outbox.take_all() == [("a", notice)]
    for group, message in [("a", notice), ("a", update), ("b", notice), ("a", notice), ("a", update)]:
        outbox.put(group, message)
    assert outbox.take_all() == [("a", notice), ("a", update), ("b", notice), ("a", update)]
