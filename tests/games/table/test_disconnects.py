"""Clocks, autopilot, dropped connections and the referee's interruptions."""

from playwright.sync_api import expect

from games import store
from games.services import control
from tests.support.browser import PHONE
from tests.support.table_page import LIGHT, TablePage
from tests.support.tables import RULING, make_match, play_moves, send


def test_going_offline_mid_trick_returns_to_the_same_cards(dealt, sit_at, players):
    match = dealt("S3 S9 C9", "S4", "S5")
    east, north = sit_at(match, players[0]), sit_at(match, players[1])
    east.select("S3")
    east.page.click("#play")
    expect(east.page.locator(".held")).to_have_count(26)
    east.select("S9", "C9")
    east.page.click("#pile")
    before = east.cards()

    east.page.context.set_offline(True)
    expect(east.page.locator(".banner.offline")).to_be_visible()
    north.select("S4")
    north.page.click("#play")
    expect(north.page.locator(".held")).to_have_count(26)
    send(match, 2, "play", cards=("S5",))
    send(match, 3, "pass")
    deadline = store.load(match.pk).turns[0].since
    expect(east.seat(2).locator(".card")).to_have_count(0)

    east.page.context.set_offline(False)
    expect(east.seat(2).locator(".card")).to_have_attribute("data-card", "S5")
    expect(east.page.locator(".banner")).to_have_count(0)
    expect(east.page.locator("#spoken")).to_contain_text("林北: Single 4")
    assert east.cards() == before
    assert store.load(match.pk).turns[0].since == deadline
    east.select("S9")
    expect(east.page.locator("#prompt")).to_have_text("Single 9, over your partner's play")
    east.move_by_hint()

    east.page.close()
    expect(north.seat(0).locator(".flag.away")).to_be_visible()


def test_a_move_that_was_never_answered_is_sent_again(dealt, open_page, players):
    match = dealt("S3 S3")
    page = open_page("/healthz", players[0], viewport=PHONE, **LIGHT)
    plays = []

    def lose_the_first_play(socket):
        server = socket.connect_to_server()

        def forward(text):
            if '"play"' in text:
                plays.append(text)
                if len(plays) == 1:
                    return socket.close()
            return server.send(text)

        socket.on_message(forward)

    page.route_web_socket("**/ws/tables/**", lose_the_first_play)
    page.goto(match.get_absolute_url())
    TablePage(page).select("S3")
    page.click("#play")
    expect(page.locator(".held")).to_have_count(26)
    assert len(plays) == 2
    assert plays[0] == plays[1]


def test_timeouts_bring_autopilot_and_one_tap_takes_the_seat_back(start, sit_at, players):
    match = make_match(players, opening_lead_seconds=0.5, timeouts_before_autopilot=1)
    east = sit_at(match, players[0])
    start(match, "S3")
    east.catch_up(match)
    expect(east.page.locator("#take-back")).to_be_visible()
    expect(east.page.locator("#spoken")).to_contain_text("The table chose for you: Single 3")
    expect(east.seat(1).get_by_role("timer")).to_be_visible()
    assert len(east.cards()) == 26
    east.select(east.cards()[0])
    expect(east.page.locator("#prompt")).to_have_text("Autopilot is playing your cards")
    east.page.click("#take-back")
    expect(east.page.locator("#take-back")).to_be_hidden()
    assert store.load(match.pk).seats[0].autopilot is None

    east.choose_from_menu("handOver", confirm=False)
    send(match, 2, "autopilot", on=True)
    east.catch_up(match)
    expect(east.page.locator("#take-back")).to_be_visible()
    expect(east.seat(2).locator(".flag.autopilot")).to_be_visible()


def test_a_second_device_takes_the_seat_and_the_first_can_take_it_back(dealt, sit_at, players):
    match = dealt()
    phone, laptop = sit_at(match, players[0]), sit_at(match, players[0])
    expect(phone.page.locator(".banner")).to_contain_text("Your seat is now on another device.")
    assert laptop.cards() == phone.cards()
    phone.page.get_by_role("button", name="Play here").click()
    expect(laptop.page.locator(".banner.replaced")).to_be_visible()
    phone.move_by_hint()
    assert len(store.load(match.pk).hand.plays) == 1


def test_a_pause_and_a_rewind_are_announced(dealt, sit_at, players):
    match = dealt()
    east = sit_at(match, players[0])
    before = east.cards()
    play_moves(match, 2)
    control.pause(match, ruling=RULING)
    east.catch_up(match)
    expect(east.page.locator(".banner.paused")).to_contain_text("The referee has paused the table.")
    assert len(east.cards()) < 27

    control.rewind(match, match.events.filter(type="CardsPlayed").earliest("number").number, RULING)
    east.catch_up(match)
    expect(east.page.locator("#spoken")).to_contain_text("Play goes back to an earlier move.")
    assert sorted(east.cards()) == sorted(before)
    expect(east.page.locator("#turn")).to_be_hidden()
    control.resume(match)
    east.catch_up(match)
    expect(east.page.locator("#prompt")).to_have_text("Your lead")

    control.pause(match, cause="call")
    east.catch_up(match)
    expect(east.page.locator("#prompt")).to_contain_text("The referee has been called.")
    expect(east.page.locator(".banner")).to_have_count(0)
