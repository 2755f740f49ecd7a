"""Drives the table's page as a player would."""

import time

from playwright.sync_api import expect

from tests.support.browser import wait_until

# Options for `open_page`: the same layout, with no animation and a quarter of the pixels to paint.
LIGHT = {"device_scale_factor": 0.5, "reduced_motion": "reduce"}

# One round trip says what a page wants, which keeps four pages quick on a slow machine.
_WANTS = """() => {
  if (document.body.dataset.scene === "over") return "over";
  const usable = (id) => { const e = document.getElementById(id); return e.offsetParent && !e.disabled; };
  if (document.querySelector("dialog[open], .menu-open")) return "";
  return ["ready", "take-back", "hint"].find(usable) ?? "";
}"""
_HAS_MOVED = "seq => Number(document.body.dataset.seq) > seq || document.querySelector('#readings[open]')"


class TablePage:
    has_advice = "() => document.querySelector('#play:enabled, #pass.gold, #turn[hidden]')"

    def __init__(self, page):
        self.page = page
        # With no graphics card, drawing animations is most of a test's time.
        page.emulate_media(reduced_motion="reduce")
        page.wait_for_selector("body[data-seq]", state="attached")

    @property
    def seq(self):
        return int(self.page.get_attribute("body", "data-seq"))

    def catch_up(self, match):
        """For after the test itself has changed the match: pushes do not cross from its process."""
        match.refresh_from_db()
        self.page.evaluate("window.dispatchEvent(new Event('online'))")
        wait_until(lambda: self.seq >= match.seq)

    def cards(self, which=""):
        """The cards held, in the order shown."""
        held = self.page.locator(f"#holding .held{which} .card")
        return held.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def selected(self):
        return self.cards("[aria-pressed=true]")

    def select(self, *cards):
        for card in cards:
            held = self.page.locator(f"#holding .held[aria-pressed=false]:has([data-card={card}])")
            held.first.click(position={"x": 10, "y": 8})

    def seat(self, index):
        return self.page.locator(f".seat[data-seat='{index}']")

    def ready(self):
        self.page.click("#ready")
        expect(self.page.locator("#ready")).to_be_hidden()

    def open_menu(self):
        self.page.click("#menu-button")

    def choose_from_menu(self, action, *, confirm=True):
        self.open_menu()
        self.page.click(f"#menu [data-action={action}]")
        if confirm:
            self.page.click("#confirm [value=yes]")

    def move_by_hint(self):
        """Waits for this seat's turn, then plays, pays or returns the first hint, or passes."""
        page = self.page
        page.wait_for_selector("#hint:enabled")
        seq = self.seq
        # Keys, because a click waits for two frames to see that its target is still.
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("Escape")
        page.keyboard.press("h")
        page.wait_for_function(self.has_advice, polling=10)
        page.keyboard.press("Enter" if page.is_enabled("#play") else "p")
        page.wait_for_function(_HAS_MOVED, arg=seq, polling=10)
        if page.is_visible("#readings"):
            page.locator("#reading-choices button").first.click()

    def step(self):
        """Does whatever the page is waiting for, and says what that was."""
        wanted = self.page.evaluate(_WANTS)
        if wanted == "hint":
            self.move_by_hint()
        elif wanted in ("ready", "take-back"):
            self.page.click(f"#{wanted}")
            expect(self.page.locator(f"#{wanted}")).to_be_hidden()
        return wanted


def play_until(tables, condition, seconds=240):
    """All the pages get ready and play by hint until `condition()` holds."""
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "the match did not get that far"
        if not any(table.step() not in ("", "over") for table in tables):
            tables[0].page.wait_for_timeout(30)


def play_to_the_end(tables, seconds=240):
    play_until(tables, lambda: tables[0].page.get_attribute("body", "data-scene") == "over", seconds)
    for table in tables:
        expect(table.page.locator("body")).to_have_attribute("data-scene", "over")
