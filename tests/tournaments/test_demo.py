import pytest

from accounts.actors import SYSTEM
from games.services import control
from games.verification import all_discrepancies
from tests.support.tables import RULING
from tests.support.tournaments import (
    make_tournament,
    open_tables,
    refused,
)
from tournaments.demo import ensure_demo, take_demo_seat
from tournaments.models import Tournament
from tournaments.services import (
    rounds,
)


def end_the_round(demo):
    for pairing in open_tables(demo.rounds.last()):
        control.set_result(pairing.match, ("5", "2"), 0, RULING)


@pytest.mark.slow
def test_a_visitor_has_a_bots_seat_for_one_match(players):
    with refused("no_demo"):
        take_demo_seat(players[0])
    demo = ensure_demo()
    assert (demo.slug, demo.status, ensure_demo()) == ("demo", "running", demo)

    match = take_demo_seat(players[0])
    assert match.seats.filter(user=players[0]).exists()
    assert take_demo_seat(players[0]) == match != take_demo_seat(players[1])
    end_the_round(demo)
    assert take_demo_seat(players[2]).pairing.round.number == 2
    assert not players[0].places.filter(seats__pairing__round__number=2).exists()
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_finished_demo_is_kept_and_another_follows(players):
    demo = ensure_demo()
    end_the_round(demo)
    rounds.finish_tournament(demo, by=SYSTEM)
    assert take_demo_seat(players[0]).pairing.round.tournament.slug == "demo-2"
    assert Tournament.objects.get(slug="demo").status == "finished"


def test_a_real_tournament_called_demo_is_left_alone(club):
    assert make_tournament(club, 2, slug="demo") != ensure_demo()
