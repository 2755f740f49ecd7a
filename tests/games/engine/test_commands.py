import json

import pytest
from django.core.management import CommandError, call_command

from games.engine.transcripts import write_transcript
from games.management.commands import check_hands, score_match
from tests.games.engine.table import random_hand


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.fixture
def hand():
    events = random_hand(1)
    return write_transcript(events), {"ok": True, "finished": True, "order": list(events[-1].order)}


def test_check_hands_accepts(tmp_path, capsys, hand):
    (tmp_path / "hands").write_text(hand[0])
    call_command(check_hands.Command(), tmp_path / "hands")
    assert printed(capsys) == [hand[1]]


def test_check_hands_judges_every_hand_before_it_fails(tmp_path, capsys, hand):
    illegal = json.dumps(json.loads(hand[0]) | {"moves": [[7, "pass"]]})
    (tmp_path / "hands").write_text(f"{illegal}\n{hand[0]}\n")
    with pytest.raises(CommandError, match="1 of 2 hands refused") as caught:
        call_command(check_hands.Command(), tmp_path / "hands")
    assert caught.value.returncode == 1
    assert printed(capsys) == [{"ok": False, "move": 0, "error": "not_your_turn"}, hand[1]]


@pytest.mark.parametrize(
    ("content", "message"), [(None, "No such file"), ("\n", "no hands"), ("{", "line 1")]
)
def test_check_hands_names_an_unusable_file(tmp_path, content, message):
    if content:
        (tmp_path / "hands").write_text(content)
    with pytest.raises(CommandError, match=message) as caught:
        call_command(check_hands.Command(), tmp_path / "hands")
    assert caught.value.returncode == 2


def test_score_match(capsys):
    call_command(score_match.Command(), "--rules", "national", "02", "0213", "20", "02", "0123")
    assert printed(capsys) == [
        *({"levels": [level, "2"], "winner": None} for level in "58JA"),
        {"levels": ["A", "2"], "winner": 0},
    ]


@pytest.mark.parametrize(
    ("orders", "message"), [(["02", "01"], r"hand 2 \(01\)"), (["02"] * 6, "match is over")]
)
def test_score_match_names_the_hand_that_cannot_be(orders, message):
    with pytest.raises(CommandError, match=message):
        call_command(score_match.Command(), *orders)
