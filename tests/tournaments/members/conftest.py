import pytest
from django.test import Client

from core.caching import clear_versioned_caches
from core.ratelimits import reset_rate_limits
from tests.support.api import Script
from tournaments.api.tokens import issue_token


@pytest.fixture(autouse=True)
def _fresh_caches():
    reset_rate_limits()
    clear_versioned_caches()


@pytest.fixture
def script(club, organiser):
    return Script(issue_token(club, "website", by=organiser))


@pytest.fixture
def desk(organiser):
    client = Client()
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    return client
