import pytest
from django.test import Client

from core.ratelimits import reset_rate_limits
from games.replay import policies
from games.services.clocks import play_out
from tests.support.replays import AdjustablePolicy
from tests.support.tables import BOTS, make_match, seeded_secrets


@pytest.fixture(autouse=True)
def fresh_allowance():
    reset_rate_limits()


@pytest.fixture
def policy(monkeypatch):
    policy = AdjustablePolicy()
    monkeypatch.setitem(policies._policies, "test", policy)
    return policy


@pytest.fixture
def finished(db):
    """Two hands by bots, the second with tribute."""
    match = make_match(BOTS, max_hands=2)
    play_out(match, seeded_secrets(1))
    return match


@pytest.fixture
def client():
    return Client(headers={"Accept-Language": "zh-hans"})
