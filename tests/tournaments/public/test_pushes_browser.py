import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

from benchmarks._rig.onlookers import Onlooker
from tests.support.browser import PHONE, wait_until
from tests.support.tournaments import make_tournament, open_tables, play_round, start_next_round
from tournaments.api.tokens import issue_token
from tournaments.public.selectors import place_of

_HAS_BOARD = """(html) => {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    return fresh.content.lastChild.innerHTML === document.getElementById("board").innerHTML;
}"""


@pytest.fixture
def organise(server, club, organiser):
    """Through the server, whose sockets would not hear of a change that this process made."""
    with requests.Session() as session:
        session.trust_env = False
        session.headers["Authorization"] = f"Bearer {issue_token(club, 'Test', by=organiser)}"
        yield lambda method, path, **body: session.request(
            method, f"{server}/api/v1/tournaments/cup/{path}", json=body
        ).raise_for_status()


@contextmanager
def watching(onlooker):
    done = []

    async def watch():
        task = asyncio.create_task(onlooker.watch())
        while not (done or task.done()):
            await asyncio.sleep(0.02)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, watch())
        try:
            wait_until(onlooker.is_following.is_set)
            yield onlooker
        finally:
            done.append(True)


def requests_of(page):
    asked = []
    page.on("request", lambda request: "/static/" not in request.url and asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    return asked


def test_the_benchmarks_onlooker_asks_and_sees_what_a_page_does(open_page, server, club, organise):
    tournament = make_tournament(club, 8, slug="cup", name="<b>杯")
    play_round(tournament)
    tables, path = open_tables(start_next_round(tournament)), tournament.get_absolute_url()
    page = open_page("/healthz", viewport=PHONE, locale="zh-CN")
    asked = requests_of(page)
    page.goto(path)
    with watching(Onlooker(urlsplit(server).port, path)) as onlooker:
        for count, pairing in enumerate(tables[1:], 2):
            organise("POST", f"matches/{pairing.pk}/result/", levels=["3", "A"])
            wait_until(lambda count=count: len(onlooker.arrivals) == count)
    wait_until(lambda: page.evaluate(_HAS_BOARD, onlooker.html))
    assert [
        url.partition(urlsplit(server).netloc)[2] for url in asked if "favicon" not in url
    ] == onlooker.requests
    shown = page.locator("#board").inner_html()
    page.reload()
    assert page.locator("#board").inner_html() == shown


def test_a_players_own_rank_search_and_clock_follow_the_pushes(open_page, club, players, organise):
    tournament = make_tournament(club, 4, slug="cup", people=players, match_minutes=30)
    tables = open_tables(start_next_round(tournament))
    own = next(each for each in tables if players[0] in [player.user for player in each.seating])
    page = open_page(tournament.get_absolute_url(), players[0], viewport=PHONE, locale="zh-CN")
    asked, clock = requests_of(page), page.locator("[data-ends-at]")
    expect(page.locator("#own-place")).to_be_hidden()
    expect(clock).to_contain_text("29:")
    page.locator("#finder").fill("陈东")
    is_first = players[0] in [player.user for player in own.seating[::2]]
    organise("POST", f"matches/{own.pk}/result/", levels=["A", "3"] if is_first else ["3", "A"])
    expect(page.locator("tbody tr:visible .place-1")).to_have_count(1)
    expect(page.locator("tbody tr:visible")).to_have_class(["mine"])
    organise("POST", "announcements/", text="午饭在二楼")
    expect(page.locator(".announcement")).to_contain_text("午饭在二楼")
    expect(clock).to_contain_text("29:")
    assert [url for url in asked if url.startswith("http")] == []
    pushed = page.locator("#own-place").inner_text()
    tournament.refresh_from_db()
    place = place_of(tournament, players[0].places.get().entry_id)
    assert pushed == f"您排第 1 名（共 {place.among} 名） ›"
    assert place.rank == 1
    page.reload()
    expect(page.locator("#own-place")).to_have_text(pushed)


def test_an_entrant_and_a_visitor_share_a_feed_but_not_its_links(open_page, club, players):
    tournament = make_tournament(club, 2, people=players, signup_open=True)
    pages = [open_page(tournament.get_absolute_url(), user) for user in (players[0], None)]
    assert len({page.get_attribute("#pushes", "data-path") for page in pages}) == 1
    links = [page.locator("#heading p a:visible").all_inner_texts() for page in pages]
    assert links == [["Your next match"], ["Sign up"]]


def test_going_back_to_a_page_does_not_put_its_clock_back(open_page, club):
    tournament = make_tournament(club, 2, match_minutes=30)
    start_next_round(tournament)
    page = open_page(tournament.get_absolute_url())
    page.reload()  # With its cookies, so that the browser may keep the page.
    clock = page.locator("[data-ends-at]")
    expect(clock).to_contain_text("29:")
    before = int(clock.inner_text()[3:])
    page.goto("/healthz")
    page.wait_for_timeout(3000)
    page.go_back()
    expect(clock).to_contain_text("29:")
    assert int(clock.inner_text()[3:]) <= before - 3


def test_each_kind_of_board_is_patched_into_what_a_new_page_shows(open_page, club, organise):
    tournament = make_tournament(club, 4, slug="cup", format="knockout")
    pairing, _ = open_tables(start_next_round(tournament))
    page = open_page("/healthz", viewport=PHONE)
    shown = []
    for tab in ("rounds/", "bracket/", "chart/", "cross-table/", f"entries/{pairing.first.number}/"):
        page = page.context.new_page()
        with page.expect_websocket() as opening:
            page.goto(f"/t/cup/{tab}")
        # With no digest, the browser would have cut the page into other pieces than the server.
        assert not opening.value.url.endswith("digest="), tab
        shown.append((page, page.locator("#board").inner_html()))
    organise("POST", f"matches/{pairing.pk}/result/", levels=["A", "3"])
    for page, before in shown:
        wait_until(lambda page=page, before=before: page.locator("#board").inner_html() != before)
        patched = page.locator("#board").inner_html()
        page.reload()
        assert page.locator("#board").inner_html() == patched


def test_a_page_says_that_it_is_out_of_date_for_as_long_as_it_is(open_page, club, organise):
    tournament = make_tournament(club, 2, slug="cup")
    page = open_page(tournament.get_absolute_url(), viewport=PHONE, locale="zh-CN")
    warning = page.locator("#out-of-date")
    page.context.set_offline(True)
    expect(warning).to_have_text("暂时连不上服务器，显示的内容可能不是最新的。")
    organise("POST", "announcements/", text="午饭在二楼")
    page.context.set_offline(False)
    expect(warning).to_be_hidden()
    expect(page.locator(".announcement")).to_contain_text("午饭在二楼")
