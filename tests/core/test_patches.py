import json
import random

from benchmarks._rig.onlookers import _patched
from core.realtime.patches import Rendering, difference, pieces_of


def table(names):
    rows = (
        f"<tr id={name}><td>{rank}</td><td>{name}</td><td>0</td></tr>" for rank, name in enumerate(names, 1)
    )
    return ["<h1>Cup</h1>", f"<table>{''.join(rows)}</table>"]


def test_any_difference_turns_the_old_into_the_new():
    lot = random.Random(1)
    for _ in range(500):
        old, new = (lot.choices("abcd", k=lot.randrange(12)) for _ in range(2))
        assert _patched(old, difference(old, new)) == new


def test_a_row_that_moves_is_not_sent_again():
    names = [f"name{number}" for number in range(500)]
    before = Rendering.of(1, table(names), None)
    names.insert(100, names.pop(120))
    (frame,) = Rendering.of(2, table(names), before).frames_since(before.digest)
    assert "name" not in frame
    assert len(frame) < 400


def test_frames_bring_any_earlier_rendering_up_to_date_and_an_unknown_one_too():
    history = [Rendering.of(0, table("abcdefghijklmnopqrstuvwxyz"), None)]
    for version in range(1, 30):
        # Some come back to what an earlier one showed.
        history.append(
            Rendering.of(version, table([f"a{version % 25}", *"bcdefghijklmnopqrstuvwxyz"]), history[-1])
        )
    latest = history[-1]
    for shown in history:
        pieces, digest = pieces_of(shown.regions), shown.digest
        for frame in map(json.loads, latest.frames_since(digest)):
            assert frame["from"] in (None, digest)
            pieces, digest = _patched(pieces, frame["steps"]), frame["to"]
        assert pieces == pieces_of(latest.regions)
    assert [len(latest.frames_since(history[n].digest)) for n in (0, 4, 26, 28)] == [1, 0, 3, 1]
    assert sum(len(frame) for _digest, frame in latest.patches) <= len("".join(latest.regions))
    assert Rendering.of(30, latest.regions, latest).patches == latest.patches
