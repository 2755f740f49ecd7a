import doctest
import json
import random
from itertools import product

import pytest

from games.engine import cards as cards_module
from games.engine import combinations, match, plays, rules
from games.engine.cards import DECK, LEVELS, RANKS
from games.engine.combinations import Reading, beats, readings, wild_meanings
from games.engine.plays import judge_play, legal_plays
from tests.games.engine import oracle
from tests.support.shared_data import shared_file


def rows(name):
    return [json.loads(line) for line in shared_file(name).read_text().splitlines()]


@pytest.mark.parametrize(
    ("level", "cards", "expected"),
    [
        ("2", "S3 C4 D5 S6 C7 D8", ""),
        ("5", "S3 C4 D5 S6 C7", "straight 7"),
        ("7", "H7 SB", ""),
        ("7", "H7 SB SB", ""),
        ("7", "H7 H7 HR", ""),
        ("7", "H7 H7 SB SB", ""),
        ("7", "H7 SB HR HR", ""),
        ("7", "SB HR", ""),
        ("7", "SB SB", "pair B"),
        ("7", "SB HR SB HR", "four_jokers R"),
        ("7", "H7", "single 7"),
        ("7", "H7 H7", "pair 7"),
        ("7", "S8 C8 D9 S9 H7", "full_house 8, full_house 9"),
        ("7", "S8 C8 D8 HR HR", "full_house 8"),
        ("7", "S8 C8 D8 HR SB", ""),
        ("7", "S8 C8 D8 HR H7", ""),
        ("7", "S8 C8 H7 HR HR", "full_house 8"),
        ("7", "S8 C8 D8 H7 H7", "full_house 8, bomb 8"),
        ("7", "S8 C8 D8 H8 H7", "bomb 8"),
        ("7", "S3 S4 S5 S6 H7", "straight 6, straight 7, straight_flush 6, straight_flush 7"),
        ("6", "H6 H7 H8 H9 HT", "straight T, straight J, straight_flush T, straight_flush J"),
        ("2", "S3 S4 S5 S6 S7", "straight_flush 7"),
        ("7", "SA C2 D3 S4 S5", "straight 5"),
        ("7", "ST CJ DQ SK SA", "straight A"),
        ("7", "SK CA D2 S3 S4", ""),
        ("7", "SJ CQ DK SA SB", ""),
        ("7", "SA CA D2 S2 S3 C3", "tube 3"),
        ("7", "SK CK SA CA D2 S2", ""),
        ("7", "SA CA DA S2 D2 C2", "plate 2"),
        ("7", "S3 C3 S4 C4", ""),
        ("7", "S3 C3 S4 C4 H7 H7", "tube 4, tube 5, plate 4"),
        ("7", "S9 S9 H9 H9 C9 C9 D9 D9 H7 H7", "bomb 9"),
        ("7", "", ""),
    ],
)
def test_readings(level, cards, expected):
    assert ", ".join(map(str, readings(cards.split(), level))) == expected


@pytest.mark.slow
def test_readings_agree_with_the_oracle():
    chance = random.Random(1)
    kinds = set()
    for _ in range(8000):
        level = chance.choice(LEVELS)
        start = chance.randrange(15)
        ranks = ("A" + "".join(RANKS))[start : start + chance.choice([1, 2, 2, 3, 5, 6])]
        suits = chance.choice(["SHCD", "SHCD", "S", "H"])
        pool = [card for card in DECK if card[1] in ranks and card[0] in suits and card != "H" + level]
        cards = chance.sample(pool, min(len(pool), chance.randint(0, 8))) + ["H" + level] * chance.randrange(
            3
        )
        found = readings(cards, level)
        assert sorted(found) == sorted(oracle.readings(cards, level)), (cards, level)
        kinds.update(reading.kind for reading in found)
    assert kinds == set(combinations.KINDS)


@pytest.mark.parametrize("level", "27A")
def test_every_comparison_agrees_with_the_oracle(level):
    every = [play.reading for play in legal_plays(DECK, level)]
    assert len(every) == 15 + 15 + 13 + 13 + 10 + 12 + 13 + (12 * 7 + 5) + 10 + 1
    for a, b in product(every, repeat=2):
        assert beats(a, b, level) == oracle.beats(a, b, level), (a, b)


def test_small_joker_beats_a_wild():
    assert judge_play(["SB"], None, "2", *readings(["H2"], "2")) == Reading("single", "B", 1)


def test_reference_combinations():
    for row in rows("combinations.jsonl"):
        kinds = [reading.kind for reading in readings(row["cards"].split(), row["level"])]
        assert row["kind"] in (kinds or [None]), row


def test_reference_comparisons():
    for row in rows("comparisons.jsonl"):
        level = row["level"]
        a, b = (judge_play(cards.split(), declared, level, None) for cards, declared in (row["a"], row["b"]))
        assert (beats(a, b, level), beats(b, a, level)) == (row["a_beats_b"], row["b_beats_a"]), row


@pytest.mark.parametrize(
    ("cards", "declared", "laid"),
    [
        ("H7", "single 7", "H7=7"),
        ("H7 S5 S3 S4 S6", "straight 6", "H7=2 S3 S4 S5 S6"),
        ("H7 S5 S3 S4 S6", "straight_flush 7", "S3 S4 S5 S6 H7=S7"),
        ("S2 H7 SA H7 C5", "straight 5", "SA S2 H7=3 H7=4 C5"),
        ("S8 C8 D9 S9 H7", "full_house 8", "S8 C8 H7=8 S9 D9"),
        ("S8 C8 D8 H7 H7", "full_house 8", "S8 C8 D8 H7=7 H7=7"),
        ("S7 C7 D7 H7 H7", "full_house 7", "S7 C7 D7 H7=2 H7=2"),
        ("S3 C3 S4 C4 H7 H7", "plate 4", "S3 C3 H7=3 S4 C4 H7=4"),
        ("SB HR SB HR", "four_jokers R", "HR HR SB SB"),
    ],
)
def test_wild_meanings(cards, declared, laid):
    meanings = wild_meanings(cards.split(), judge_play(cards.split(), declared, "7", None), "7")
    assert " ".join(card if card == meaning else f"{card}={meaning}" for card, meaning in meanings) == laid


@pytest.mark.parametrize("module", [cards_module, combinations, match, plays, rules])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed
