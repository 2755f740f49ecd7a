import json
import random
from itertools import combinations

import pytest

from games.engine.cards import DECK, LEVELS, without
from games.engine.combinations import Reading, beats, readings
from games.engine.events import CardsPlayed, HandDealt, TributeRefused
from games.engine.hand import replay
from games.engine.rules import Rules
from games.engine.views import seat_view
from games.remote.protocol import actions
from games.remote.protocol.actions import action_of, choices
from games.remote.protocol.notices import NoticeBuilder
from games.remote.protocol.questions import AnswerMatcher, Question, Reply, question_for
from tests.support.research_bot import check_action

RICHEST = ["H2", "H2", *(suit + rank for rank in "56789T" for suit in "SHCD"), "SJ"]


def dealt(holding, level="2", payers=()):
    rest = without(DECK, holding)
    holdings = (tuple(holding), rest[:27], rest[27:54], rest[54:81])
    options = Rules(show_counts="always").as_dict()
    return HandDealt(1, options, level, holdings, None if payers else 0, None, None, payers)


def view_of(holding, level="2", to_beat=None):
    return seat_view(replay([dealt(holding, level)]), 0)._replace(to_beat=to_beat)


@pytest.mark.parametrize(
    ("cards", "kind", "rank", "expected"),
    [
        ("S2 C3 D4 S5 SA", "straight", "5", "Straight A SA S2 C3 D4 S5"),
        ("H7 ST SJ SK SA", "straight_flush", "A", "StraightFlush T ST SJ H7 SK SA"),
        ("SA CA S2 H7 S3 D3", "tube", "3", "ThreePair A SA CA S2 H7 S3 D3"),
        ("SK CK H7 SA CA DA", "plate", "A", "TwoTrips K SK CK H7 SA CA DA"),
        ("SK CK S4 H7 C4", "full_house", "4", "ThreeWithTwo 4 S4 C4 H7 SK CK"),
        ("SB HR SB HR", "four_jokers", "R", "Bomb JOKER HR HR SB SB"),
        ("S9 C9 D9 H7", "bomb", "9", "Bomb 9 S9 C9 D9 H7"),
        ("S9 C9 D9", "triple", "9", "Trips 9 S9 C9 D9"),
        ("SB SB", "pair", "B", "Pair B SB SB"),
        ("H7", "single", "7", "Single 7 H7"),
    ],
)
def test_a_play_is_written_alike_when_offered_and_when_told(cards, kind, rank, expected):
    name, lowest, *laid = expected.split()
    action = (name, lowest, tuple(laid))
    assert action_of(CardsPlayed(0, tuple(cards.split()), kind, rank, False, 1), "7") == action
    assert action in [offered for offered, _ in choices(view_of(cards.split(), "7"))]


@pytest.mark.parametrize("seed", range(24))
def test_the_list_is_every_legal_choice_of_cards_once(seed):
    generator, level = random.Random(seed), LEVELS[seed % 13]
    near = [card for card in DECK if card[1] in "A2345BR" and card[0] in "SHC" and card != "H" + level]
    holding = ["H" + level] * (seed % 3) + generator.sample(near, 11 - seed % 3)
    to_beat = [None, None, Reading("pair", "3", 2), Reading("straight", "5", 5)][seed % 4]
    expected = {
        (str(reading), cards)
        for size in range(1, 11)
        for cards in combinations(sorted(holding), size)
        for reading in readings(cards, level)
        if to_beat is None or beats(reading, to_beat, level)
    }
    offered = choices(view_of(holding, level, to_beat))
    if to_beat:
        assert offered.pop(0)[0] == ("PASS", "PASS", "PASS")
    assert sorted((move.reading, tuple(sorted(move.cards))) for _, move in offered) == sorted(expected)
    for action, move in offered:
        check_action(action, level)
        assert action[2] == move.cards


@pytest.mark.slow
def test_a_list_that_is_cut_short_loses_only_choices_of_suit(monkeypatch):
    def shapes(offered):
        return {
            (kind, rank, tuple(card if card == "H2" else card[1] for card in cards))
            for (kind, rank, cards), _ in offered
        }

    view = view_of(RICHEST)
    bounded = choices(view)
    assert len(question_for(view, ("2", "2")).text) < 2**19
    monkeypatch.setattr(actions, "MAX_PLAYS", 10**6)
    whole = choices(view)
    assert len(bounded) <= 5000 < len(whole)
    assert shapes(bounded) == shapes(whole)
    assert {a for a, _ in bounded if a[0] == "StraightFlush"} == {
        a for a, _ in whole if a[0] == "StraightFlush"
    }


def test_tribute_offers_the_highest_cards_but_no_wild():
    view = seat_view(replay([dealt(["H2", "SA", "SA", "DA", "S3"], payers=(0,))]), 0)
    asked = json.loads(question_for(view, ("5", "2")).text)
    assert asked["actionList"] == [["tribute", "tribute", ["SA"]], ["tribute", "tribute", ["DA"]]]
    assert [asked[name] for name in ("stage", "selfRank", "oppoRank", "curRank")] == [
        "tribute",
        "5",
        "2",
        "2",
    ]


@pytest.mark.parametrize(("holders", "seats"), [((0, 0), [0]), ((2, 0), [0, 2])])
def test_a_refused_tribute_names_each_seat_once(holders, seats):
    narrator = NoticeBuilder(1)
    narrator.tell(dealt(["HR"], payers=(0, 2)))
    told = {"type": "notify", "stage": "anti-tribute", "antiNums": len(seats), "antiPos": seats}
    assert narrator.tell(TributeRefused(holders, 1)) == [told]


@pytest.mark.parametrize(
    "frame",
    ["", "{", "[" * 4000, "0", b"\xff", "{}", " " * 5000 + '{"actIndex":0}']
    + [f'{{"actIndex":{index}}}' for index in ("2", "-1", "true", '"0"', "0.0", "null")],
    ids=lambda frame: repr(frame[-16:]),
)
def test_anything_but_an_index_of_the_list_is_no_move(frame):
    exchange = AnswerMatcher()
    exchange.ask(Question("", ["a", "b"]))
    assert exchange.receive(frame) == Reply(None)


def test_a_late_answer_is_not_taken_for_the_next():
    exchange = AnswerMatcher()
    exchange.ask(Question("", ["a", "b"]))
    exchange.ask(Question("", ["c", "d"]))
    assert [exchange.receive(f'{{"actIndex":{n}}}') for n in (0, 1, 0)] == [None, Reply("d"), None]


def test_a_bot_that_dropped_questions_is_soon_in_step_again():
    exchange = AnswerMatcher()
    for _ in range(5):
        exchange.ask(Question("", ["a"]))
    assert exchange.receive('{"actIndex":0}') is None
    exchange.ask(Question("", ["b"]))
    assert exchange.receive('{"actIndex":0}') == Reply("b")
