"""What a player's screen does when the evening does not go as drawn, in a browser."""

from playwright.sync_api import expect

from tests.support.screen import Office, claim_a_win_for_north_south, scan_card
from tests.support.tournaments import make_tournament, open_tables, start_next_round


def test_a_player_who_is_swapped_to_the_bye_is_told_and_loses_the_sheet(open_page, server, club, organiser):
    tournament = make_tournament(club, 3, round_count=2)
    round = start_next_round(tournament)
    table, bye = round.pairings.get(second__isnull=False), round.pairings.get(second=None)
    page = scan_card(open_page, club, table.first.members[0].user, organiser)
    page.get_by_role("link", name="Keep score").click()
    expect(page.frame_locator("#overlay iframe").locator("h1")).to_be_visible()
    swapped = [table.first_id, bye.first_id]
    Office(server, tournament, organiser).post("rounds/1/swap/", entries=swapped, in_play=True)
    expect(page.locator("#overlay")).to_be_hidden()
    expect(page.locator("#screen h2")).to_have_text("You have a bye in round 1")
    assert page.evaluate("window.notes") == 3


def test_the_bar_over_the_standings_says_what_is_wanted_and_no_longer(open_page, server, club, organiser):
    tournament = make_tournament(club, 2, round_count=2)
    (pairing,) = open_tables(start_next_round(tournament))
    office = Office(server, tournament, organiser)
    page = scan_card(open_page, club, pairing.seating[0].user, organiser)
    page.get_by_role("link", name="Standings").click()
    bar = page.locator("#overlay-call")
    office.post(f"matches/{pairing.pk}/move/", table=9)
    expect(bar).to_have_text("Round 1: go to table 9")
    claim_a_win_for_north_south(open_page, pairing)
    expect(bar).to_contain_text("North-South submitted")
    office.post(f"matches/{pairing.pk}/result/", levels=["8", "K"])
    expect(bar).to_be_empty()
    expect(page.locator("#overlay")).to_be_visible()


def test_a_screen_with_no_event_yet_asks_for_sound_and_follows_its_owners_name(
    open_page, server, club, organiser, players
):
    office = Office(server, make_tournament(club, 1), organiser)
    page = scan_card(open_page, club, players[0], organiser)
    page.click("#allow-sound")
    players[0].name = "欧阳建华"
    players[0].save()
    office.post("entries/", players=[{"id": str(person.public_id)} for person in players[:2]])
    expect(page.locator("#screen-owner")).to_have_text("欧阳建华")


def test_a_finished_table_leaves_nothing_behind(open_page, server, club, organiser, players):
    tournament = make_tournament(club, 4, people=players, format="individual", is_online=True, round_count=2)
    (pairing,) = open_tables(start_next_round(tournament))
    office = Office(server, tournament, organiser)
    page = scan_card(open_page, club, players[0], organiser)
    expect(page).to_have_title(f"{tournament.name} · Round 1, table 1")
    office.post(f"matches/{pairing.pk}/result/", levels=["K", "8"])
    page.locator("#screen").get_by_role("link", name="Replay").click()
    replay = page.frame_locator("#overlay iframe")
    expect(replay.locator("h1")).to_be_visible()
    expect(replay.get_by_role("link", name="Back", exact=True)).to_be_hidden()
    for step in ("rounds/1/close/", "rounds/", "rounds/2/publish/"):
        office.post(step)
    expect(page).to_have_title(tournament.name)
    page.evaluate("document.getElementById('toasts').append('Of the old table')")
    office.post("rounds/2/start/")
    expect(page).to_have_title(f"{tournament.name} · Round 2, table 1")
    expect(page.locator("#toasts")).not_to_contain_text("Of the old table")
