import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import clubs, links, people, urls
from accounts.models import AuditRecord, Club, Membership, Role, User
from accounts.roles import role_in
from accounts.signals import person_renamed
from accounts.sockets import group_of
from core.errors import Refused
from tests.support.people import member


def club_addresses(club, person):
    values = {"public_id": person.public_id, "invitation_id": 1}
    for route in urls._club:
        for page in getattr(route, "url_patterns", [route]):
            names = [*route.pattern.converters]
            yield reverse(f"accounts:{page.name}", kwargs={"slug": club.slug} | {n: values[n] for n in names})


def test_a_clubs_pages_are_for_its_organisers_alone(client, club, referee, players, client_of):
    outsider = member(Club.objects.create(slug="other", name="Other"), "outsider", Role.ORGANISER)
    others = [client_of(p) for p in (referee, players[0], outsider, User.objects.create_superuser("owner"))]
    addresses = list(club_addresses(club, players[0]))
    assert len(addresses) == 11
    for address in addresses:
        for method in ("get", "post"):
            assert getattr(client, method)(address).url.startswith("/login/")
            assert [getattr(other, method)(address).status_code for other in others] == [403] * 4


def test_an_organiser_cannot_reach_a_stranger_through_their_own_club(club, organiser, client_of):
    [stranger] = people.create_players(["路人"])
    client = client_of(organiser)
    addresses = [a for a in club_addresses(club, stranger) if str(stranger.public_id) in a]
    assert [client.post(address).status_code for address in addresses] == [404] * 6


def test_adding_a_player_and_showing_their_card(club, organiser, client_of, settings):
    settings.PUBLIC_URL = "https://club.example"
    client = client_of(organiser)
    page = client.post(f"/clubs/{club.slug}/members/", {"name": "<b>张三"}).url
    person = User.objects.get(name="<b>张三")
    client.get(f"{page}link/")
    assert not person.personal_links.exists()
    card = client.post(f"{page}link/").text
    link = person.personal_links.get()
    assert link.code in card
    assert f"https://club.example{link.path}" in card
    assert "<b>" not in card
    assert link.code not in client.get(page).text
    client.post(f"{page}link/revoke/")
    assert person.personal_links.get().is_revoked


def test_correcting_a_players_name_tells_other_apps(club, organiser, referee, players, client_of):
    client, heard = client_of(organiser), []

    def hear(person, **kwargs):
        heard.append(person.name)

    def rename(person, name):
        address = reverse("accounts:rename_member", args=[club.slug, person.public_id])
        return client.post(address, {"name": name}, follow=True).text

    person_renamed.connect(hear)
    assert "陈冬" in rename(players[0], "陈冬")
    assert "1 to 60 characters" in rename(players[0], " ")
    assert "change their own names" in rename(referee, "某人")
    person_renamed.disconnect(hear)
    assert heard == ["陈冬"]


@pytest.mark.slow
def test_searching_and_paging(club, organiser, client_of):
    people.create_players([f"张{n:03}" for n in range(60)], club)
    client, address = client_of(organiser), f"/clubs/{club.slug}/members/"
    assert client.get(address).context["page"][0].user == organiser
    assert "?q=%E5%BC%A0&amp;page=2" in client.get(address, {"q": "张"}).text
    assert len(client.get(address, {"q": "张", "page": "99"}).context["page"]) == 10
    assert "No member has that name" in client.get(address, {"q": "%", "page": "x"}).text


@pytest.mark.parametrize("page", ["members", "log"])
@pytest.mark.slow
def test_queries_do_not_grow_with_the_rows(club, organiser, client_of, page):
    client, counts = client_of(organiser), []
    for size in (1, 30):
        links.issue_links(club, people.create_players(["张"] * size, club), actor=organiser)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/clubs/{club.slug}/{page}/").text.count("张") >= size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_role_change_is_logged_and_closes_sockets(club, organiser, referee, client_of, dropped):
    client = client_of(organiser)
    client.post(reverse("accounts:member", args=[club.slug, referee.public_id]), {"role": "player"})
    assert role_in(referee, club.pk) == Role.PLAYER
    assert dropped == [group_of(referee)]
    assert AuditRecord.objects.get(actor=organiser, subject=referee).detail == {
        "from": "referee",
        "to": "player",
    }
    assert "Referee → Player" in client.get(f"/clubs/{club.slug}/log/").text
    assert "Nothing has been logged" in client.get(f"/clubs/{club.slug}/log/?action=anonymised").text


def test_an_official_needs_a_password(club, organiser, players, with_password):
    with pytest.raises(Refused, match="needs a password"):
        clubs.change_role(club, players[0], Role.REFEREE, actor=organiser)
    clubs.change_role(club, with_password(players[0]), Role.REFEREE, actor=organiser)
    assert role_in(players[0], club.pk) == Role.REFEREE


def test_the_last_organiser_stays(club, organiser, client_of):
    client, page = client_of(organiser), reverse("accounts:member", args=[club.slug, organiser.public_id])
    for address in (page, f"{page}remove/", "/profile/anonymise/"):
        assert "would have no organiser" in client.post(address, {"role": "referee"}, follow=True).text
    member(club, "second", Role.ORGANISER)
    assert client.post(f"{page}remove/").url == "/profile/"
    assert role_in(organiser, club.pk) is None


def test_removing_a_player_ends_their_card(client, club, organiser, link, who):
    client.post(link.path)
    clubs.remove_member(club, link.user, actor=organiser)
    assert who(client) is None
    Membership.objects.create(club=club, user=link.user)
    assert client.post(link.path).status_code == 404


def test_creating_and_renaming_clubs(organiser, referee, client_of):
    client = client_of(organiser)
    pages = [
        client.post("/new-club/", {"club_name": n}).url for n in ("East Side", "East Side", "城东", "城东")
    ]
    assert pages[0] == "/clubs/east-side/members/"
    assert len(set(pages)) == 4
    client.post("/clubs/east-side/rename/", {"club_name": "城西"})
    assert Club.objects.get(slug="east-side").name == "城西"
    assert client_of(referee).post("/new-club/", {"club_name": "Mine"}).status_code == 403


@pytest.mark.slow
def test_the_admin_shows_no_secret_and_edits_no_record(link, client_of):
    client = client_of(User.objects.create_superuser("owner"))
    for row in (link, link.club, link.user.memberships.get(), AuditRecord.objects.get(), link.user):
        base = f"/admin/accounts/{row._meta.model_name}/"
        for address in (f"{base}?q=a", f"{base}{row.pk}/change/"):
            page = client.get(address)
            assert page.status_code == 200
            assert link.nonce not in page.text
            assert link.code_digest not in page.text
        assert client.post(f"{base}add/").status_code == 403
        assert client.post(f"{base}{row.pk}/delete/", {"post": "yes"}).status_code == 403
        assert client.post(f"{base}{row.pk}/change/").status_code == (200 if row == link.user else 403)


def test_the_owner_can_shut_someone_out(players, client_of, who, dropped):
    phone, owner = client_of(players[0]), client_of(User.objects.create_superuser("owner"))
    owner.post(f"/admin/accounts/user/{players[0].pk}/change/", {"username": "player0", "name": "陈东"})
    assert who(phone) is None
    assert dropped == [group_of(players[0])]
