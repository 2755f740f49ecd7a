import pytest

from accounts import people
from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, play_to_the_end
from tournaments.series.services import create_series


@pytest.fixture
def cup(club, players):
    """Finished, public, and with 陈东 masked."""
    people.update_profile(players[0], name="陈东", is_masked=True)
    plan = [{"system": "swiss", "rounds": 2}, {"system": "knockout", "takes": {"stage": 1, "places": [1, 2]}}]
    tournament = make_tournament(club, 4, people=players, slug="cup", plan=plan)
    play_to_the_end(tournament)
    tournament.refresh_from_db()
    return tournament


@pytest.fixture
def season(club, cup, players):
    """A series of the cup and of two events that the public is not shown."""
    hidden = [
        make_tournament(
            club, 2, people=players, slug=kind, name=f"内部赛{kind}", visibility=kind, format="knockout"
        )
        for kind in ("private", "unlisted")
    ]
    for tournament in hidden:
        play_to_the_end(tournament)
    return create_series(club, by=SYSTEM, name="联赛", slug="league", tournaments=[cup, *hidden])
