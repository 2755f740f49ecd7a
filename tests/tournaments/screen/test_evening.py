"""A whole evening on one screen, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, wait_until
from tests.support.screen import Office, claim_a_win_for_north_south, scan_card
from tests.support.table_page import LIGHT, TablePage, play_until
from tests.support.tables import get_ready
from tests.support.tournaments import make_tournament, open_tables, start_next_round
from tournaments.models import Pairing
from tournaments.referee.services.calls import call_referee


def concede(tables, pairing):
    seated = [player.user_id for player in pairing.seating]
    for seat in (1, 3):
        tables[seated[seat]].choose_from_menu("concede")


@pytest.mark.database
def test_four_phones_play_three_rounds_with_no_navigation(open_page, server, club, organiser, players):
    tournament = make_tournament(club, 4, people=players, format="individual", is_online=True, round_count=3)
    office = Office(server, tournament, organiser)
    phones = [scan_card(open_page, club, person, organiser) for person in players]
    first = phones[0]
    office.post("announcements/", text="八点<b>开饭</b>")
    for number, phone in enumerate(phones, 1):
        expect(phone.locator("#screen h2")).to_have_text(f"You are entered as number {number}")
        expect(phone.locator("#screen .notice")).to_contain_text("八点<b>开饭</b>")
    first.click("#allow-sound")
    expect(first.locator("#allow-sound")).to_be_hidden()

    for number in (1, 2, 3):
        office.post("rounds/")
        office.post(f"rounds/{number}/schedule/", at="2099-01-01T00:00:00Z")
        pairing = Pairing.objects.get(round__number=number)
        seat = [player.user for player in pairing.seating].index(players[0])
        opponents = " / ".join(str(pairing.seating[(seat + step) % 4]) for step in (1, 3))
        expect(first.locator("#screen .people")).to_contain_text(opponents)
        expect(first.locator("#screen .event-clock")).to_contain_text("Starts in")
        if number == 2:
            # Back closes a replay, and the call closes the next.
            for is_called in (False, True):
                first.locator("#screen").get_by_role("link", name="Replay").click()
                expect(first.frame_locator("#overlay iframe").locator("main")).to_contain_text("陈东")
                if not is_called:
                    first.evaluate("history.back()")
                    expect(first.locator("#overlay")).to_be_hidden()
        first.evaluate("window.notes = 0")

        office.post(f"rounds/{number}/start/")
        for phone in phones:
            expect(phone.locator("#ready")).to_be_visible()
        expect(first.locator("#overlay")).to_be_hidden()
        assert first.evaluate("window.notes") >= 7
        expect(first.locator("#screen-notices .host-action")).to_contain_text("八点")  # It has been read.
        tables = {person.pk: TablePage(phone) for person, phone in zip(players, phones, strict=True)}
        pairing.refresh_from_db()
        moves = pairing.match.events.filter(type__in=["CardsPlayed", "Passed"])
        play_until(list(tables.values()), lambda moves=moves: moves.count() >= 4)
        assert first.title().endswith(("Your turn", f"Round {number}, table 1"))
        if number == 2:
            tables[players[0].pk].open_menu()
            first.get_by_text("Call the referee").click()
            first.locator("[name=stop_clocks]").uncheck()
            first.locator("#referee-call [name=topic]").first.click()
            expect(phones[1].locator("#referee-notices")).to_contain_text("The referee has been told.")
            assert pairing.cases.get().caller == players[0]
            first.get_by_role("button", name="Withdraw the call").click()
            expect(phones[1].locator("#referee-notices")).to_be_empty()
        concede(tables, pairing)
        expect(first.locator("#screen .event-result")).to_contain_text("You lost" if seat % 2 else "You won")
        expect(first.locator("#screen .rank")).to_be_visible()
        office.post(f"rounds/{number}/close/")

    for phone in phones:
        expect(phone.locator("#screen h2")).to_have_text("The tournament is over")
        assert len(phone.sockets) == 1
        assert [url for url in phone.loads if "/referee/" not in url] == []
    assert [len(phone.loads) for phone in phones] == [2, 0, 0, 0]


def test_a_table_that_was_opened_directly_moves_on_and_follows_an_undo(
    open_page, server, club, organiser, players
):
    tournament = make_tournament(club, 4, people=players, format="individual", is_online=True, round_count=3)
    office = Office(server, tournament, organiser)
    (pairing,) = open_tables(start_next_round(tournament))
    page = open_page(pairing.match.get_absolute_url(), players[0], viewport=PHONE, **LIGHT)
    expect(page.locator("#ready")).to_be_visible()
    office.post(f"matches/{pairing.pk}/result/", levels=["K", "8"])
    expect(page.locator("#screen h2")).to_have_text("All results are in")
    office.post("rounds/1/close/")
    for _ in range(2):
        office.post("rounds/2/start/") if tournament.rounds.count() == 2 else office.start(2)
        expect(page.locator("#last-result")).to_contain_text("Round 1")
        page.click("#ready")
        match = Pairing.objects.get(round__number=2).match
        wait_until(match.events.filter(type="Readied").exists)
        office.post("undo/", reason="too early", confirm_voids=True)
        expect(page.locator("#screen")).to_be_visible()
        expect(page.locator("#ready")).to_be_hidden()


def test_a_screen_that_opens_later_counts_a_stop_down_to_the_same_moment(open_page, club, players):
    tournament = make_tournament(club, 2, people=players, is_online=True)
    (pairing,) = open_tables(start_next_round(tournament))
    get_ready(pairing.match)
    call_referee(pairing, by=players[0], topic="other", stop_clocks=True)
    clocks = []
    for person in players[:2]:
        page = open_page(pairing.match.get_absolute_url(), person, **LIGHT)
        clocks.append(page.locator("#referee-notices .host-notice span"))
        expect(clocks[-1]).to_contain_text("1:")
        page.wait_for_timeout(2500)
    first, second = (int(clock.text_content()[2:]) for clock in clocks)
    assert abs(first - second) <= 1


def test_with_real_cards_it_names_the_table_and_leads_to_the_sheet(
    open_page, server, club, organiser, players
):
    tournament = make_tournament(club, 4, people=players, round_count=2)
    office = Office(server, tournament, organiser)
    page = scan_card(open_page, club, players[0], organiser)
    sheet = page.frame_locator("#overlay iframe")
    for number in (1, 2):
        matches = office.start(number)["matches"]
        pairing = Pairing.objects.get(round__number=number, seats__player__user=players[0])
        seat = [player.user for player in pairing.seating].index(players[0])
        expect(page.locator("#screen h2")).to_have_text(f"Round {number} has started")
        expect(page.locator("#overlay")).to_be_hidden()
        where = page.locator("#screen .where dd")
        expect(where.nth(0)).to_have_text(str(pairing.table))
        expect(where.nth(1)).to_have_text(["East-West", "North-South"][seat % 2])
        assert where.first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 60
        expect(page.locator("#screen .people")).to_contain_text(str(pairing.seating[(seat + 1) % 4]))
        page.evaluate("window.notes = 0")
        page.get_by_role("link", name="Keep score").click()
        expect(sheet.locator("h1")).to_have_text(str(pairing))
        for match in matches:
            office.post(f"matches/{match['id']}/result/", levels=["K", "8"])
        office.post(f"rounds/{number}/close/")
        if number == 2:
            sheet.get_by_role("link", name="Your next match").click()
    expect(page.locator("#overlay")).to_be_hidden()
    expect(page.locator("#screen h2")).to_have_text("The tournament is over")
    assert page.loads == []


def test_a_small_phone_keeps_what_to_do_in_view_and_opens_the_sheet_when_the_network_is_back(
    open_page, server, club, organiser, players
):
    tournament = make_tournament(club, 2, people=players, round_count=2, match_minutes=60)
    office = Office(server, tournament, organiser)
    for text in ("八点开饭", "九点颁奖"):
        office.post("announcements/", text=text)
    office.post("rounds/")
    office.post("rounds/1/publish/")
    pairing = Pairing.objects.get()
    page = scan_card(
        open_page, club, pairing.seating[0].user, organiser, viewport={"width": 320, "height": 504}
    )
    news, action = page.locator(".event-news > *"), page.locator("#screen a.primary")
    expect(news).to_contain_text(["九点颁奖", "Standings", "八点开饭"])
    expect(action).to_have_count(0)
    office.post("rounds/1/start/")
    expect(action).to_have_text("Keep score")
    office.post(f"matches/{pairing.pk}/move/", table=128)
    expect(page.locator(".where dd").first).to_have_text("128")
    assert page.locator("#stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")

    news.last.scroll_into_view_if_needed()
    claim_a_win_for_north_south(open_page, pairing)
    expect(action).to_have_text("Check the result")
    expect(action).to_be_in_viewport(ratio=1)
    expect(page.locator("#screen h2")).to_be_in_viewport(ratio=1)

    page.context.set_offline(True)
    action.click()
    expect(page.locator("#overlay-waiting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#overlay-waiting")).to_be_hidden()
    confirm = page.frame_locator("#overlay iframe").locator("form[action*=confirm] button")
    expect(confirm).to_be_in_viewport()
    confirm.click()
    page.click("#overlay-close")
    expect(page.locator(".event-result")).to_have_text("Round 1 · You lost 8 : K")
