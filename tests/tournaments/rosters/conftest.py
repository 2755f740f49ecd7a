import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def desk(client, organiser):
    """The organiser's browser."""
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    return client
