import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.replay import ratelimits
from games.replay.hands import transcript_of


@pytest.fixture
def hands(finished):
    return [transcript_of(finished, deal) for deal in (1, 2)]


def upload(client, hands, **fields):
    lines = "\n".join(hand if isinstance(hand, str) else json.dumps(hand) for hand in hands)
    return client.post(reverse("replay:upload"), {"file": SimpleUploadedFile("a", lines.encode()), **fields})


def ask(client, name, question):
    return client.post(reverse(f"replay:{name}"), json.dumps(question), content_type="application/json")


def test_an_exported_hand_is_replayed(client, hands):
    steps = upload(client, hands, hand=2).context["replay"]["steps"]
    moves = [step for step in steps if "thinking_ms" in step]
    assert [step["seat"] for step in moves] == [move[0] for move in hands[1]["moves"]]
    assert steps[-1]["changes"]["phase"] == "over"


def test_a_replay_stops_at_a_refused_move_and_says_why(client, hands):
    hands[0]["moves"][4][0] = 9
    response = upload(client, hands)
    last = response.context["replay"]["steps"][-1]
    assert (last["type"], last["code"]) == ("Refused", "not_your_turn")
    assert "第 5 步不合规则" in response.text


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        ({"level": 7}, "第 2 行的 level：级数必须是"),
        ({"holdings": ["S3"] * 4}, "第 2 行的 holdings：必须是四家各 27 张"),
        ({"moves": [[0, "pass"], 5]}, "第 2 行的 moves[1]："),
        ('{"level": ', "第 2 行：这一行不是一副完整的牌"),
    ],
)
def test_a_damaged_transcript_is_explained_in_chinese(client, hands, damage, expected):
    damaged = damage if isinstance(damage, str) else hands[1] | damage
    assert expected in upload(client, [hands[0], damaged]).text


def test_a_hand_that_the_file_lacks(client, hands):
    assert "没有第 3 副，一共只有 2 副" in upload(client, hands, hand=3).text


PAIR_OF_FIVES = {"cards": ["S5", "D5"], "reading": "pair 5"}


def test_the_legal_plays_of_several_positions_come_at_once(client):
    holding = {"level": "7", "cards": ["S3", "S9", "H7"]}
    positions = [holding | {"to_beat": PAIR_OF_FIVES}, holding | {"cards": ["S3"]}]
    plays = ask(client, "plays", {"positions": positions}).json()["plays"]
    assert [[play["reading"] for play in each] for each in plays] == [["pair 9"], ["single 3"]]


@pytest.mark.parametrize(
    ("cards", "to_beat", "code", "readings"),
    [
        ("S9 H7", PAIR_OF_FIVES, None, {"pair 9"}),
        ("S3 H7", PAIR_OF_FIVES, "does_not_beat", {"pair 3"}),
        ("S3 S9", None, "not_a_combination", set()),
        ("S3 D4 S5 S6 H7", None, "ambiguous", {"straight 6", "straight 7"}),
    ],
)
def test_picked_cards_are_judged(client, cards, to_beat, code, readings):
    answer = ask(client, "check", {"level": "7", "cards": cards.split(), "to_beat": to_beat}).json()
    assert (answer["code"], {play["reading"] for play in answer["plays"]}) == (code, readings)


@pytest.mark.parametrize(
    "position",
    [
        None,
        {"level": [], "cards": ["S3"]},
        {"level": "7", "cards": [["S3"]]},
        {"level": "7", "cards": ["H7"] * 3},
        {"level": "7", "cards": []},
        {"level": "7", "cards": ["S3"], "to_beat": PAIR_OF_FIVES | {"reading": "bomb 5"}},
    ],
)
def test_a_senseless_question_is_refused(client, position):
    assert ask(client, "check", position).status_code == 400
    assert ask(client, "plays", {"positions": [position]}).status_code == 400


@pytest.mark.parametrize("name", ["verify", "upload", "plays", "check"])
def test_an_address_has_an_allowance_and_a_person_their_own(client, players, monkeypatch, name):
    monkeypatch.setattr(ratelimits, "_PER_MINUTE", {"files": 2, "questions": 2})
    assert [ask(client, name, {}).status_code == 429 for _ in range(3)] == [False, False, True]
    assert ("请等一分钟" in ask(client, name, {}).text) == (name in ("verify", "upload"))
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    assert ask(client, name, {}).status_code != 429
