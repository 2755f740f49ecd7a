import pytest

from accounts.actors import SYSTEM
from accounts.models import Role
from tests.support.people import member
from tests.support.tables import get_ready, seeded_secrets
from tests.support.tournaments import make_tournament, open_tables
from tournaments.services.draws import draw_round
from tournaments.services.rounds import start_round

_PATIENT = {f"{name}_seconds": 600 for name in ("tribute", "return", "lead", "play")}


@pytest.fixture
def first_table(club, players):
    """Starts a tournament whose first entries are `players`, and gives the first table of its first round."""

    def first_table(entries=2, people=players, **settings):
        tournament = make_tournament(club, entries, people=people, **_PATIENT | settings)
        round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM, secrets=seeded_secrets(1))
        return open_tables(round)[0]

    return first_table


@pytest.fixture
def online(first_table):
    """Four people in the first hand of a match of two."""
    pairing = first_table(is_online=True, match_hands=2, match_minutes=60)
    get_ready(pairing.match)
    pairing.match.refresh_from_db()
    return pairing


@pytest.fixture
def real(first_table):
    return first_table()


@pytest.fixture
def colleague(club):
    return member(club, "colleague", Role.REFEREE, "孙裁判")
