import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import _secrets, clubs, links, people
from accounts.addresses import absolute_url, links_stay_in_the_hall, links_stay_on_this_machine
from accounts.models import AuditRecord, Club, Membership, PersonalLink, Role, User
from accounts.sockets import group_of, visitor_of
from core.errors import Refused


def test_a_preview_signs_nobody_in_and_uses_nothing_up(client, link, who):
    preview = client.get(link.path)
    assert "I am 陈东, go on" in preview.text
    assert "no-store" in preview["Cache-Control"]
    assert who(client) is None
    for phone in (client, Client()):
        assert phone.post(link.path).url == "/screen/"
        assert who(phone) == link.user


def test_reprinting_gives_the_same_cards_and_is_logged(club, organiser, players):
    first, second = (links.issue_links(club, players, actor=organiser) for _ in range(2))
    cards = [{pk: (link.path, link.code) for pk, link in batch.items()} for batch in (first, second)]
    assert cards[0] == cards[1]
    assert len(set(cards[0].values())) == 4
    records = AuditRecord.objects.filter(action="link_issued", actor=organiser, subject=players[0], club=club)
    assert [record.detail["again"] for record in records.order_by("pk")] == [False, True]


def test_the_queries_do_not_grow_with_the_cards(club, organiser):
    counts = []
    for size in (2, 100):
        batch = people.create_players(["张三"] * size, club)
        for _ in ("print", "reprint"):
            with CaptureQueriesContext(connection) as queries:
                assert (
                    len(
                        {
                            (c.user.pk, c.code)
                            for c in links.issue_links(club, batch, actor=organiser).values()
                        }
                    )
                    == size
                )
            counts.append(len(queries))
    assert counts[:2] == counts[2:]


def test_the_database_without_the_key_opens_nothing(client, link, settings, club, organiser):
    path, code = link.path, link.code.replace(" ", "")
    stored = str(list(PersonalLink.objects.values()))
    assert path[-20:-1] not in stored
    assert code not in stored
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    forged = link.path
    settings.SECRET_KEY = key
    assert client.post(forged).status_code == 404


def test_cards_printed_after_a_change_of_key_work(client, link, settings, club, organiser, who):
    settings.SECRET_KEY = "another key"
    client.post("/code/", {"code": links.issue_link(club, link.user, actor=organiser).code})
    assert who(client) == link.user


def test_a_code_that_collides_is_drawn_again(club, organiser, players, link, monkeypatch):
    real = _secrets.code_for
    nonces = iter(["a" * 16, "b" * 16])
    monkeypatch.setattr(_secrets, "new_nonce", lambda: next(nonces))
    monkeypatch.setattr(
        _secrets, "code_for", lambda nonce: real(link.nonce if nonce[0:9] == "a" * 9 else nonce)
    )
    assert links.issue_link(club, players[1], actor=organiser).nonce == "b" * 16


def test_revoking_ends_the_links_sessions_only(client, link, club, organiser, client_of, who, dropped):
    guest_session = client_of(link.user)
    client.post(link.path)
    scope = {"headers": [(b"cookie", f"sessionid={client.cookies['sessionid'].value}".encode())]}
    assert visitor_of(scope) == link.user

    links.revoke_link(club, link.user, actor=organiser)
    assert dropped == [group_of(link.user)]
    assert visitor_of(scope) == AnonymousUser()
    fresh = links.issue_link(club, link.user, actor=organiser)
    assert (fresh.path, fresh.code) != (link.path, link.code)
    assert who(client) is None
    assert client.post(link.path).status_code == 404
    assert "no longer work" in client.post("/code/", {"code": link.code}).text
    assert who(guest_session) == link.user
    assert AuditRecord.objects.filter(action="link_revoked", subject=link.user).count() == 1


def _join_elsewhere(person):
    Membership.objects.create(club=Club.objects.create(slug="other", name="Other"), user=person)


MORE_THAN_A_PLAYER = {
    "password": lambda person: people.set_credentials(person, username="chen", password="x"),
    "referee": lambda person: person.memberships.update(role=Role.REFEREE),
    "organiser": lambda person: person.memberships.update(role=Role.ORGANISER),
    "owner": lambda person: User.objects.filter(pk=person.pk).update(is_superuser=True),
    "staff": lambda person: User.objects.filter(pk=person.pk).update(is_staff=True),
    "inactive": lambda person: User.objects.filter(pk=person.pk).update(is_active=False),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", MORE_THAN_A_PLAYER)
def test_a_link_never_opens_more_than_a_player_of_the_club(client, link, club, organiser, who, change):
    earlier = Client()
    earlier.post(link.path)
    MORE_THAN_A_PLAYER[change](link.user)
    with pytest.raises(Refused, match="only for players"):
        links.issue_link(club, link.user, actor=organiser)
    assert client.post(link.path).status_code == 404
    client.post("/code/", {"code": link.code})
    assert who(client) is None
    assert who(earlier) is None


def test_a_player_in_two_clubs_keeps_the_first_clubs_card(client, link, club, organiser, who):
    _join_elsewhere(link.user)
    other = Club.objects.get(slug="other")
    Membership.objects.create(club=other, user=organiser, role=Role.ORGANISER)
    client.post("/code/", {"code": link.code})
    assert who(client) == link.user
    assert links.issue_link(club, link.user, actor=organiser) == link
    with pytest.raises(Refused, match="first club"):
        links.issue_link(other, link.user, actor=organiser)


def test_only_the_clubs_organiser_issues_and_revokes(club, organiser, referee, link):
    for service in (links.issue_link, links.revoke_link):
        with pytest.raises(Refused, match="Only an organiser"):
            service(club, link.user, actor=referee)
    other = clubs.create_club("Other", actor=organiser)
    assert links.issue_links(other, [link.user], actor=organiser) == {}
    links.revoke_link(other, link.user, actor=organiser)
    assert not PersonalLink.objects.get().is_revoked


@pytest.mark.parametrize("token", ["x", "掼蛋" * 20, "0" * 40])
@pytest.mark.parametrize("kind", ["go", "setup", "invitation", "rescue"])
def test_an_unknown_link_says_what_to_do(client, db, kind, token):
    response = client.get(f"/{kind}/{token}/")
    assert response.status_code == 404
    assert "This link does not work" in response.text


@pytest.mark.parametrize(
    ("host", "public", "lan", "expected"),
    [
        ("localhost:8000", "https://club.example", "http://192.168.1.5:8000", "https://club.example"),
        ("localhost:8000", "", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("[::1]:8000", "", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0:8000", "", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("10.0.0.2:8000", "", "http://192.168.1.5:8000", "http://10.0.0.2:8000"),
        ("127.0.0.1:8000", "", "", "http://127.0.0.1:8000"),
    ],
)
def test_the_address_in_links(rf, settings, host, public, lan, expected):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    request = rf.get("/", headers={"host": host})
    assert absolute_url(request, "/code/") == f"{expected}/code/"
    assert links_stay_on_this_machine(request) == ("127.0.0.1" in expected)
    assert links_stay_in_the_hall(request) == ("192.168.1.5" in expected)
