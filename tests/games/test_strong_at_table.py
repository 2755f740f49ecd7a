import time
from concurrent.futures import Future

import pytest

from core.subprocesses import SubprocessFailed
from games import store, strong_hint, strong_pools
from games.bots import make_bot, strong_moves
from games.engine.hand import apply, decide, default_move
from games.engine.views import seat_view
from games.flow import advice
from games.services import bot_answers, clocks, control
from games.verification import all_discrepancies
from tests.games.bots.positions import MANY
from tests.games.engine.table import after, endgame
from tests.support.tables import RULING, get_ready, make_match, seeded_secrets


@pytest.fixture(autouse=True)
def no_thoughts(monkeypatch):
    monkeypatch.setattr(bot_answers, "_unanswered", {})


@pytest.fixture
def match(db, fake_clock):
    return make_match(["strong"] * 4, bot_seconds=1, max_hands=1)


@pytest.fixture
def asked(monkeypatch):
    """Each question's future, which nothing answers but the test."""
    futures = []
    monkeypatch.setattr(strong_pools, "ask_for_move", lambda view: futures.append(Future()) or futures[-1])
    return futures


def sweep_for(fake_clock, seconds):
    for _ in range(seconds):
        clocks.sweep()
        fake_clock.advance(1)
    clocks.sweep()


def plays(match):
    return list(store.load(match.pk).hand.plays)


def test_another_process_moves_after_the_usual_pause(match, fake_clock):
    hand = store.load(match.pk).hand
    clocks.sweep()
    while bot_answers._unanswered:
        time.sleep(0.01)
    clocks.sweep()
    assert plays(match) == []
    sweep_for(fake_clock, 1)
    assert plays(match) == decide(hand, strong_moves.strong_move(seat_view(hand, hand.awaited[0])))
    assert store.records_of(match.pk)[-1].auto == "bot"
    assert list(all_discrepancies()) == []


@pytest.mark.parametrize("dies", [False, True])
def test_without_an_answer_basic_moves_and_other_tables_go_on(match, fake_clock, asked, caplog, dies):
    hand, other = store.load(match.pk).hand, make_match(["basic"] * 4, bot_seconds=1)
    clocks.sweep()
    if dies:
        asked[0].set_exception(SubprocessFailed("gone"))
    sweep_for(fake_clock, 4)
    assert (plays(match), len(asked)) == ([], 1)
    assert plays(other)
    sweep_for(fake_clock, 1)
    assert plays(match) == decide(hand, make_bot("basic").choose(seat_view(hand, hand.awaited[0])))
    assert asked[0].cancelled() != dies
    assert ("gone" in caplog.text) == dies


def test_an_answer_to_a_question_that_has_closed_is_not_played(match, fake_clock, asked):
    hand = store.load(match.pk).hand
    clocks.sweep()
    asked[0].set_result(default_move(hand, hand.awaited[0]))
    sweep_for(fake_clock, 1)
    control.rewind(match, store.load(match.pk).seq, RULING)
    sweep_for(fake_clock, 2)
    assert store.load(match.pk).awaited == hand.awaited
    assert plays(match) == []


def test_a_paused_table_takes_no_answer(match, fake_clock, asked):
    hand = store.load(match.pk).hand
    clocks.sweep()
    fake_clock.advance(1)
    control.pause(match)
    asked[0].set_result(default_move(hand, hand.awaited[0]))
    clocks.advance(match.pk)
    assert plays(match) == []


def test_one_worker_asks_and_another_plays_the_answer(match, fake_clock, asked, monkeypatch):
    hand = store.load(match.pk).hand
    clocks.sweep()
    monkeypatch.setattr(bot_answers, "_unanswered", {})
    clocks.sweep()
    (question,) = asked
    question.set_result(move := default_move(hand, hand.awaited[0]))
    sweep_for(fake_clock, 1)
    assert plays(match) == decide(hand, move)


def test_a_real_server_gets_its_moves_from_the_strong_bot(server):
    match = make_match(["strong"] * 4, max_hands=1)
    give_up = time.monotonic() + 60
    while len(store.load(match.pk).hand_log) < 12:
        assert time.monotonic() < give_up
        time.sleep(0.2)
    state, strong_only = None, []
    for _, event in store.load(match.pk).hand_log:
        if state and state.awaited:
            view = seat_view(state, state.awaited[0])
            strong, basic = (
                decide(state, choose(view))[0]
                for choose in (strong_moves.strong_move, make_bot("basic").choose)
            )
            strong_only.append(event == strong != basic)
        state = apply(state, event)
    assert any(strong_only)


def test_playing_out_uses_the_strong_bot_itself(db):
    match = make_match(["strong", "basic", "basic", "basic"], max_hands=1)
    state = store.load(match.pk).hand
    clocks.play_out(match, seeded_secrets(1))
    while state.awaited:
        seat = state.awaited[0]
        state = after(
            state, (make_bot("basic").choose if seat else strong_moves.strong_move)(seat_view(state, seat))
        )
    assert store.load(match.pk).hand.plays == state.plays


# The cheapest play is the 3, on which the next seat would go out.
ON_LEAD = endgame("S3 S9 C9 SJ", "SK", MANY, MANY)
UNDER_PARTNER = after(endgame("S9 S9 C9 H9 S3 S4 S5 S7", MANY, f"SA {MANY}", MANY, leader=2), "SA", "pass")


@pytest.fixture
def table(players):
    match = make_match(players, casual=True)
    get_ready(match)
    return store.load(match.pk)._replace(hand=ON_LEAD)


async def hints_at(table):
    return await strong_hint.with_strong_hint(advice.suggest_plays(table, 0), table, table.players[0])


@pytest.fixture
def patient_hints(monkeypatch):
    monkeypatch.setattr(strong_hint, "_TIMEOUT_SECONDS", 60)


async def test_the_first_hint_at_a_casual_table_is_the_strong_bots(table, patient_hints):
    plain, advised = advice.suggest_plays(table, 0)["plays"], (await hints_at(table))["plays"]
    assert (plain[0]["reading"], advised[0]["reading"]) == ("single 3", "pair 9")
    assert sorted(advised, key=str) == sorted(plain, key=str)


async def test_a_hint_can_be_to_pass(table, patient_hints):
    table = table._replace(hand=UNDER_PARTNER)
    assert await hints_at(table) == advice.suggest_plays(table, 0) | {"advises_pass": True}


async def test_a_tournament_table_gets_no_strong_hint(table, patient_hints):
    table = table._replace(settings=type(table.settings)(casual=False))
    assert await hints_at(table) == advice.suggest_plays(table, 0)


async def test_hints_do_not_wait_long_for_the_strong_bot(table, monkeypatch):
    monkeypatch.setattr(strong_hint, "ask_for_hint", lambda view: Future())
    monkeypatch.setattr(strong_hint, "_TIMEOUT_SECONDS", 0.01)
    assert await hints_at(table) == advice.suggest_plays(table, 0)
