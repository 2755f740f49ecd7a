import pytest
from playwright.sync_api import expect

from games import hosts, store
from tests.support.tables import make_match, send

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_spectator_joins_mid_hand_sees_only_what_was_played_and_cannot_act(dealt, sit_at, players):
    players[0].name = MARKUP
    players[0].save()
    match = dealt("S3 C3")
    send(match, 0, "play", cards=("S3", "C3"))
    watcher = sit_at(match)
    page = watcher.page
    expect(watcher.seat(0).locator(".name")).to_have_text(MARKUP)
    expect(page.locator("#prompt")).to_have_text("Waiting for 林北 to play")
    assert sorted(page.locator("#felt .card").evaluate_all("all => all.map(e => e.dataset.card)")) == [
        "C3",
        "S3",
    ]
    assert watcher.cards() == []
    expect(page.get_by_role("button")).to_have_text(["Menu"])

    seq = store.load(match.pk).seq
    for key in ("h", "p", "Enter"):
        page.keyboard.press(key)
    watcher.open_menu()
    expect(page.locator("#menu [data-action]:visible")).to_have_count(0)
    assert store.load(match.pk).seq == seq


class PrivateHost:
    def may_watch(self, match, visitor):
        return False

    def page_frame(self, match, visitor):
        return hosts.PageFrame(
            MARKUP, "/back/", "site/language_switch.html", {"LANGUAGES": [("xx", "Panel")]}
        )


@pytest.fixture
def private_match(players, monkeypatch):
    monkeypatch.setitem(hosts._hosts, "private", PrivateHost())
    return make_match([*players[:3], "basic"], host="private")


def test_a_table_that_may_not_be_watched_opens_only_to_its_players(client, private_match, players):
    address = private_match.get_absolute_url()
    assert address in client.get(address).url
    client.force_login(players[3])
    assert client.get(address).status_code == 403
    assert client.get("/tables/nonesuch/").status_code == 404

    client.force_login(players[0])
    page = client.get(address).text
    assert MARKUP not in page
    assert "Panel" in page.partition('id="host"')[2].partition('id="menu"')[0]
