"""On a real server: typing slips, the sockets while a board is secret, and two replays side by side."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.actors import SYSTEM
from games.services import control
from games.services.clocks import play_out
from tests.support.browser import PHONE
from tests.support.tables import get_ready
from tests.support.tournaments import open_tables, start_next_round
from tournaments.services.lineups import substitute
from tournaments.services.people import Bot


def test_typing_slips_without_the_mouse_and_printing_the_next_round(duplicate, referee, open_page):
    tournament = duplicate(board_count=3)
    round = start_next_round(tournament)
    page = open_page(reverse("duplicate:results", args=[tournament.slug]), referee)
    expect(page.locator("[data-board]").first).to_be_focused()
    page.keyboard.type("3-12\n-301\n")
    expect(page.locator(".board-row.saved")).to_have_count(2)
    assert list(round.pairings.values_list("result__boards", flat=True)) == ["3 -1 2", "-3 0 1"]

    page.goto(reverse("duplicate:hand_records", args=[tournament.slug]))
    page.get_by_role("button", name="Open the hand records").click()
    holdings = page.locator(".record .holding")
    expect(holdings).to_have_count(12)
    page.emulate_media(media="print")
    east, north, west, south = (holding.bounding_box() for holding in holdings.all()[:4])
    assert north["y"] < east["y"] == west["y"] < south["y"]
    assert west["x"] + west["width"] <= east["x"]


def test_sockets_keep_a_board_until_all_have_played_it_and_then_replays_open_where_they_part(
    duplicate, people, server, open_socket, open_page
):
    tournament = duplicate(is_online=True, bots=True, board_count=1, people=people[:1])
    slow, fast = open_tables(start_next_round(tournament))
    play_out(fast.match)
    for visitor in (None, people[0]):
        with pytest.raises((InvalidStatus, ConnectionClosed)):
            open_socket(fast.match, visitor).receive()
    own = json.dumps(open_socket(slow.match, people[0]).receive())
    assert tournament.boards.get().secret not in own
    address = f"{server.replace('http', 'ws')}/ws/v1/tournaments/{tournament.slug}/standings/"
    with connect(address, proxy=None) as standings:
        pushed = standings.recv(30)
    assert '"after_round":0' in pushed.replace(" ", "")

    get_ready(slow.match)
    control.pause(slow.match)
    for player in slow.seating:
        substitute(player, Bot("random"), by=SYSTEM)
    control.resume(slow.match)
    play_out(slow.match)
    page = open_page(reverse("duplicate:boards", args=[tournament.slug]), viewport=PHONE, locale="zh-CN")
    # In one step, since a refresh may replace the cells.
    tops = "['sides', 'play'].map(cell => document.querySelector(`td.${cell}`).getBoundingClientRect().top)"
    names, value = page.evaluate(tops)
    assert value > names
    page.get_by_role("link", name="第1副").click()
    page.get_by_role("link", name="对比打法").first.click()
    moves = page.locator(".both .moves span")
    expect(moves.nth(1)).not_to_be_empty()
    expect(moves.nth(1)).to_be_in_viewport()
    starts = [half.get_attribute("data-start") for half in page.locator("[data-replay]").all()]
    scrubbers = page.locator("[data-part=scrubber]").all()
    assert [scrubber.input_value() for scrubber in scrubbers] == starts
    page.keyboard.press("ArrowLeft")
    one, other = (text.replace(people[0].name, "机器人") for text in moves.all_inner_texts())
    assert one == other
    page.keyboard.press("ArrowRight")
    assert [scrubber.input_value() for scrubber in scrubbers] == starts
