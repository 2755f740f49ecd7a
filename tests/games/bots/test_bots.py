import json

import pytest
from django.core.management import CommandError, call_command

from games.bots import BOT_NAMES, make_bot
from games.bots.arena import Outcome, open_board, play_boards, play_hand, tally
from games.bots.plan import make_plan
from games.engine.hand import open_hand, replay
from games.engine.rules import CHOICES, make_rules
from games.engine.views import seat_view
from games.management.commands import bot_match
from tests.games.bots.positions import MANY, move_of
from tests.games.engine import oracle
from tests.games.engine.table import after, endgame


@pytest.mark.parametrize("name", ["random", "basic"])
@pytest.mark.parametrize("options", [{}, {name: values[1] for name, values in CHOICES.items()}])
@pytest.mark.slow
def test_bots_finish_hands_with_tribute_by_legal_moves(name, options):
    for number, order in enumerate([(0, 2), (1, 2, 3, 0), (3, 1), (2, 1, 3, 0)] * 2):
        (dealt,) = open_board(7, number)
        opening = open_hand(make_rules(options=options), dealt.level, dealt.holdings, previous_order=order)
        events = play_hand(opening, [make_bot(name, number)] * 4)
        assert replay(events).phase == "over"
        assert events == play_hand(opening, [make_bot(name, number)] * 4)


def test_a_plan_uses_each_card_once_in_real_combinations():
    for number in range(40):
        (dealt,) = open_board(8, number)
        for holding in dealt.holdings:
            plays = make_plan(holding, dealt.level).plays
            assert sorted(card for play in plays for card in play.cards) == sorted(holding)
            assert all(play.reading in oracle.readings(play.cards, dealt.level) for play in plays)


@pytest.mark.parametrize(
    ("holdings", "moves", "expected"),
    [
        pytest.param(
            ("S5 S9", MANY, "S3 SK SA", MANY), ["S5", "pass"], "pass", id="leaves its partner's play"
        ),
        pytest.param(("S5 S9", MANY, "SK", MANY), ["S5", "pass"], "SK", id="beats its partner to go out"),
        pytest.param(
            ("S5 S9 SJ", MANY, "S3 S8 SA", "CQ"), ["S5", "pass"], "SA", id="shields its partner's low card"
        ),
        pytest.param((MANY, "S4 C4 S9 SK", MANY, MANY), ["D3"], "S9", id="follows cheaply"),
        pytest.param(
            (MANY, "S9 S9 C9 H9 S3 S4 S5 S7", MANY, MANY), ["C8"], "pass", id="keeps its bomb whole"
        ),
        pytest.param(
            ("SA C3", "S9 S9 C9 H9 S3 S4 S5 S7", MANY, MANY),
            ["SA"],
            "C9 H9 S9 S9",
            id="bombs to stop an opponent",
        ),
        pytest.param(
            ("S3 C4 S5 S6 S7 SA CQ", MANY, MANY, MANY), [], "C4 S3 S5 S6 S7", id="leads its low straight"
        ),
        pytest.param(
            ("S3 S9 C9 SJ", "SK", MANY, MANY), [], "C9 S9", id="leads no single to an opponent's last card"
        ),
        pytest.param(
            ("S3 C3 S6 SJ", MANY, "SK", MANY), [], "S6", id="leads a single to its partner's last card"
        ),
    ],
)
def test_basic(holdings, moves, expected):
    assert move_of("basic", after(endgame(*holdings), *moves)) == expected


def test_basic_plays_on_when_both_opponents_are_out():
    state = after(endgame("S3", "S4 C9", "S5", "S6 C7", double_down="play_out"), "S3", "pass", "S5")
    while state.awaited:
        state = after(state, move_of("basic", state))
    assert sorted(state.order) == [0, 1, 2, 3]


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize("seat", [1, None])
def test_a_bot_does_not_move_out_of_turn(name, seat):
    with pytest.raises(ValueError, match="awaited"):
        make_bot(name).choose(seat_view(endgame("S3", "S4", "S5", "S6"), seat))


def test_an_unknown_bot_is_named():
    with pytest.raises(ValueError, match="'clever'"):
        make_bot("clever")


def test_the_cards_favour_neither_bot():
    result = tally(list(play_boards(make_bot("basic"), make_bot("basic"), 5, seed=1)))
    assert result.firsts == (5, 5)
    assert result.levels[0] == result.levels[1]


def test_a_clean_sweep_still_has_an_interval():
    assert tally([(Outcome(0, 3), Outcome(0, 1))] * 10).interval == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.slow
def test_bot_match_shows_basic_far_ahead_of_random(capsys):
    call_command(bot_match.Command(), "random", "basic", "--boards", "40", "--seed", "3")
    output = capsys.readouterr()
    result = json.loads(output.out)
    assert result["hands"] == sum(result["firsts"]) == 80
    assert result["firsts"][1] >= 76
    assert result["firsts"][1] < result["levels"][1] <= 3 * result["firsts"][1]
    assert "95% interval" in output.err


def test_bot_match_needs_a_board():
    with pytest.raises(CommandError, match="--boards"):
        call_command(bot_match.Command(), "basic", "random", "--boards", "0")
