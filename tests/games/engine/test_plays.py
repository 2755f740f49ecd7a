import random
from collections import Counter

import pytest

from games.engine.cards import DECK, LEVELS
from games.engine.combinations import KINDS, wild_meanings
from games.engine.errors import Refusal
from games.engine.plays import hints, judge_play, legal_plays, straight_flushes
from tests.games.engine import oracle
from tests.games.engine.table import reading_of


def dense_holding(chance, level):
    """Few enough cards to try every subset, and close enough together to combine."""
    start = chance.randrange(13)
    ranks = "A23456789TJQKA"[start : start + chance.choice([1, 2, 3, 5, 6])] + chance.choice(["", "", "BR"])
    suits = chance.choice(["SHCD", "SHCD", "SH", "H", "D"])
    pool = [card for card in DECK if card[1] in ranks and card[0] in suits and card != "H" + level]
    return chance.sample(pool, min(len(pool), 9)) + ["H" + level] * chance.randrange(3)


def assert_sound(plays, holding, level):
    assert len({play.reading for play in plays}) == len(plays)
    for cards, reading in plays:
        assert Counter(cards) <= Counter(holding), (cards, holding)
        assert reading in oracle.readings(cards, level), (cards, reading, level)
        assert sorted(card for card, _ in wild_meanings(cards, reading, level)) == sorted(cards)


@pytest.mark.slow
def test_leads_are_those_of_every_subset_with_the_fewest_wilds():
    chance = random.Random(2)
    kinds = set()
    for _ in range(200):
        level = chance.choice(LEVELS)
        holding = dense_holding(chance, level)
        plays = legal_plays(holding, level)
        assert_sound(plays, holding, level)
        wilds_used = {reading: cards.count("H" + level) for cards, reading in plays}
        assert wilds_used == oracle.fewest_wilds(holding, level), (holding, level)
        kinds.update(reading.kind for reading in wilds_used)
    assert kinds == set(KINDS)


@pytest.mark.slow
def test_a_whole_holding_offers_whatever_a_part_of_it_does():
    chance = random.Random(3)
    for _ in range(50):
        level = chance.choice(LEVELS)
        part = dense_holding(chance, level)
        holding = part + chance.sample(list((Counter(DECK) - Counter(part)).elements()), 27 - len(part))
        plays = legal_plays(holding, level)
        assert_sound(plays, holding, level)
        assert {play.reading for play in plays} >= set(oracle.fewest_wilds(part, level))


@pytest.mark.slow
@pytest.mark.parametrize("listing", [legal_plays, hints])
def test_replies_are_the_leads_that_beat(listing):
    chance = random.Random(4)
    for _ in range(60):
        level = chance.choice(LEVELS)
        holding = chance.sample(DECK, 27)
        leads = [play.reading for play in legal_plays(holding, level)]
        for _, to_beat in chance.sample(legal_plays(DECK, level), 20):
            replies = listing(holding, level, to_beat)
            assert_sound(replies, holding, level)
            assert {play.reading for play in replies} == {
                lead for lead in leads if oracle.beats(lead, to_beat, level)
            }


def test_straight_flushes_in_every_suit():
    found = straight_flushes(["S3", "S4", "S5", "S6", "S7", "D3", "D4", "D6", "D7", "H9"], "9")
    assert [" ".join(play.cards) for play in found] == [
        "H9 S3 S4 S5 S6",
        "S3 S4 S5 S6 S7",
        "D3 D4 H9 D6 D7",
        "S4 S5 S6 S7 H9",
    ]


@pytest.mark.parametrize(
    ("holding", "to_beat", "first_hints"),
    [
        ("S4 C4 S9 SK", "S3", ["S9", "SK", "S4"]),
        ("S4 C4 D4 H4 SK H2", "S3", ["SK", "S4 H4 C4 D4"]),
        ("S5 H2 S9 C9", "S3 C3", ["S9 C9", "S5 H2"]),
        ("S4 S5 S6 S7 S8 D8 DK", "S3", ["DK", "D8", "S4 S5 S6 S7 S8"]),
        ("S9 C9 D9 S4 C4 D4 H4 SJ CJ", "S3 C3 D3 S5 C5", ["S9 C9 D9 SJ CJ"]),
        ("S5 C5 D5 H5", "S3", ["S5 H5 C5 D5"]),
        ("S3 C3 S9", None, ["S3 C3", "S9", "S3"]),
    ],
)
def test_hints_come_cheapest_first(holding, to_beat, first_hints):
    found = hints(holding.split(), "2", to_beat and reading_of(to_beat))
    assert [" ".join(play.cards) for play in found[: len(first_hints)]] == first_hints


def test_several_legal_readings_need_a_choice():
    cards = ["S8", "C8", "D9", "S9", "H7"]
    with pytest.raises(Refusal) as caught:
        judge_play(cards, None, "7", None)
    assert caught.value.code == "ambiguous"
    assert list(map(str, caught.value.readings)) == ["full_house 8", "full_house 9"]
    assert str(judge_play(cards, "full_house 8", "7", None)) == "full_house 8"


def test_the_only_reading_that_beats_needs_no_choice():
    assert (
        str(judge_play(["S8", "C8", "D9", "S9", "H7"], None, "7", reading_of("H8 H8 D8 S3 C3")))
        == "full_house 9"
    )


@pytest.mark.parametrize(
    ("declared", "code"),
    [("full_house 8", "does_not_beat"), ("full_house T", "not_a_combination"), ("?", "not_a_combination")],
)
def test_a_declared_reading_binds(declared, code):
    with pytest.raises(Refusal, match=code):
        judge_play(["S8", "C8", "D9", "S9", "H7"], declared, "7", reading_of("H8 H8 D8 S3 C3"))
