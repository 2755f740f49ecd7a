"""Going out, the partner's lead, the summary, and tribute."""

from playwright.sync_api import expect

from games import store
from games.engine import shuffle
from games.engine.cards import DECK, sort_cards
from games.flow import progress
from tests.support.tables import play_moves, send


def eights(rank):
    return tuple(suit + rank for suit in "SSHHCCDD")


EAST = [eights("3"), eights("4"), eights("5"), ("S6", "C6", "D6")]
WEST = [eights("7"), eights("8"), eights("9"), ("ST", "CT", "DT")]


def as_text(plays):
    return " ".join(card for play in plays for card in play)


def run_out(match, seat, plays):
    for cards in plays:
        assert send(match, seat, "play", cards=cards)["type"] == "ack"
        while (awaited := store.load(match.pk).awaited) and store.load(match.pk).hand.to_beat:
            send(match, awaited[0], "pass")


def deal_next(match, monkeypatch, big_jokers_to):
    rest = [card for card in DECK if card != "HR"]
    cards = [*rest[: 27 * big_jokers_to], "HR", "HR", *rest[27 * big_jokers_to :]]
    holdings = tuple(sort_cards(cards[27 * seat : 27 * seat + 27], "5") for seat in range(4))
    monkeypatch.setattr(shuffle, "deal", lambda *_: shuffle.Deal(holdings, holdings[0][-1], 0))
    with store.appending(match.pk) as pending:
        progress.deal(pending)


def test_a_double_down_is_explained_and_paid_for(dealt, sit_at, players, monkeypatch):
    match = dealt(as_text(EAST), "", as_text(WEST), between_hands_seconds=600)
    east, north = sit_at(match, players[0]), sit_at(match, players[1])
    run_out(match, 0, EAST[:2])
    north.catch_up(match)
    expect(north.seat(0).locator(".count")).to_have_count(0)
    run_out(match, 0, EAST[2:3])
    north.catch_up(match)
    expect(north.seat(0).locator(".count")).to_have_text("3 left")
    run_out(match, 0, EAST[3:])
    north.catch_up(match)
    expect(north.seat(0).locator(".place")).to_have_text("First")
    expect(north.seat(2)).to_contain_text("Partner's lead")
    east.catch_up(match)
    expect(east.page.locator("#tools")).to_be_hidden()

    run_out(match, 2, WEST)
    north.catch_up(match)
    expect(north.page.locator("#stage h2")).to_have_text("They win with a double down")
    expect(north.page.locator("#stage .changes li")).to_have_text(
        ["We2no change", "They2 → 5first and second: +3"]
    )

    deal_next(match, monkeypatch, big_jokers_to=0)
    north.catch_up(match)
    expect(north.page.locator("#scoreboard")).to_contain_text("They play 5")
    [tribute] = north.selected()
    north.page.get_by_role("button", name="Pay tribute").click()
    expect(north.page.locator("#prompt")).to_have_text("Waiting for tribute from 高南")
    expect(east.seat(1).locator(".card")).to_have_count(0)
    play_moves(match, 1)
    east.catch_up(match)
    expect(east.seat(1).locator(".card")).to_have_attribute("data-card", tribute)
    expect(east.page.locator(".held.fresh")).to_have_count(1)
    expect(east.page.locator("#prompt")).to_contain_text("Choose a card to return to")
    east.move_by_hint()
    play_moves(match, 1)
    for table in (east, north):
        table.catch_up(match)
        assert len(table.cards()) == 27
    expect(north.seat(0)).to_contain_text("Returned to")


def test_a_refusal_shows_the_jokers(dealt, sit_at, players, monkeypatch):
    match = dealt(as_text(EAST), "", as_text(WEST), between_hands_seconds=600)
    run_out(match, 0, EAST)
    run_out(match, 2, WEST)
    east = sit_at(match, players[0])
    deal_next(match, monkeypatch, big_jokers_to=1)
    east.catch_up(match)
    expect(east.seat(1).get_by_label("big joker")).to_have_count(2)
    expect(east.page.locator("#spoken")).to_contain_text("No tribute: both big jokers are with 林北")
    expect(east.page.locator("#prompt")).to_have_text("Your lead")

    play_moves(match, 1)
    east.catch_up(match)
    # A message stays clear of the cards that one has just played.
    played, message = (
        east.seat(0).locator(".spot").bounding_box(),
        east.page.locator("#toasts").bounding_box(),
    )
    assert message["y"] >= played["y"] + played["height"]
