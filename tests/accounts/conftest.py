import io

import pytest
from django.test import Client
from PIL import Image

from accounts import links, people

_PASSWORD = "two wild hearts"


@pytest.fixture
def client_of():
    def client_of(person):
        client = Client()
        client.force_login(person)
        return client

    return client_of


@pytest.fixture
def who():
    """Who a client is signed in as, judged by a real request."""

    def who(client):
        visitor = client.get("/code/").wsgi_request.user
        return visitor if visitor.is_authenticated else None

    return who


@pytest.fixture
def password():
    return _PASSWORD


@pytest.fixture
def credentials():
    return {"username": "laowang", "password": _PASSWORD, "password_again": _PASSWORD}


@pytest.fixture
def with_password():
    def with_password(person):
        people.set_credentials(person, username=person.username, password=_PASSWORD)
        return person

    return with_password


@pytest.fixture
def link(club, organiser, players):
    return links.issue_link(club, players[0], actor=organiser)


@pytest.fixture
def dropped(monkeypatch):
    """The groups whose sockets are told to close."""
    groups = []
    monkeypatch.setattr("accounts.sockets.push_on_commit", lambda group, message: groups.append(group))
    return groups


@pytest.fixture
def picture():
    def picture(size=(400, 300), kind="PNG", mode="RGB", colour="red"):
        file = io.BytesIO()
        Image.new(mode, size, colour).save(file, kind)
        file.name = f"me.{kind.lower()}"
        file.seek(0)
        return file

    return picture
