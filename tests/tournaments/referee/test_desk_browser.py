from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games import store
from games.verification import all_discrepancies
from tests.support.browser import PHONE
from tests.support.one_result import play
from tests.support.table_page import TablePage
from tests.support.tables import get_ready, play_moves
from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.referee.models import Case
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls
from tournaments.referee.services.rulings import rule
from tournaments.services import online_tables


def tap(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    page.wait_for_load_state()
    button.click()


@pytest.mark.database
def test_from_a_call_through_the_replay_and_a_rewind_to_the_end_of_the_match(
    open_page, first_table, referee, monkeypatch
):
    # Three seats are played from here, with no socket, and must not be taken for absent.
    settings = online_tables._settings
    monkeypatch.setattr(
        online_tables, "_settings", lambda *args, **more: replace(settings(*args, **more), away_seconds=600)
    )
    pairing = first_table(is_online=True, match_hands=1)
    match = pairing.match
    get_ready(match)
    while not (table := store.load(match.pk)).hand.order or table.hand.to_beat is not None:
        play_moves(match, 1)
    [seat] = table.awaited
    desk = open_page(f"/referee/{pairing.round.tournament.slug}/", referee, viewport=PHONE)
    player = TablePage(open_page(match.get_absolute_url(), pairing.seating[seat].user, viewport=PHONE))
    held = sorted(player.cards())
    player.move_by_hint()
    expect(player.page.locator("#holding .held")).not_to_have_count(len(held))

    player.open_menu()
    player.page.get_by_text("Call the referee").click()
    tap(player.page, "Played by mistake")
    notices = player.page.locator("#referee-notices")
    expect(notices).to_contain_text("The clocks are stopped")

    tap(desk, "Take the case")
    expect(notices).to_contain_text("刘裁判 has taken the case")
    expect(desk.locator(".replay-timeline [data-move]").first).to_be_attached()
    tap(desk, "Rewind")
    chosen = desk.locator("input[data-replay-event]")
    moves = match.events.filter(type__in=["CardsPlayed", "Passed"]).order_by("-number")[:2]
    for name, move in (("‹ An earlier move", moves[1]), ("A later move ›", moves[0])):
        tap(desk, name)
        expect(chosen).to_have_value(str(move.number))
    tap(desk, "Played by mistake")
    expect(desk.locator("#ruling-step")).to_contain_text("Moves taken back: 1")
    tap(desk, "Confirm and close the case")
    expect(desk.locator("#queue")).to_contain_text("Nobody is waiting")
    expect(notices).to_contain_text("Reason: Played by mistake")
    expect(player.page.locator("#holding .held")).to_have_count(len(held))
    assert sorted(player.cards()) == held

    while not (table := store.load(match.pk)).is_over:
        if seat in table.awaited:
            player.catch_up(match)
            player.move_by_hint()
        else:
            play_moves(match, 1)
    player.catch_up(match)
    expect(player.page.locator("body")).to_have_attribute("data-scene", "over")
    assert Pairing.objects.get(pk=pairing.pk).result.value.levels == table.result.levels
    assert Case.objects.get().status == "decided"
    assert list(all_discrepancies()) == []


@pytest.mark.database
def test_correcting_a_finished_match_changes_the_public_standings(open_page, first_table, referee):
    pairing = first_table(is_online=True, match_hands=1)
    tournament = pairing.round.tournament
    get_ready(pairing.match)
    play_moves(pairing.match, 1000)
    loser = 1 - store.load(pairing.match_id).result.winner
    public = open_page(tournament.get_absolute_url(), viewport=PHONE)
    leader = public.locator("table tbody tr").first
    expect(leader).to_contain_text(str(pairing.seating[1 - loser]))

    desk = open_page(f"/referee/{tournament.slug}/", referee)
    desk.locator(".referee-tables a").click()
    desk.get_by_role("link", name="Hand 1").click()
    tap(desk, "Correct the result")
    desk.locator("#ruling-step select").nth(loser).select_option("K")
    desk.locator("#ruling-step select").nth(1 - loser).select_option("8")
    tap(desk, "The score is wrong")
    expect(desk.locator("#standings-effect tr").nth(1 + loser)).to_contain_text("2 → 1")
    expect(leader).to_contain_text(str(pairing.seating[1 - loser]))
    tap(desk, "Confirm and close the case")

    expect(leader).to_contain_text(str(pairing.seating[loser]))
    expect(leader).to_contain_text("18")
    assert list(all_discrepancies()) == []


def test_a_duplicate_table_names_no_winner_and_its_replay_leads_to_the_comparison(
    first_table, referee, open_page
):
    pairing = first_table(4, is_online=True, is_duplicate=True, board_count=1)
    get_ready(pairing.match)
    rule(pairing, RulingRequest("award", "理由", deal=1, sides=(0,)), by=referee)
    page = open_page(pairing.match.get_absolute_url(), pairing.seating[0].user, viewport=PHONE)
    expect(page.locator("#stage-text h2")).to_have_text("This table has finished its boards")
    expect(page.locator("#referee-notices")).to_contain_text("with no tribute next. Reason: 理由")
    expect(page.locator("#stage .winner")).to_have_count(0)
    page.locator("#screen").get_by_text("Replay").click()
    comparison = reverse("duplicate:round", args=[pairing.round.tournament.slug, 1])
    with page.expect_response(f"**{comparison}") as opened:
        page.frame_locator("#overlay iframe").get_by_role("link", name="Compare the tables").click()
    assert opened.value.ok


@pytest.mark.database
def test_on_a_phone_a_dispute_is_ruled_appealed_and_revoked(open_page, online, referee, colleague):
    play(online)
    played, player = play(online), online.seating[0].user
    event = store.records_of(online.match_id)[20].number
    case = calls.dispute_move(online, 1, event, by=player, topic="signals", text="对家敲了两下桌子")
    report = open_page(case.get_absolute_url(), player, viewport=PHONE)
    desk = open_page(f"/referee/{case.tournament.slug}/", referee, viewport=PHONE)
    tap(desk, "Take the case")
    expect(desk.locator(".replay-timeline [data-move]").first).to_be_attached()
    expect(desk.get_by_text("对家敲了两下桌子")).to_be_in_viewport(ratio=1)
    for name in ("Dismiss", "Void the hand"):
        expect(desk.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    tap(desk, "Void the hand")
    tap(desk, "Signalling to a partner")
    tap(desk, "Confirm and close the case")

    report.locator("#appeal-text").fill("没有打暗号")
    tap(report, "Send the appeal")
    expect(desk.locator("#queue")).to_contain_text("Against your ruling")
    desk = open_page(f"/referee/{case.tournament.slug}/", colleague, viewport=PHONE)
    tap(desk, "Take the case")
    tap(desk, "Revoke a ruling")
    tap(desk, "The earlier ruling was wrong")
    expect(desk.locator("#ruling-step")).to_contain_text("Hand 1 counts as it was played")
    tap(desk, "Confirm and close the case")
    expect(desk.locator("#queue")).to_contain_text("Nobody is waiting")
    assert store.load(online.match_id).score == played.score


@pytest.mark.database
def test_an_open_table_follows_a_correction_and_plays_on_when_it_is_revoked(open_page, online, referee):
    player = TablePage(open_page(online.match.get_absolute_url(), online.seating[0].user, viewport=PHONE))
    player.cards()
    asked = RulingRequest("correct", "记分有误", result=Result(levels=("9", "8")))
    ruling = rule(online, asked, by=referee)
    player.catch_up(online.match)
    expect(player.page.locator("#stage-text")).to_contain_text("You win the match")
    rule(online, RulingRequest("revoke", "判错了台", revokes=ruling.pk), by=referee)
    play(online, 0)
    player.catch_up(online.match)
    expect(player.page.locator("#holding .held")).to_have_count(27)
    player.catch_up(online.match)
    assert not store.load(online.match_id).seats[0].is_away
