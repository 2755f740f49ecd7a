import json
import re

from django.urls import reverse
from playwright.sync_api import expect

from games import store
from games.engine.events import CardsPlayed
from games.replay.hands import transcript_of
from games.services import control
from tests.support.browser import PHONE
from tests.support.tables import RULING, get_ready, make_match, play_moves, send

ADD_A_FORM = """() => {
  document.body.insertAdjacentHTML("beforeend", "<input data-replay-event><input data-replay-deal>");
  document.addEventListener("replay:step", (event) => (window.step = event.detail));
}"""


def test_a_referee_goes_through_a_live_hand(open_page, players, referee):
    match = make_match(players)
    get_ready(match)
    play_moves(match, 1)
    second = store.load(match.pk).awaited[0]
    send(match, second, "play", cards=store.load(match.pk).hand.holdings[second][:13])
    play_moves(match, 25)
    lead, *_ = plays = [
        record for record in store.records_of(match.pk) if isinstance(record.event, CardsPlayed)
    ]
    page = open_page(reverse("replay:hand", args=[match.key, 1]) + f"?at={lead.number}", referee)
    caption, held = page.locator(".replay-caption"), page.locator(".replay-holding .card")
    expect(held).to_have_count(108 - len(lead.event.cards))
    page.evaluate(ADD_A_FORM)

    page.get_by_text("What could have been played here?").click()
    expect(page.locator(".replay-inquiry")).to_contain_text("was on lead")
    requests = []
    page.on("request", lambda request: "icon.svg" in request.url or requests.append(request.url))
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Refused: the cards do not make a combination")
    expect(page).to_have_url(re.compile(f"at={lead.number}&attempt=1"))
    page.keyboard.press("ArrowDown")
    expect(caption).to_contain_text("Trick 2")
    page.locator(".replay-notable button").click()
    assert requests == []
    page.locator(".replay-picker button").last.click()
    expect(page.locator(".replay-verdict")).to_contain_text("does not beat the last play")

    page.get_by_label("Cards shown").select_option(str(second))
    expect(held).to_have_count(27)
    expect(page.locator(".replay-back")).to_have_text(["More than 10 cards"] * 3)

    page.locator(f'[data-event="{plays[-1].number}"]').click()
    expect(page.locator("input[data-replay-event]")).to_have_value(str(plays[-1].number))
    expect(page.locator("input[data-replay-deal]")).to_have_value("1")
    assert page.evaluate("step.canRewind")
    control.rewind(match, plays[-1].number, RULING)
    page.get_by_role("button", name="Bring up to date").click()
    expect(caption).to_contain_text("Taken back")
    expect(page.locator(".replay-timeline")).to_contain_text("Ruling: <b>played out of turn</b>")

    # A phone on its side, under WeChat's bar and the table's, has the four seats and the buttons in view.
    page.set_viewport_size({"width": 667, "height": 272})
    page.locator(".replay-board").evaluate("board => board.scrollIntoView()")
    board, remote = (page.locator(name).bounding_box() for name in (".replay-board", ".replay-remote"))
    assert board["height"] + remote["height"] <= 272
    assert not page.evaluate("step.canRewind")


def test_an_uploaded_hand_plays_on_a_phone(open_page, finished):
    hand = transcript_of(finished, 2)
    hand["moves"][-1][1:] = ["pass"]
    hand["moves"][-1][0] += 1
    page = open_page(reverse("replay:upload"), viewport=PHONE, locale="zh-CN", has_touch=True)
    file = {"name": "hand.jsonl", "mimeType": "text/plain", "buffer": json.dumps(hand).encode()}
    page.get_by_label("牌谱").set_input_files(file)
    page.get_by_role("button", name="回放").tap()
    caption = page.locator(".replay-caption")
    expect(caption).to_contain_text("没有轮到这一家")
    page.get_by_label("回放进度").fill("0")
    expect(caption).to_contain_text("须进贡")
    page.get_by_role("button", name="播放").tap()
    expect(caption).not_to_contain_text("须进贡")
    page.get_by_role("button", name="下一圈").tap()
    expect(caption).to_contain_text("第 1 圈")
    expect(page.get_by_role("button", name="播放")).to_be_visible()
    position = int(page.get_by_label("回放进度").input_value())
    board = page.locator(".replay-board")
    board.drag_to(board, source_position={"x": 300, "y": 60}, target_position={"x": 100, "y": 60})
    expect(page.get_by_label("回放进度")).to_have_value(str(position + 1))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not re.search("[a-z]{3}", page.locator("main").inner_text())
