import itertools
from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.links import link_eligible_players, person_opened_by, unprivileged_players
from accounts.models import Club, Membership, Role, User
from accounts.sessions import PersonalLinkBackend, SessionStore


def test_a_session_that_django_stored_opens_until_it_expires(db):
    stored = DjangosStore()
    stored["name"] = "陈东"
    stored.save()
    assert SessionStore(stored.session_key)["name"] == "陈东"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)


@pytest.mark.parametrize("role", Role)
def test_a_links_session_opens_exactly_the_unprivileged_players(link, role):
    Membership.objects.filter(user=link.user).update(role=role)
    flags = ("is_active", "is_staff", "is_superuser")
    for values in itertools.product((True, False), repeat=len(flags)):
        User.objects.filter(pk=link.user_id).update(**dict(zip(flags, values, strict=True)))
        expected = unprivileged_players().filter(pk=link.user_id).first()
        assert PersonalLinkBackend().get_user(link.user_id) == expected


@pytest.mark.parametrize("role", Role)
@pytest.mark.slow
def test_a_link_opens_exactly_those_who_may_have_one(link, role):
    Membership.objects.create(user=link.user, club=Club.objects.create(name="Later", slug="later"), role=role)
    names = ("is_active", "is_staff", "is_superuser", "password")
    for values in itertools.product(*[(True, False)] * 3, ("", "!unusable", "hash")):
        User.objects.filter(pk=link.user_id).update(**dict(zip(names, values, strict=True)))
        for link.club in Club.objects.all():
            assert person_opened_by(link) == link_eligible_players(link.club).filter(pk=link.user_id).first()
