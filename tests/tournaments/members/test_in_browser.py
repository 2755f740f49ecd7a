from django.urls import reverse
from playwright.sync_api import expect

from accounts.people import create_players
from tests.support.ladder import play
from tests.support.tournaments import make_tournament


def test_a_namesake_is_chosen_in_the_preview_and_a_duplicate_is_merged(open_page, club, organiser, players):
    regular, _duplicate = create_players(["林涛", "林涛"], club)
    play(club, [regular, *players[1:]])
    tonight = make_tournament(club, 0)
    page = open_page(reverse("rosters:import", args=[tonight.slug]), organiser)
    page.fill("#pasted", "1. 林涛 韩梅")
    confirm = page.get_by_role("button", name="Import the new entries")
    expect(confirm).to_be_disabled()
    page.get_by_label("last partner").check()
    confirm.click()
    page.wait_for_url("**/entries/")
    assert regular.places.count() == 2

    page.goto(reverse("members:import", args=[club.slug]))
    page.fill("#text", "姓名\t会员号\n林涛\t7")
    page.get_by_role("button", name="See how it is read").click()
    page.get_by_label("has not played yet").check()
    page.get_by_role("button", name="Import members").click()
    page.get_by_role("link", name="Look at them").click()
    page.get_by_text("One person: merge").click()
    page.get_by_role("button", name="Merge them").click()
    expect(page.get_by_text("They are one member now")).to_be_visible()
    assert regular.memberships.get().number == "7"
