from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from accounts import clubs, invitations, people, setup
from accounts.models import Club, Membership, OneTimeLink, Role, User
from accounts.roles import role_in
from core.errors import Refused
from tests.support.elsewhere import at_once
from tests.support.people import member


def race(*actions):
    """Runs them at once, and returns how many were not refused."""
    return sum(not isinstance(each, Refused) for each in at_once(*actions, expecting=Refused))


def test_the_first_run_makes_an_owner_and_a_club(client, db, credentials, who):
    path = setup.first_run_path()
    assert setup.first_run_path() == path
    assert client.post(path, credentials).status_code == 200
    client.post(path, credentials | {"name": "王主任", "club_name": "西楚"})
    assert role_in(who(client), Club.objects.get(name="西楚").pk) == Role.ORGANISER
    assert client.get("/admin/").status_code == 200
    assert setup.first_run_path() is None
    assert Client().get(path).status_code == 404


def test_only_an_organiser_with_a_password_ends_the_first_run(client, organiser, players, with_password):
    with_password(players[0])
    path = setup.first_run_path()
    assert client.get(path).status_code == 200
    with_password(organiser)
    assert setup.first_run_path() is None
    assert client.get(path).status_code == 404


def test_racing_first_runs_make_one_owner(transactional_db):
    setup.first_run_path()
    link = OneTimeLink.objects.get()
    attempts = [
        lambda n=n: setup.create_owner(link, club_name=n, name=n, username=n, password=n) for n in "abcd"
    ]
    assert race(*attempts) == 1
    assert (User.objects.count(), Club.objects.count()) == (1, 1)


def test_two_organisers_cannot_both_step_down(transactional_db, club, organiser):
    both = [organiser, member(club, "second", Role.ORGANISER)]
    assert race(*(lambda p=p: clubs.change_role(club, p, Role.PLAYER, actor=p) for p in both)) == 1
    assert Membership.objects.filter(role=Role.ORGANISER).count() == 1


def test_racing_acceptances_make_one_referee(transactional_db, club, organiser):
    link = invitations.invite(club, Role.REFEREE, actor=organiser)
    guests = people.create_players("abc")
    assert (
        race(*(lambda g=g: invitations.accept(link, g, username=g.name, password="x") for g in guests)) == 1
    )


@pytest.fixture
def invitation(club, organiser, client_of):
    client_of(organiser).post(f"/clubs/{club.slug}/invitations/", {"role": "referee"})
    return invitations.pending(club).get()


def test_a_newcomer_accepts_once(client, club, invitation, credentials, who):
    taken = client.post(invitation.path, credentials | {"name": "刘", "username": "organiser"})
    assert "Someone else has that username" in taken.text
    assert User.objects.count() == 1
    client.post(invitation.path, credentials | {"name": "刘"})
    assert role_in(who(client), club.pk) == Role.REFEREE
    assert Client().get(invitation.path).status_code == 404


def test_a_player_accepts_as_themselves_and_their_card_ends(client, club, invitation, link, credentials, who):
    other_phone = Client()
    for phone in (client, other_phone):
        phone.post(link.path)
    client.post(invitation.path, credentials)
    assert (who(client), who(other_phone)) == (link.user, None)
    assert role_in(link.user, club.pk) == Role.REFEREE


def test_someone_with_a_password_only_presses_the_button(club, invitation, players, with_password, client_of):
    assert client_of(with_password(players[0])).post(invitation.path).status_code == 302
    assert role_in(players[0], club.pk) == Role.REFEREE


def test_the_sender_neither_uses_it_up_nor_is_demoted(club, organiser, invitation, with_password, client_of):
    assert "You have this role already" in client_of(with_password(organiser)).post(invitation.path).text
    assert role_in(organiser, club.pk) == Role.ORGANISER
    assert invitations.pending(club).count() == 1


@pytest.mark.parametrize("end", ["expired", "withdrawn", "sender removed"])
def test_an_invitation_ends(client, club, organiser, invitation, client_of, end):
    if end == "expired":
        OneTimeLink.objects.update(expires_at=F("expires_at") - timedelta(days=7))
    elif end == "withdrawn":
        client_of(organiser).post(f"/clubs/{club.slug}/invitations/{invitation.pk}/withdraw/")
    else:
        clubs.remove_member(club, organiser, actor=member(club, "second", Role.ORGANISER))
    assert client.get(invitation.path).status_code == 404


def test_a_token_serves_only_its_own_purpose(client, invitation):
    assert client.post(invitation.path.replace("invitation", "rescue")).status_code == 404
