"""From an empty club to standings, through the pages alone."""

from playwright.sync_api import expect

from accounts.links import issue_links
from accounts.models import User
from tests.support.browser import PHONE
from tests.support.table_page import TablePage, play_to_the_end
from tournaments.formats.scoring import score_result
from tournaments.models import Pairing, Tournament

PAIRS = (("陈东", "何西"), ("林北", "高南"))


def create_tournament(page):
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Name", exact=True).fill("周末赛")
    page.locator("[name=is_online][value=True]").check()
    page.get_by_label("Number of rounds").fill("1")
    page.get_by_role("button", name="Create the tournament").click()
    page.wait_for_selector(".next-step")
    tournament = Tournament.objects.get()
    page.goto(f"/manage/{tournament.slug}/settings/time/")
    page.locator("[name=match_hands]").fill("2")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    for pair in PAIRS:
        page.goto(f"/manage/{tournament.slug}/entries/?adding=1")
        for number, name in enumerate(pair, 1):
            page.get_by_label(f"Name of player {number}").fill(name)
        page.get_by_role("button", name="Add the entry").click()
        expect(page.locator("#entries")).to_contain_text(pair[1])
    return tournament


def test_four_players_finish_a_match_and_the_standings_show_it_with_no_reload(open_page, club, organiser):
    console = open_page("/", organiser)
    console.on("dialog", lambda dialog: dialog.accept())
    tournament = create_tournament(console)
    standings = open_page(tournament.get_absolute_url(), viewport=PHONE)
    standings.evaluate("window.neverReloaded = true")
    phones = []
    for link in issue_links(club, list(User.objects.exclude(places=None)), actor=organiser).values():
        phones.append(open_page(link.path, viewport=PHONE, reduced_motion="reduce"))
        phones[-1].get_by_role("button", name="go on").click()
        expect(phones[-1].get_by_text("You are entered as number")).to_be_visible()

    console.goto(f"/manage/{tournament.slug}/rounds/")
    for step in ("Draw round 1", "Publish the pairings", "Start round 1 now"):
        with console.expect_navigation():
            console.locator(".next-step").get_by_text(step, exact=True).click()
    console.close()
    expect(standings.locator(".lead")).to_have_count(0)
    play_to_the_end([TablePage(phone) for phone in phones], seconds=600)

    pairing = Pairing.objects.get()
    assert (len(phones), len(pairing.result.value.hands)) == (4, 2)
    scores = score_result(tournament.scheme, pairing.result.value)
    for entry, score in zip((pairing.first, pairing.second), scores, strict=True):
        points = standings.locator("tr", has_text=entry.public_name).locator("td.number:visible")
        expect(points).to_have_text([str(score.match_points), str(score.level_points)])
    assert standings.evaluate("window.neverReloaded")
