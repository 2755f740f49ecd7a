"""Single matches between named people, for tests of ratings."""

from django.contrib.auth.models import AnonymousUser

from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, open_tables, start_next_round, win_for
from tournaments.ladder.selectors import ladder_of
from tournaments.services.results import record_result

STRANGER = AnonymousUser()


def seat(club, people, **settings):
    """A started match in a new tournament: the first two people are East-West, the others North-South."""
    (pairing,) = open_tables(start_next_round(make_tournament(club, 2, people=people, **settings)))
    assert pairing.seating[0].user == people[0]
    return pairing


def play(club, people, result=None, **settings):
    """The first two win, unless `result` says otherwise."""
    pairing = seat(club, people, **settings)
    record_result(pairing, result or win_for(0), by=SYSTEM)
    pairing.refresh_from_db()
    return pairing


def ratings(club, visitor=STRANGER, season=None):
    return {row.person: row.rating for row in ladder_of(club, visitor, season).rows}
