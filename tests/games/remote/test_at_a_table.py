import asyncio

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from websockets.exceptions import InvalidStatus

from config.routing import sockets
from core.realtime.layer import site_layer
from games import store
from games.bots import make_bot
from games.engine.events import CardsPlayed, HandDealt, HandEnded, ReturnsDelivered, TributesDelivered
from games.engine.views import seat_view
from games.flow import progress
from games.remote import services
from games.services import control
from games.updates import group_of
from games.verification import discrepancies_of
from tests.support.browser import wait_until
from tests.support.research_bot import all_play_until
from tests.support.tables import RULING, get_ready, make_match, seeded_secrets, send

COUNTS = {"show_counts": "always"}


@pytest.fixture
def bot(server):
    return services.create_bot(None)


def among_bots(bot, **settings):
    return make_match([bot.account, "basic", "basic", "basic"], options=COUNTS, **settings)


def events_of(match, kind):
    return [record.event for record in store.records_of(match.pk) if isinstance(record.event, kind)]


def moves_of_seat_0(match):
    records = store.records_of(match.pk)
    return [record for record in records if record.stream and getattr(record.event, "seat", None) == 0]


def seat_0(match):
    return store.load(match.pk).seats[0]


@pytest.fixture
def four(server, connect_bot):
    """four(**settings) is a match of outside bots alone, where nobody waits for the server's sweep."""
    bots = [services.create_bot(None) for _ in range(4)]
    clients = [connect_bot(bot, origin="http://its-own-library") for bot in bots]
    return lambda **settings: (make_match([bot.account for bot in bots], options=COUNTS, **settings), clients)


def test_they_play_a_casual_match_and_each_is_told_only_what_its_seat_may_know(four):
    match, clients = four(host="casual", casual=True, max_hands=2)
    results = all_play_until(clients, "gameResult")
    table = store.load(match.pk)
    assert results[0]["victoryNum"] == [int(table.result.winner == seat % 2) for seat in range(4)]
    assert {record.auto for record in store.records_of(match.pk)} == {None}
    assert discrepancies_of(match.pk) == []
    left = {seat: sorted(cards) for seat, cards in enumerate(table.hand.holdings) if cards}

    # A client has checked each question against these notices, so here all its cards are accounted for.
    for seat, client in enumerate(clients):
        dealt = [sorted(event.holdings[seat]) for event in events_of(match, HandDealt)]
        assert [sorted(frame["handCards"]) for frame in client.told("beginning")] == dealt
        told = [(frame["curPos"], *frame["curAction"]) for frame in client.told("play")]
        plays = [(player, sorted(cards)) for player, kind, _, cards in told if kind != "PASS"]
        assert plays == [(event.seat, sorted(event.cards)) for event in events_of(match, CardsPlayed)]
        for stage, kind in [("tribute", TributesDelivered), ("back", ReturnsDelivered)]:
            transfers = [[list(each) for each in event.transfers] for event in events_of(match, kind)]
            assert [frame["result"] for frame in client.told(stage)] == transfers
        *_, last = client.told("episodeOver")
        assert {holder: sorted(cards) for holder, cards in last["restCards"]} == left


def test_they_pay_tribute_and_return_the_cards_that_they_choose(server, connect_bot):
    bots = [services.create_bot(None) for _ in range(4)]
    match = make_match([bot.account for bot in bots], options=COUNTS, seed=3)
    get_ready(match)
    # With these seeds the first hand is a double down, and the second deal allows no refusal.
    with store.appending(match.pk, secrets=seeded_secrets(1)) as pending:
        while (table := pending.state).awaited:
            progress.make_move(pending, make_bot("basic").choose(seat_view(table.hand, table.awaited[0])))
    wait_until(lambda: store.load(match.pk).deal == 2)
    clients = [connect_bot(bot) for bot in bots]
    winners = sorted(table.orders[0])
    losers = [seat for seat in range(4) if seat not in winners]
    for stage, givers, kind in [("tribute", losers, TributesDelivered), ("back", winners, ReturnsDelivered)]:
        chosen = {}
        for seat in givers:
            question = clients[seat].until("act")
            assert question["stage"] == stage
            clients[seat].socket.send(f'{{"actIndex": {question["indexRange"]}}}')
            [chosen[seat]] = question["actionList"][-1][2]
        told = [client.until(stage, playing=False)["result"] for client in clients]
        [delivered] = events_of(match, kind)
        assert {giver: card for giver, _, card in delivered.transfers} == chosen
        assert told == [[list(transfer) for transfer in delivered.transfers]] * 4
    [leader] = store.load(match.pk).awaited
    assert clients[leader].until("act")["stage"] == "play"


