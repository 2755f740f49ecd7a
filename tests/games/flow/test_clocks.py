import pytest

from games.engine.events import CardReturned, CardsPlayed, Passed, TributePaid
from games.flow import events as e
from games.flow import rulings, timers, views
from games.flow.pending import TableRefusal


def test_a_timeout_leads_the_lowest_single_and_then_passes(rehearse):
    game = rehearse()
    leader = game.turn
    lowest = game.table.hand.holdings[leader][-1]
    game.wait(39.9)
    assert game.automatic() == []
    game.wait(0.1 + 20)
    assert game.events(CardsPlayed)[0].cards == (lowest,)
    assert len(game.events(Passed)) == 1
    assert game.automatic() == [(leader, "timeout"), ((leader + 1) % 4, "timeout")]


def test_tribute_has_20_seconds_and_its_return_40(rehearse):
    game = rehearse(seed=1)
    game.play_hand()
    game.next_hand()
    payers = game.table.awaited
    assert game.table.hand.phase == "tribute"
    game.wait(20)
    assert len(game.events(TributePaid)) == len(payers)
    game.wait(39.9)
    assert game.events(CardReturned) == []
    game.wait(0.1)
    assert [len(holding) for holding in game.table.hand.holdings] == [27] * 4


def test_two_payers_answer_the_same_seq(rehearse):
    game = rehearse(seed=1)
    game.rule(rulings.void_hand, 1)
    while not (game.table.in_hand and len(game.table.awaited) == 2):
        game.play_hand()
        game.next_hand()
    seen, (first, second) = game.table.seq, game.table.awaited
    for seat in (first, second):
        game.send(seat, "tribute", card=views.own_view(game.table, seat)["choices"][0], seq=seen)
    assert game.table.hand.phase == "return"


def test_two_timeouts_in_a_row_start_autopilot_and_one_tap_ends_it(rehearse):
    game = rehearse(["a", "bot:basic", "bot:basic", "bot:basic"])
    while (0, "autopilot") not in game.automatic():
        game.wait(1)
    assert [auto for seat, auto in game.automatic() if seat == 0] == ["timeout", "timeout", "autopilot"]
    game.send(0, "autopilot", on=False)
    assert (game.table.seats[0].autopilot, game.table.seats[0].timeouts) == (None, 0)


def test_a_move_of_ones_own_breaks_the_run_of_timeouts(rehearse):
    game = rehearse()
    seat = game.turn
    game.wait(40)
    assert game.table.seats[seat].timeouts == 1
    game.move(3)
    assert game.turn == seat
    game.move()
    assert game.table.seats[seat].timeouts == 0


def test_autopilot_takes_an_absent_seat_after_the_grace_period(rehearse):
    game = rehearse()
    seat = game.turn
    game.drop(seat)
    game.wait(29.9)
    assert game.table.seats[seat].autopilot is None
    game.wait(0.1)
    assert game.automatic() == [(seat, "autopilot")]


def test_reconnecting_does_not_extend_a_clock(rehearse):
    game = rehearse()
    deadline = timers.next_deadline(game.table)
    game.wait(15)
    game.drop(game.turn)
    game.wait(5)
    game.connect(game.turn)
    assert timers.next_deadline(game.table) == deadline


def test_with_all_four_gone_a_tournament_table_waits_for_the_referee(rehearse):
    game = rehearse()
    game.drop(0, 1, 2, 3)
    game.wait(3600)
    assert (game.table.pause.cause, game.automatic()) == ("deserted", [])
    game.rule(rulings.resume)
    game.wait(9)
    assert game.table.pause is None


def test_with_everyone_gone_a_casual_table_closes_after_an_hour(rehearse):
    game = rehearse(["a", "b", "bot:basic", "bot:basic"], casual=True)
    game.drop(0, 1)
    game.wait(3599)
    assert game.table.pause.cause == "deserted"
    game.wait(1)
    assert (game.table.status, game.table.result.cause) == ("closed", "deserted")


def test_a_pause_stops_the_turn_and_the_round(rehearse):
    game = rehearse(time_limit=600)
    game.wait(10)
    game.rule(rulings.pause, "referee")
    game.wait(1000)
    with pytest.raises(TableRefusal, match="paused"):
        game.move()
    game.rule(rulings.resume)
    shown = views.table_view(game.table)
    assert shown["seats"][game.turn]["deadline"] - game.pending.at == 30_000
    assert shown["ends_at"] - game.pending.at == 590_000


def test_resuming_the_round_leaves_a_referees_own_pause(rehearse):
    game = rehearse()
    game.rule(rulings.pause, "referee")
    rulings.pause(game.pending, "round")
    rulings.resume(game.pending, only="round")
    assert game.table.pause.cause == "referee"


@pytest.mark.parametrize(("moves_before_credit", "seconds_left"), [(0, 30 + 15), (1, 20 + 15)])
def test_an_outage_is_charged_to_nobody(rehearse, moves_before_credit, seconds_left):
    game = rehearse(time_limit=600)
    game.wait(10)
    game.pending.at += 7_200_000
    game.move(moves_before_credit)
    game.pending.add(e.OutageCredited(7_200_000, 15_000))
    assert timers.next_deadline(game.table) - game.pending.at == seconds_left * 1000
    assert views.table_view(game.table)["ends_at"] - game.pending.at == 605_000


def test_the_hand_in_play_is_finished_when_time_is_up(rehearse):
    game = rehearse(time_limit=5)
    game.wait(6)
    assert game.table.in_hand
    game.play_hand()
    assert (game.table.result.cause, game.table.result.winner) == ("time", game.table.orders[0][0] % 2)


def test_no_hand_is_dealt_when_time_runs_out_in_the_break(rehearse):
    game = rehearse(time_limit=5)
    game.play_hand()
    game.next_hand()
    assert (game.table.result.cause, game.table.deal) == ("time", 1)


def test_added_time_allows_another_hand(rehearse):
    game = rehearse(time_limit=5)
    game.rule(rulings.add_time, 60)
    game.play_hand()
    game.next_hand()
    assert (game.table.in_hand, game.table.deal) == (True, 2)


@pytest.mark.parametrize("play_off_tie", [False, True])
def test_a_knockout_tie_plays_one_more_hand(rehearse, play_off_tie):
    game = rehearse(max_hands=2, play_off_tie=play_off_tie)
    game.rule(rulings.award_hand, 1, 0)
    game.next_hand()
    game.rule(rulings.award_hand, 2, 1)
    if play_off_tie:
        game.play_hand()
        assert game.table.result.winner == game.table.orders[2][0] % 2
    else:
        assert game.table.result == e.MatchEnded("hands", None, ("5", "5"))
