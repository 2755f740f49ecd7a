import io
from datetime import timedelta
from importlib import import_module
from urllib.parse import urlsplit

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import translation

from accounts.forms import CredentialsForm
from accounts.models import OneTimeLink, User
from accounts.sockets import group_of


def sign_in(client, username, password):
    return client.post("/login/", {"username": username, "password": password})


def rescue_path(username):
    output = io.StringIO()
    call_command("login_link", username, stdout=output, stderr=io.StringIO())
    return urlsplit(output.getvalue().strip()).path


def test_signing_in_and_out(client, organiser, with_password, password, who, dropped):
    with_password(organiser)
    assert sign_in(client, "Organiser ", password).url == "/"
    assert client.get("/logout/").status_code == 405
    assert who(client) == organiser
    dropped.clear()
    client.post("/logout/")
    assert who(client) is None
    assert dropped == [group_of(organiser)]


def test_guessing_locks_out_one_username_until_a_rescue(client, organiser, referee, with_password, password):
    with_password(organiser), with_password(referee)
    for spelling in ("organiser", "Organiser", "ORGANISER", "oRganiser", "orGaniser"):
        sign_in(client, spelling, "guess")
    locked = sign_in(client, "organiser", password)
    assert locked.status_code == 429
    assert "Too many wrong passwords" in locked.text
    assert sign_in(Client(), "referee", password).status_code == 302
    rescue_path("organiser")
    assert sign_in(client, "organiser", password).status_code == 302


def test_a_rescue_link_works_once_and_sets_one_password(client, organiser, with_password, credentials, who):
    with_password(organiser)
    replaced, path = rescue_path("organiser"), rescue_path("organiser")
    assert client.get(replaced).status_code == 404
    assert client.get(path).status_code == 200
    assert who(client) is None
    form = client.post(path).url
    assert Client().post(path).status_code == 404
    assert client.post(form, credentials).status_code == 302
    assert who(client).username == "laowang"
    assert "current_password" in client.get(form).text


def test_a_rescue_link_expires(client, organiser):
    path = rescue_path("organiser")
    OneTimeLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=30))
    assert client.post(path).status_code == 404


@pytest.mark.parametrize("typed", ["nobody", "\udcd5\udcc5"])
def test_an_unknown_username_lists_the_organisers(organiser, with_password, typed):
    with_password(organiser)
    with pytest.raises(CommandError, match=r"Nobody has the username.*: organiser$"):
        rescue_path(typed)


def test_a_change_needs_the_old_password_and_signs_other_devices_out(
    organiser, with_password, client_of, credentials, password, who
):
    laptop, phone = client_of(with_password(organiser)), client_of(organiser)
    refused = laptop.post("/profile/password/", credentials | {"current_password": "guess"})
    assert "not your current password" in refused.text
    laptop.post("/profile/password/", credentials | {"current_password": password})
    assert (who(laptop), who(phone)) == (organiser, None)
    assert sign_in(phone, "laowang", password).status_code == 302


def test_guessing_the_old_password_meets_the_lockout(organiser, with_password, client_of, credentials):
    client = client_of(with_password(organiser))
    guess = credentials | {"current_password": "guess"}
    assert [client.post("/profile/password/", guess).status_code for _ in range(5)] == [200] * 4 + [429]


def test_a_failed_attempt_keeps_nothing_that_was_typed(organiser, with_password, client_of, credentials):
    client = client_of(with_password(organiser))
    for _ in range(2):
        client.post("/profile/password/?secret=1", credentials | {"current_password": "guess"})
        assert list(AccessAttempt.objects.values_list("get_data", "post_data")) == [("", "")]


def test_the_upgrade_removes_the_passwords_that_were_stored(client, organiser):
    sign_in(client, "organiser", "guess")
    AccessAttempt.objects.update(post_data="current_password=hunter2")
    import_module("accounts.migrations.0005_forget_typed_passwords").forget(apps, connection.schema_editor())
    assert list(AccessAttempt.objects.values_list("post_data", "failures_since_start")) == [("", 1)]


def test_trying_during_a_lockout_does_not_lengthen_it(client, organiser, with_password, password):
    with_password(organiser)
    for _ in range(5):
        sign_in(client, "organiser", "guess")
    for status in (429, 302):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=8))
        assert sign_in(client, "organiser", password).status_code == status


def test_a_player_who_sets_a_password_stays_signed_in_and_the_card_ends(client, link, credentials, who):
    client.post(link.path)
    client.post("/profile/password/", credentials)
    assert who(client).has_password
    assert Client().post(link.path).status_code == 404


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"username": "ORGANISER"}, "Someone else has that username"),
        ({"username": "lao wang"}, "Enter a valid username"),
        ({"password_again": "something else"}, "The two passwords differ"),
        ({"password": "12345678", "password_again": "12345678"}, "entirely numeric"),
    ],
)
def test_unusable_credentials(organiser, players, client_of, credentials, change, message):
    assert message in client_of(players[0]).post("/profile/password/", credentials | change).text
    assert not User.objects.get(pk=players[0].pk).has_password


def test_a_guest_gives_only_a_name_and_is_made_once(client, db, who):
    assert "required" in client.post("/guest/", {"name": " \u200b "}).text
    for _ in range(2):
        assert client.post("/guest/?next=/profile/", {"name": " 老\u202e 张\n"}).url == "/profile/"
    assert who(client) == User.objects.get(name="老 张")
    assert User.objects.count() == 1


@pytest.mark.parametrize("target", ["https://elsewhere.example/", "//elsewhere.example", "/\\a.example", "x"])
def test_next_stays_on_this_site(client, db, target):
    assert client.post("/guest/", {"name": "张", "next": target}).url == "/"


def test_every_fault_of_a_weak_password_is_told_in_chinese():
    with translation.override("zh-hans"):
        errors = list(CredentialsForm({"password": "123456"}).errors["password"])
    assert errors == ["密码至少要 8 位。", "这个密码太常见了。", "密码只包含数字。"]
