import pytest

from games.engine.events import CardsPlayed
from games.flow import events as e
from games.flow import rulings, seating
from games.flow.pending import TableRefusal


def test_a_rewind_restores_the_position_and_keeps_the_moves_in_the_stream(rehearse):
    game = rehearse(max_hands=1)
    game.move(5)
    position, seen = game.table.hand, game.table.seq
    game.move(7)
    stored = len(game.events(CardsPlayed))
    game.rule(rulings.rewind, seen + 1)
    assert (game.table.hand, len(game.events(CardsPlayed))) == (position, stored)
    assert not rulings.can_rewind(game.table, seen + 1)
    with pytest.raises(TableRefusal, match="stale"):
        game.send(game.turn, "pass", seq=seen)
    game.play_hand()
    assert game.table.status == "finished"


def test_a_voided_hand_is_dealt_again_from_a_new_secret_with_the_same_tribute(rehearse):
    game = rehearse(max_hands=2)
    game.play_hand()
    game.next_hand()
    before = game.table
    game.rule(rulings.void_hand, 2)
    game.next_hand()
    assert (game.table.deal, game.table.score) == (3, before.score)
    assert game.table.committed.secret != before.committed.secret
    assert game.table.hand.opening.previous_order == before.hand.opening.previous_order


def test_an_awarded_hand_is_a_double_down_with_no_tribute_next(rehearse):
    game = rehearse()
    game.rule(rulings.award_hand, 1, 1)
    game.next_hand()
    assert (game.table.score.levels, game.table.hand.level) == (("2", "5"), "5")
    assert (game.table.hand.phase, game.table.hand.opening.payers) == ("play", ())


def test_overruling_a_finished_hand_keeps_the_later_ones_and_revises_the_result(rehearse):
    game = rehearse(max_hands=3)
    for deal, side in enumerate([0, 0, 1], 1):
        game.rule(rulings.award_hand, deal, side)
        game.next_hand()
    receipt = game.table.receipt
    assert (game.table.result.levels, game.table.result.winner) == (("8", "5"), 0)
    game.rule(rulings.award_hand, 1, 1)
    assert (game.table.result.levels, game.table.result.winner) == (("5", "8"), 1)
    game.rule(rulings.void_hand, 1)
    assert (game.table.result.levels, game.table.result.winner) == (("5", "5"), None)
    assert (game.table.orders, game.table.receipt) == ([(0, 2), (1, 3)], receipt)


def test_overruling_can_win_a_live_match(rehearse):
    game = rehearse(options={"starting_levels": ["A", "2"]})
    game.rule(rulings.award_hand, 1, 1)
    game.next_hand()
    game.rule(rulings.award_hand, 1, 0)
    assert game.table.result == e.MatchEnded("passed_ace", 0, ("A+", "2"))
    assert game.table.closed[-1].outcome == "abandoned"


def test_a_substitute_takes_the_cards_and_a_fresh_clock(rehearse):
    game = rehearse()
    seat = game.turn
    game.wait(35)
    game.rule(seating.substitute, seat, "z")
    game.connect(seat)
    game.wait(35)
    assert (game.table.players[seat], game.automatic()) == ("z", [])
    with pytest.raises(TableRefusal, match="already_seated"):
        seating.substitute(game.pending, (seat + 1) % 4, "z")


def test_a_forfeit_can_be_corrected(rehearse):
    game = rehearse()
    game.rule(rulings.forfeit, (0, 1))
    assert (game.table.result.winner, game.table.result.forfeited) == (None, (0, 1))
    game.rule(rulings.set_result, ("K", "8"), 0)
    assert game.table.result == e.ResultRevised("ruled", 0, ("K", "8"))
