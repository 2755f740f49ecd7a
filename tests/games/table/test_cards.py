"""Holding, arranging and playing cards."""

import json

import pytest
from playwright.sync_api import expect

from games import store
from tests.support.browser import LAPTOP, PHONE, PHONE_SIDEWAYS
from tests.support.table_page import LIGHT, TablePage
from tests.support.tables import send

EVERY_RANK = "S9 HR SB H2 C2 SA DA SK HK CK DQ SJ CJ HT DT ST CT D9 S8 H8 S7 S6 D6 D6 C5 H4 C3"
EIGHT_AND_WILDS = "S9 S9 H9 H9 C9 C9 D9 D9 H2 H2 HR SB SA SK SQ SJ ST S8 S7 S6 S5 S4 S3 C3 D3 H3 C2"
SMALL_PHONE = {"width": 360, "height": 600}

# For each card: whether every part of its rank and suit is on the screen and would take a tap.
CORNERS = """() => [...document.querySelectorAll("#holding .held")].map((button) => {
  const parts = [...button.querySelectorAll(".card-corner svg")].map((part) => part.getBoundingClientRect());
  const hit = (x, y) => document.elementFromPoint(x, y) === button;
  return {
    reachable: parts.every((r) => hit(r.left + 1, r.top + 1) && hit(r.right - 1, r.bottom - 1)),
    rankHeight: parts[0].height,
    width: button.getBoundingClientRect().width,
  };
})"""
SCROLLS = """() => [document.documentElement, document.getElementById("table")].some(
  (e) => e.scrollHeight > innerHeight || e.scrollWidth > innerWidth)"""
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def assert_readable(page, viewport, least_rank_height):
    page.set_viewport_size(viewport)
    page.evaluate(TWO_FRAMES)
    corners = page.evaluate(CORNERS)
    assert [corner["reachable"] for corner in corners] == [True] * 27, viewport
    assert min(corner["rankHeight"] for corner in corners) >= least_rank_height, viewport
    assert min(corner["width"] for corner in corners) >= 2 * least_rank_height - 2, viewport
    assert not page.evaluate(SCROLLS)
    for control in page.locator("#turn button, #tools button").all():
        expect(control).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("holding", [EVERY_RANK, EIGHT_AND_WILDS], ids=["15 ranks", "8 of a rank and wilds"])
def test_every_card_can_be_read_and_tapped_without_scrolling(dealt, sit_at, players, holding):
    east = sit_at(dealt(holding), players[0], locale="zh-CN")
    for viewport in (PHONE, PHONE_SIDEWAYS, LAPTOP):
        assert_readable(east.page, viewport, 18)
    assert_readable(east.page, SMALL_PHONE, 12)

    east.open_menu()
    east.page.check("[data-preference=largeText]")
    east.page.click("#menu-close")
    east.page.click("#sort")
    for viewport in (PHONE, PHONE_SIDEWAYS, LAPTOP):
        assert_readable(east.page, viewport, 16)


def test_piles_sorting_and_settings_survive_a_reload(dealt, sit_at, players):
    east = sit_at(dealt(EVERY_RANK), players[0])
    page = east.page
    by_rank = east.cards()
    assert "".join(card[1] for card in by_rank) == "RB22AAKKKQJJTTTT99887666543"
    expect(page.get_by_role("button", name="2 of hearts (wild)")).to_be_visible()
    expect(page.get_by_role("button", name="2 of clubs (level card)")).to_be_visible()

    top, bottom = (page.locator(f".held:has([data-card={card}])").bounding_box() for card in ("SK", "CK"))
    page.mouse.move(top["x"] + 15, top["y"] + 8)
    page.mouse.down()
    page.mouse.move(bottom["x"] + 15, bottom["y"] + 30)
    page.mouse.up()
    assert east.selected() == ["SK", "HK", "CK"]
    expect(page.locator("#prompt")).to_have_text("Triple K")
    page.click("#pile")
    page.click("#flush")
    expect(page.locator("#prompt")).to_contain_text("Straight flush")
    flush = east.selected()
    page.click("#pile")
    page.click("#sort")
    east.open_menu()
    page.uncheck("[data-preference=sound]")
    arranged = east.cards()
    assert (arranged[:3], sorted(arranged[3:8])) == (["SK", "HK", "CK"], sorted(flush))
    suits = [card[0] for card in arranged[8:] if card not in ("HR", "SB", "H2")]
    assert suits == sorted(suits, key="SHCD".index)

    page.reload()
    expect(page.locator(".held")).to_have_count(27)
    assert east.cards() == arranged
    expect(page.locator("[data-preference=sound]")).not_to_be_checked()
    page.click("#pile")
    page.click("#sort")
    assert east.cards() == by_rank


