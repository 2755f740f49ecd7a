from functools import partial

import pytest

from tests.support.api import Script
from tests.support.events import Event
from tournaments.api.tokens import issue_token


@pytest.fixture
def new_event(club, organiser):
    return partial(Event, Script(issue_token(club, "tests", by=organiser)), seed=7)
