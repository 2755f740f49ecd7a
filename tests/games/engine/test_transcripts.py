import json
import random

import pytest

from games.engine.hand import replay
from games.engine.transcripts import (
    MAX_LINE_LENGTH,
    TranscriptError,
    judge,
    parse_transcript,
    read_transcripts,
    write_transcript,
)
from tests.games.engine.table import full_deal, random_hand
from tests.support.shared_data import shared_file

HOLDINGS = [" ".join(holding) for holding in full_deal("S3", "", "", "HR")]
HAND = {"level": "7", "holdings": HOLDINGS, "leader": 0, "moves": [[0, "S3"], [1, "pass"]]}
UNFINISHED = {"ok": True, "finished": False, "order": []}


def line(**changes):
    return json.dumps(HAND | changes, ensure_ascii=False)


def test_recorded_hands():
    data = shared_file("recorded_hands.jsonl").read_bytes()
    verdicts = [judge(transcript).as_dict() for transcript in read_transcripts(data)]
    assert verdicts == [json.loads(row)["expect"] for row in data.splitlines()]


@pytest.mark.parametrize("seed", range(20))
def test_a_written_hand_reads_back_as_the_same_events(seed):
    events = random_hand(seed)
    verdict = judge(parse_transcript(write_transcript(events)))
    assert (list(verdict.events), verdict.state, verdict.error) == (events, replay(events), None)


@pytest.mark.parametrize(
    ("moves", "number", "error"),
    [
        ([[0, "S3"]], 0, "not_your_turn"),
        ([[3, "pass"]], 0, "wrong_tribute"),
        ([[3, "HR S2"]], 0, "wrong_tribute"),
        ([[3, "H1"]], 0, "bad_card"),
        ([[3, "HR"], [0, "SA"]], 1, "wrong_return"),
        ([[3, "HR"], [0, "S3"], [3, "pass"]], 2, "must_lead"),
    ],
)
def test_the_first_moves_after_a_previous_order_are_tribute(moves, number, error):
    text = line(rules="national", leader=None, previous_order=[0, 1, 2, 3], moves=moves)
    assert judge(parse_transcript(text)).as_dict() == {"ok": False, "move": number, "error": error}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"])
def test_files_as_other_programs_save_them(encoding, ending):
    data = ending.join([line(note="第一副\u2028"), line()]).encode(encoding)
    assert [judge(transcript).as_dict() for transcript in read_transcripts(data)] == [UNFINISHED] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (line()[:-9], "line 3: not valid JSON at column"),
        ("[]", "line 3: must be one hand"),
        ("[" * 100_000, "line 3: nested too deeply"),
        ("9" * 9_000, "line 3: has a number with too many digits"),
        (" " * (MAX_LINE_LENGTH + 1), "line 3: longer than"),
        (line(rules="beijing"), "line 3, rules: unknown preset 'beijing'"),
        (line(options={"streaks": 1}), "line 3, options: option streaks must be"),
        (line(level=7), "line 3, level: expected one of"),
        (line(holdings=HOLDINGS[:3]), "line 3, holdings: there must be 4"),
        (line(holdings=["S10", *HOLDINGS[1:]]), "line 3, holdings: seat 0 holds 'S10'"),
        (line(leader=True), "line 3, leader: expected a seat"),
        (line(previous_order=[0, 1]), "line 3, previous_order: a finishing order is"),
        (line(moves=None), "line 3, moves: expected a list, found nothing"),
        (line(moves=[[0, "S3"], [1]]), "line 3, moves[1]: expected a seat, its cards"),
        (line(moves=[[0, ["S3"]]]), "line 3, moves[0]: expected cards as text"),
    ],
    ids=lambda value: value[:30],
)
def test_damage_is_named_with_its_place(text, message):
    with pytest.raises(TranscriptError) as caught:
        list(read_transcripts(f"{line()}\n\n{text}\n".encode()))
    assert str(caught.value).startswith(message)


def test_any_value_in_any_place_gives_a_verdict_or_a_short_error():
    chance = random.Random(5)
    odd = [
        None,
        True,
        -1,
        2.0,
        1e999,
        "",
        "x" * 5000,
        "\ud800",
        [],
        [[]],
        {},
        {"a": []},
        [None] * 4,
        [[0], [2]],
    ]
    outcomes = set()
    for _ in range(1500):
        value = chance.choice(odd)
        move = [0, "S3", "single 3"]
        move[chance.randrange(3)] = value
        option = chance.choice(["streaks", "ace_attempts", "starting_levels", "fixed_level", "tribute"])
        field = chance.choice([*HAND, "rules", "options", "previous_order", "shown_card"])
        change = chance.choice([{field: value}, {"moves": [move]}, {"options": {option: value}}])
        try:
            outcome = judge(parse_transcript(json.dumps(HAND | change))).as_dict()["ok"]
        except TranscriptError as error:
            outcome = "short error" if len(str(error).encode()) < 300 else str(error)
        outcomes.add(outcome)
    assert outcomes == {True, False, "short error"}
