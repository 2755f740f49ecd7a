from playwright.sync_api import expect

from games import store
from tests.support.table_page import play_to_the_end
from tests.support.tables import make_match


def test_a_player_gets_ready_and_plays_a_hand_by_hints_to_the_receipt(sit_at, players):
    match = make_match([players[0], "basic", "basic", "basic"], max_hands=1)
    east = sit_at(match, players[0])
    play_to_the_end([east])

    table = store.load(match.pk)
    assert table.result.cause == "hands"
    expect(east.page.locator("#stage .receipt code")).to_have_text(table.receipt)
    verdict = "You win the match!" if table.result.winner == 0 else "Your opponents win the match"
    expect(east.page.locator("#stage h2")).to_have_text(verdict)
    assert match.events.filter(type="EntropyAdded").count() == 1
