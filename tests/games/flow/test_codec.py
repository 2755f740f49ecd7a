import json

import pytest

from games.flow import codec
from games.flow import events as e
from games.flow.records import ChainHead, make_record, parse


def test_the_stored_text_and_its_hash_never_change():
    record = make_record(
        e.SeatFreed(2, "left"), number=7, stream=0, after=ChainHead(3, "ab"), at=1000, auto=None
    )
    assert record.body == (
        '{"at":1000,"data":{"cause":"left","seat":2},"number":7,"seq":4,"stream":0,"type":"SeatFreed","version":1}'
    )
    assert record.hash == "36e425c9a72802b88cab0c63db160807d9c13afde3ffc0cd23231e8ad9efd1aa"
    assert parse(record.body, record.hash) == record


def test_an_old_version_is_upcast(monkeypatch):
    monkeypatch.setitem(codec._UPCASTERS, "Readied", [lambda data: {"seat": data["chair"]}])
    assert codec.decode("Readied", 1, {"chair": 3}) == codec.decode("Readied", 2, {"seat": 3}) == e.Readied(3)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 2}, "version 2 is not an event that this release knows"),
        ({"type": "Cheated"}, "'Cheated' version 1 is not an event"),
        ({"data": {"seat": True, "cause": "left"}}, "seat: True is not of type int"),
        ({"data": {"seat": 1, "cause": "bored"}}, "cause: 'bored' is not one of left, not_ready"),
        ({"data": {"seat": 1}}, "SeatFreed lacks one of cause"),
        ({"at": "noon"}, "at is missing, or not of type int"),
    ],
)
def test_a_damaged_event_says_what_is_wrong(change, complaint):
    record = make_record(e.SeatFreed(2, "left"), number=1, stream=0, after=ChainHead(), at=0, auto=None)
    with pytest.raises(ValueError, match=complaint):
        parse(json.dumps(json.loads(record.body) | change), "")
