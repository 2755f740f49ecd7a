import pytest

from core.caching import clear_versioned_caches
from core.ratelimits import reset_rate_limits
from tests.support.api import Script
from tournaments.api.tokens import issue_token


@pytest.fixture(autouse=True)
def _fresh_caches():
    reset_rate_limits()
    clear_versioned_caches()


@pytest.fixture
def secret(club, organiser):
    return issue_token(club, "website", by=organiser)


@pytest.fixture
def script(secret):
    return Script(secret)


@pytest.fixture
def visitor(db):
    return Script()
