import pytest

from games.engine.events import HandDealt
from games.flow import rulings, views
from games.flow.events import Board
from games.flow.pending import TableRefusal

BOARDS = [Board("a1", "7"), Board("b2", "K"), Board("c3", "2")]


def test_two_tables_get_the_same_deals_however_they_play(rehearse):
    one, other = rehearse(boards=BOARDS, seed=1), rehearse(boards=BOARDS, seed=2)
    other.rule(rulings.award_hand, 1, 1)
    for game in (one, other):
        while not game.table.is_over:
            game.play_hand()
    assert one.events(HandDealt) == other.events(HandDealt)
    assert [(dealt.level, dealt.payers) for dealt in one.events(HandDealt)] == [
        ("7", ()),
        ("K", ()),
        ("2", ()),
    ]


def test_a_board_takes_no_entropy_and_shows_no_secret(rehearse):
    game = rehearse(boards=BOARDS, start=False)
    with pytest.raises(TableRefusal, match="not_now"):
        game.send(0, "entropy", entropy="x")
    assert "boards" not in views.event_view(game.pending.records[0], 0)


def test_a_voided_board_is_passed_over(rehearse):
    game = rehearse(boards=BOARDS)
    for deal in (1, 2, 3):
        assert game.table.hand.level == BOARDS[deal - 1].level
        game.rule(rulings.void_hand, deal)
        game.next_hand()
    assert (game.table.result.cause, game.table.result.winner, game.table.orders) == ("hands", None, [])
