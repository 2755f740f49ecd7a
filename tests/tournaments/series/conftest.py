import pytest

from accounts.actors import SYSTEM
from accounts.people import create_players
from core.caching import clear_versioned_caches
from tests.support.api import Script
from tests.support.tournaments import play_to_the_end
from tournaments.api.tokens import issue_token
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.tournaments import create_tournament


@pytest.fixture(autouse=True)
def _fresh_caches():
    clear_versioned_caches()


@pytest.fixture
def script(club, organiser):
    return Script(issue_token(club, "tests", by=organiser))


@pytest.fixture
def who(club):
    """Members by letter."""
    return dict(zip("ABCDEFGH", create_players("ABCDEFGH", club), strict=True))


@pytest.fixture
def night(club, who):
    """Plays a round robin of the pairs, such as "AB CD@East", which they finish in that order."""

    def play(slug, pairs, *, finish=True, **settings):
        settings = {"name": slug, "format": "round_robin"} | settings
        tournament = create_tournament(club, by=SYSTEM, slug=slug, **settings)
        written = [pair.partition("@") for pair in pairs.split()]
        entries = [NewEntry([who[each] for each in names], club=place) for names, _, place in written]
        add_entries(tournament, entries, by=SYSTEM)
        if finish:
            play_to_the_end(tournament)
        return tournament

    return play
