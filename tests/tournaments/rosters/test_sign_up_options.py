from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from accounts import details
from accounts.actors import SYSTEM
from accounts.people import create_players
from tests.support.api import Script
from tests.support.tournaments import make_tournament
from tournaments.api.tokens import issue_token
from tournaments.models import Step
from tournaments.rosters.models import GivenDetails
from tournaments.rosters.selectors import waiting_singles
from tournaments.selectors.entries import would_be_admitted
from tournaments.services.attendance import withdraw
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.tournaments import update_tournament
from tournaments.services.undoing import undo


@pytest.fixture
def event(club):
    return make_tournament(club, 0, slug="cup", signup_open=True, signup_alone=True, entry_fee="每人20元")


@pytest.fixture
def script(club, organiser):
    return Script(issue_token(club, "website", by=organiser))


def sign_up(query="", client=None, **form):
    address = reverse("rosters:sign_up", args=["cup"]) + query
    return (client or Client()).post(address, {"token": uuid4(), **form}, follow=True)


@pytest.mark.slow
def test_singles_are_paired_with_their_payments_and_wait_again_if_the_partner_cancels(event, script):
    pages = [sign_up("?alone=1", player1=name, club="一中") for name in ("张三", "李四")]
    assert "You are waiting for a partner" in pages[0].text
    assert "has already entered" in sign_up("?alone=1", player1="张三").text
    singles = script.rows("tournaments/cup/singles/")
    script.post(f"tournaments/cup/singles/{singles[1]['id']}/pay/")
    script.post(
        "tournaments/cup/partners/", players=[{"id": row["player"]} for row in singles], pairing="lot"
    )
    entry = event.entries.get()
    assert (entry.club, {str(p): p.has_paid for p in entry.members}) == (
        "一中",
        {"张三": False, "李四": True},
    )
    first, second = (page.request["PATH_INFO"] for page in pages)
    assert "李四" in Client().get(first).text

    Client().post(first)
    assert event.entries.get().status == "withdrawn"
    assert [(str(each), each.has_paid) for each in waiting_singles(event)] == [("李四", True)]
    assert "You are waiting for a partner" in Client().get(second).text
    undo(event, by=SYSTEM)
    assert (event.entries.get().status, waiting_singles(event)) == ("active", [])


def test_a_single_who_finds_a_partner_waits_no_longer(event):
    page = sign_up("?alone=1", player1="张三")
    sign_up(player1="张三", player2="李四")
    assert waiting_singles(event) == []
    Client().post(page.request["PATH_INFO"])
    assert event.entries.get().is_active


def test_nobody_signs_up_alone_unless_the_event_allows_it(event):
    update_tournament(event, by=SYSTEM, signup_alone=False)
    assert sign_up("?alone=1", player1="张三").context["form"].errors.keys() == {"player2"}


def test_a_contact_and_sex_stay_private_and_overwrite_nothing(event, club, script, organiser, client):
    update_tournament(event, by=SYSTEM, asks_contact=True, asks_sex=True)
    [known] = create_players(["张三"], club)
    details.store(club.pk, {known.pk: {"contact": "13900000000"}})
    names = {"player1": "张三", "player2": "李四"}
    assert sign_up(**names).context["form"].errors.keys() == {"sex_player1", "sex_player2", "contact"}
    page = sign_up(**names, sex_player1="male", sex_player2="female", contact="13811112222")
    rows = script.rows("tournaments/cup/sign-ups/?private=true")
    assert [(row["sex"], row["contact"], row["given"]) for row in rows] == [
        ("male", "13900000000", "13811112222"),
        ("female", "", ""),
    ]
    recorded = dict(club.memberships.filter(user__name__in=names.values()).values_list("user__name", "sex"))
    assert recorded == {"张三": "", "李四": "female"}
    others = [page.text, script.get("tournaments/cup/sign-ups/"), script.get("tournaments/cup/entries/")]
    assert "13811112222" not in f"{others}{list(Step.objects.values('changes'))}"
    client.force_login(organiser)
    assert "13811112222" in client.get(reverse("rosters:entry", args=["cup", rows[0]["entry"]])).text
    script.post(f"clubs/{club.slug}/members/{known.public_id}/anonymise/")
    assert not GivenDetails.objects.exists()


def test_payments_are_marked_for_an_entry_or_a_player(event, script, organiser, client):
    first, second = add_entries(event, [NewEntry(["甲", "乙"]), NewEntry(["丙", "丁"])], by=SYSTEM)
    client.force_login(organiser)
    client.post(reverse("rosters:act", args=["cup", first.pk, "pay"]))
    script.post(f"tournaments/cup/entries/{second.pk}/pay/", positions=[1])
    assert [row["has_paid"] for row in script.rows("tournaments/cup/sign-ups/")] == [True, True, False, True]
    assert list(client.get(reverse("rosters:entries", args=["cup"]), {"show": "unpaid"}).context["page"]) == [
        second
    ]
    assert "paid" not in str(Script().get("tournaments/cup/entries/"))


def test_a_workplace_holds_no_more_places_than_its_quota(event):
    def statuses():
        return "".join(status[0] for status in event.entries.values_list("status", flat=True))

    event = update_tournament(event, by=SYSTEM, workplace_quota=1, capacity=3)
    clubs = ["ABC 公司", "abc公司", "二中", "二中"]
    assert would_be_admitted(event, clubs) == [True, False, True, False]
    entries = add_entries(
        event, [NewEntry([f"甲{n}", f"乙{n}"], club=c) for n, c in enumerate(clubs)], by=SYSTEM
    )
    assert statuses() == "awaw"
    assert sign_up(player1="张三", player2="李四").context["form"].errors.keys() == {"club"}
    assert "二中 has used its quota of 1" in sign_up(player1="张三", player2="李四", club="二 中").text
    withdraw(entries[2], by=SYSTEM)
    assert list(event.entries.filter(status="active")) == [entries[0], entries[3]]
    update_tournament(event, by=SYSTEM, workplace_quota=2)
    assert list(event.entries.filter(status="active")) == [entries[0], entries[1], entries[3]]