def test_a_refusal_is_explained_and_a_wild_is_declared(dealt, sit_at, players):
    match = dealt(EVERY_RANK, "S3 S3 H3 H3 D3 D3")
    east = sit_at(match, players[0], has_touch=True)
    page = east.page
    expect(page.locator("#pass")).to_be_disabled()
    for card in ("S6", "S7"):
        page.locator(f".held:has([data-card={card}])").tap(position={"x": 10, "y": 8})
    expect(page.locator("#prompt")).to_have_text("These cards do not make a combination.")
    page.click("#play")
    expect(page.locator(".toast")).to_have_text("These cards do not make a combination.")
    assert east.selected() == ["S7", "S6"]

    east.select("S8", "S9", "H2")
    page.click("#play")
    expect(page.locator("#reading-choices .card-play-name")).to_have_text(
        ["Straight flush 6–10", "Straight flush 5–9", "Straight 6–10", "Straight 5–9"]
    )
    page.get_by_text("Straight flush 5–9").click()
    expect(east.seat(0).get_by_label("2 of hearts (wild), standing for 5 of spades")).to_be_visible()
    assert str(store.load(match.pk).hand.to_beat) == "straight_flush 9"

    send(match, 1, "play", cards=("S3", "S3", "H3", "H3", "D3", "D3"))
    send(match, 2, "pass")
    send(match, 3, "pass")
    east.catch_up(match)
    expect(page.locator("#spoken")).to_contain_text("林北: Bomb of 6 × 3")
    expect(east.seat(3).locator(".spot")).to_have_text("Pass")
    expect(page.locator("#prompt")).to_have_text("Nothing that you hold beats it.")
    east.select("HR")
    expect(page.locator("#prompt")).to_have_text("Single big joker does not beat it")
    page.tap("#felt")
    assert east.selected() == []
    expect(page.locator(".wind")).to_have_text(["Partner", "Before me", "After me", "Me"])


def test_advice_to_pass_comes_before_the_plays(dealt, open_page, players):
    match = dealt(EVERY_RANK)
    page = open_page("/healthz", players[0], viewport=PHONE, **LIGHT)

    def advise_passing(socket):
        def forward(text):
            message = json.loads(text)
            socket.send(json.dumps(message | {"advises_pass": True}) if message["type"] == "hints" else text)

        socket.connect_to_server().on_message(forward)

    page.route_web_socket("**/ws/tables/**", advise_passing)
    page.goto(match.get_absolute_url())
    east = TablePage(page)
    page.click("#hint")
    expect(page.locator("#spoken")).to_contain_text("The strong bot would pass.")
    assert east.selected() == []
    expect(page.locator("#pass.gold")).to_have_count(1)
    page.click("#hint")
    expect(page.locator("#prompt")).to_have_text("Single 3")
    expect(page.locator("#pass.gold")).to_have_count(0)


def test_the_keyboard_selects_hints_and_plays(dealt, sit_at, players):
    match = dealt(EVERY_RANK)
    east = sit_at(match, players[0], LAPTOP)
    keys, prompt = east.page.keyboard, east.page.locator("#prompt")
    hinted = []
    for _ in range(2):
        before = prompt.inner_text()
        keys.press("h")
        expect(prompt).not_to_have_text(before)
        hinted.append(east.selected())
    assert hinted == [["C3"], ["H4"]]

    for key in ("Escape", "ArrowRight", "ArrowRight", "Space"):
        keys.press(key)
    assert east.selected() == ["SB"]
    for key in ("Space", "j", "j", "Enter"):
        keys.press(key)
    expect(east.seat(0).locator(".card-play-name")).to_have_text("Pair of J")
    assert len(east.cards()) == 25