def test_cards_that_the_replay_withholds_are_not_in_rest_cards(four):
    match, clients = four(host="one with no replays", max_hands=1)
    endings = all_play_until(clients, "episodeOver")
    holdings = store.load(match.pk).hand.holdings
    (ended,) = events_of(match, HandEnded)
    for seat, over in enumerate(endings):
        assert [holder for holder, _ in over["restCards"]] == ([seat] if holdings[seat] else [])
        assert over["order"][: len(ended.order)] == list(ended.order)


def test_bad_answers_are_timeouts_and_a_good_one_ends_autopilot(bot, connect_bot):
    match, client = among_bots(bot), connect_bot(bot)
    client.until("act")
    client.socket.send("{")
    client.socket.send(f'{{"actIndex": {client.until("act")["indexRange"] + 1}}}')
    # From here autopilot moves at once, and may get through the hand before the bot is heard.
    wait_until(lambda: seat_0(match).autopilot == "timeouts")
    assert [record.auto for record in moves_of_seat_0(match)[:2]] == ["timeout", "timeout"]
    client.socket.send('{"actIndex": 0}')
    wait_until(lambda: seat_0(match).autopilot is None)


def test_silence_is_a_timeout_and_the_late_answer_is_not_played(bot, connect_bot):
    match, client = among_bots(bot, turn_seconds=2, opening_lead_seconds=2), connect_bot(bot)
    client.until("act")
    second = client.until("act")
    control.pause(match)
    client.socket.send('{"actIndex": 99999}')
    chosen = client.answer(second)
    control.resume(match)
    first, then = wait_until(lambda: len(moves := moves_of_seat_0(match)) >= 2 and moves[:2])
    assert (first.auto, then.auto) == ("timeout", None)
    assert sorted(getattr(then.event, "cards", "PASS")) == sorted(chosen[2])


def test_a_new_connection_gets_the_hand_so_far_and_a_rewind_tells_it_again(bot, connect_bot):
    match, old = among_bots(bot), connect_bot(bot)
    first = old.until("act")
    old.answer(first)
    question = old.until("act")
    new = connect_bot(bot)
    assert new.until("act") == question
    assert new.told("play") == old.told("play")
    assert old.close_code() == 4409
    control.rewind(match, moves_of_seat_0(match)[0].number, RULING)
    assert new.until("act") == first
    new.close()
    wait_until(lambda: seat_0(match).is_away)


def test_a_revoked_address_is_cut_off_and_stays_out_of_the_log(bot, connect_bot, request):
    match, client = among_bots(bot), connect_bot(bot)
    client.until("act")
    old = type(bot).objects.get()
    services.renew(bot)
    assert client.close_code() == 4403
    assert seat_0(match).is_away
    with pytest.raises(InvalidStatus):
        connect_bot(old)
    connect_bot(bot).until("act")
    log = request.getfixturevalue("_server_process")[1].read_text()
    assert old.secret not in log
    assert bot.secret not in log


def test_it_waits_for_people_and_lets_them_leave(bot, connect_bot, players):
    match = make_match([bot.account, players[0], "basic", "basic"], options=COUNTS, casual=True)
    client = connect_bot(bot)
    wait_until(lambda: seat_0(match).connection)
    assert store.load(match.pk).countdown_since is None
    send(match, 1, "ready")
    client.until("beginning")
    send(match, 1, "request_leave", on=True)
    assert client.until("gameResult", playing=False)["victoryNum"] == [0] * 4
    assert store.load(match.pk).result.cause == "agreed"


@pytest.mark.parametrize(
    ("casual", "command", "cause"), [(False, "concede", "conceded"), (True, "leave", "deserted")]
)
def test_it_gives_up_when_its_partner_does(bot, connect_bot, players, casual, command, cause):
    match = make_match([bot.account, "basic", players[0], "basic"], options=COUNTS, casual=casual)
    get_ready(match)
    send(match, 2, command, on=True)
    connect_bot(bot).until("gameResult", playing=False)
    assert store.load(match.pk).result.cause == cause


@pytest.mark.slow
def test_its_socket_stops_following_a_match_that_is_over(transactional_db):
    bot = services.create_bot(None)
    match = among_bots(bot)

    async def until_following(wanted):
        async with asyncio.timeout(20):
            while (group_of(match.pk) in site_layer().groups) != wanted:
                await asyncio.sleep(0.02)

    async def play():
        socket = WebsocketCommunicator(sockets, f"/ws/bots/{bot.secret}/")
        assert (await socket.connect(20))[0]
        await until_following(True)
        await sync_to_async(wait_until)(lambda: seat_0(match).connection)
        await sync_to_async(control.forfeit)(match, (0,), RULING)
        await until_following(False)
        assert not socket.future.done()
        await socket.disconnect(timeout=20)

    asyncio.run(play())
