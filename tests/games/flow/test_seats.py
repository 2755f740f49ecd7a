import pytest

from games.flow import commands, messages, rulings, seating, views
from games.flow import events as e
from games.flow.pending import TableRefusal
from games.flow.summary import summarise


def test_a_casual_table_frees_the_seat_that_keeps_three_waiting(rehearse):
    game = rehearse(casual=True, start=False)
    game.ready(0, 1)
    game.wait(100)
    assert views.table_view(game.table)["countdown"] is None
    game.ready(2)
    assert views.table_view(game.table)["countdown"] == {"kind": "ready", "seats": (3,), "until": 160_000}
    game.wait(60)
    assert game.table.players == ["a", "b", "c", None]
    seating.sit(game.pending, 3, "bot:basic")
    assert game.table.in_hand


def test_bots_never_hurry_a_lone_player(rehearse):
    game = rehearse(["a", "bot:basic", "bot:basic", "bot:basic"], casual=True, start=False)
    game.wait(5000)
    assert game.table.players[0] == "a"
    game.drop(0)
    game.wait(3600)
    assert game.table.status == "closed"


@pytest.mark.parametrize(("late_by", "level"), [(-1, "2"), (1, "3"), (300, "3"), (301, "4"), (599, "4")])
def test_lateness_gives_the_opponents_a_head_start(rehearse, late_by, level):
    game = rehearse(start=False)
    game.ready(0, 1, 2)
    game.wait(60 + late_by)
    game.ready(3)
    assert (game.table.score.levels, game.table.hand.level) == ((level, "2"), level)
    assert game.events(e.SeatsLate) == ([e.SeatsLate((3,))] if late_by > 0 else [])


def test_a_pair_that_never_comes_forfeits(rehearse):
    game = rehearse(start=False)
    game.ready(1, 3)
    game.wait(660)
    assert game.table.result == e.MatchEnded("late", 1, ("2", "2"), (0,))


def test_nobody_is_late_while_both_sides_lack_a_player(rehearse):
    game = rehearse(start=False)
    game.ready(0, 1)
    game.wait(5000)
    assert (game.table.status, game.table.late) == ("waiting", False)
    assert game.events(e.SeatsLate) == [e.SeatsLate((2, 3))]
    assert summarise(game.table)["late"]


def test_a_seat_cannot_be_taken_twice_and_a_person_can_move(rehearse):
    game = rehearse(["a", "b", None, None], casual=True, start=False)
    with pytest.raises(TableRefusal, match="seat_taken"):
        seating.sit(game.pending, 1, "a")
    seating.sit(game.pending, 2, "a")
    assert game.table.players == [None, "b", "a", None]


def test_entropy_changes_the_deal_and_is_taken_once(rehearse):
    plain, stirred = rehearse(), rehearse(start=False)
    stirred.send(2, "entropy", entropy="abc")
    with pytest.raises(TableRefusal, match="not_now"):
        stirred.send(2, "entropy", entropy="again")
    stirred.ready(0, 1, 2, 3)
    assert stirred.table.committed == plain.table.committed
    assert stirred.table.hand.holdings != plain.table.hand.holdings

    at_once = rehearse(start=False)
    at_once.ready(0, 1, 3)
    commands.execute(at_once.pending, 2, messages.read('{"type":"ready","id":"a","seq":0,"entropy":"abc"}'))
    assert at_once.table.hand.holdings == stirred.table.hand.holdings


def test_a_casual_match_ends_with_no_result_when_the_others_agree(rehearse):
    game = rehearse(["a", "b", "c", "bot:basic"], casual=True)
    game.send(0, "request_leave", on=True)
    game.send(1, "answer_leave", agree=True)
    assert views.table_view(game.table)["leave"]["waiting_for"] == [2]
    game.send(2, "answer_leave", agree=True)
    assert (game.table.status, game.table.result.cause, game.table.result.winner) == (
        "closed",
        "agreed",
        None,
    )


@pytest.mark.parametrize(
    "refuse", [lambda game: game.send(1, "answer_leave", agree=False), lambda game: game.wait(30)]
)
def test_a_refused_player_may_leave_the_seat_to_autopilot(rehearse, refuse):
    game = rehearse(casual=True)
    game.send(0, "request_leave", on=True)
    refuse(game)
    assert game.events(e.LeaveSettled) == [e.LeaveSettled(0, "refused")]
    game.send(0, "leave")
    assert (game.table.status, game.table.seats[0].autopilot) == ("playing", "left")


def test_in_a_tournament_only_the_referee_answers_a_request_to_leave(rehearse):
    game = rehearse()
    game.send(0, "request_leave", on=True)
    for seat, command in [(1, "answer_leave"), (0, "leave")]:
        with pytest.raises(TableRefusal, match="not_now"):
            game.send(seat, command, agree=True)
    game.wait(35)
    game.rule(rulings.settle_leave, granted=True)
    assert (game.table.leave, game.table.seats[0].autopilot) == (None, "left")


def test_conceding_takes_both_partners(rehearse):
    game = rehearse()
    game.send(0, "concede", on=True)
    game.send(1, "concede", on=True)
    game.send(0, "concede", on=False)
    game.send(2, "concede", on=True)
    assert not game.table.is_over
    game.send(3, "concede", on=True)
    assert game.table.result == e.MatchEnded("conceded", 0, ("2", "2"), (1,))


def test_an_answer_to_a_withdrawn_request_does_not_count_for_the_next(rehearse):
    game = rehearse(casual=True)
    game.send(0, "request_leave", on=True)
    seen = game.table.seq
    game.send(0, "request_leave", on=False)
    game.send(2, "request_leave", on=True)
    with pytest.raises(TableRefusal, match="stale"):
        game.send(1, "answer_leave", agree=True, seq=seen)


def test_a_deserted_table_goes_on_once_all_four_are_back(rehearse):
    game = rehearse()
    game.drop(0, 1, 2, 3)
    game.wait(60)
    for seat in range(4):
        assert game.table.pause.cause == "deserted"
        game.connect(seat)
    assert game.table.pause is None


@pytest.mark.parametrize("casual", [False, True])
@pytest.mark.parametrize("moves", [0, 1])
def test_when_all_four_lose_the_network_nobody_is_played_for(rehearse, casual, moves):
    game = rehearse(casual=casual)
    game.move(moves)
    for seat in range(4):  # Each phone's silence is noticed at a time of its own.
        game.drop(seat)
        game.wait(1.5)
    game.wait(45)
    assert game.table.pause.cause == "deserted"
    for seat in range(4):
        game.connect(seat)
    assert (game.table.pause, game.automatic(), game.events(e.AutopilotEngaged)) == (None, [], [])
    seconds_left = (views.table_view(game.table)["seats"][game.turn]["deadline"] - game.pending.at) / 1000
    assert seconds_left == (20 if moves else 40)


def test_a_deserted_table_does_not_wait_for_someone_who_had_gone_before(rehearse):
    game = rehearse(turn_seconds=600, opening_lead_seconds=600)
    game.drop(3)
    game.wait(31)
    game.drop(0, 1, 2)
    game.wait(60)
    for seat in range(3):
        assert game.table.pause.cause == "deserted"
        game.connect(seat)
    assert game.table.pause is None


def test_a_casual_table_goes_on_with_the_first_who_is_back(rehearse):
    game = rehearse(["a", "b", "bot:basic", "bot:basic"], casual=True)
    game.drop(0, 1)
    game.wait(600)
    game.connect(0)
    game.wait(29)
    assert (game.table.pause, game.table.seats[1].autopilot) == (None, None)
    game.wait(1)
    assert game.table.seats[1].autopilot == "away"
