from datetime import timedelta

from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts import guests
from accounts.models import GuestArrival, User


def arrive(address):
    return Client(REMOTE_ADDR=address).post(reverse("accounts:guest"), {"name": "老王"})


def test_a_network_makes_only_so_many_guests_an_hour(db, monkeypatch):
    monkeypatch.setattr(guests, "_GUESTS_AN_ADDRESS", 2)
    assert [arrive(f"2001:db8::{n}").status_code for n in (1, 2)] == [302, 302]
    assert "Too many new guests from this network" in arrive("2001:db8::3").text
    assert User.objects.count() == 2
    assert arrive("192.0.2.7").status_code == 302
    GuestArrival.objects.update(at=F("at") - timedelta(hours=1))
    assert arrive("2001:db8::3").status_code == 302
    assert (User.objects.count(), GuestArrival.objects.count()) == (4, 1)
