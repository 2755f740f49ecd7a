from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.sessions import SessionStore


def test_a_session_that_django_stored_opens_until_it_expires(db):
    stored = DjangosStore()
    stored["name"] = "陈东"
    stored.save()
    assert SessionStore(stored.session_key)["name"] == "陈东"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)
