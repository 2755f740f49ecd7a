from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.actors import SYSTEM
from core.errors import Refused
from games.models import Match
from tests.support.tournaments import (
    make_tournament,
    open_tables,
    play_round,
    play_to_the_end,
    refused,
    start_next_round,
)
from tournaments.ladder.selectors import ladder_of
from tournaments.models import ResultRecord, Tournament
from tournaments.scorekeeping.selectors import slip_path
from tournaments.scorekeeping.services import add_hand
from tournaments.selectors.tournaments import listed_tournaments
from tournaments.services.cancelling import cancel_tournament, restore_tournament
from tournaments.services.draws import draw_round
from tournaments.services.rounds import schedule_round, start_round
from tournaments.services.tournaments import update_tournament


@pytest.mark.slow
def test_a_trial_leaves_the_lists_and_the_ladder_and_can_come_back(visit, client, club, organiser):
    tournament = make_tournament(club, 2)
    play_round(tournament)
    page = visit(tournament, "cancel/")
    page = page.send(next(e.form for e in page.elements if "danger" in e.attrs.get("class", "")))
    assert "has been cancelled" in page.text
    assert not listed_tournaments(organiser).exists()
    assert not ladder_of(club, organiser).rows
    assert client.get(tournament.get_absolute_url()).status_code != 200
    assert page.path in page.client.get("/").text
    page.press("Restore the tournament")
    assert list(listed_tournaments()) == [tournament]
    assert len(ladder_of(club, organiser).rows) == 4
    assert "Cancelled the tournament." in visit(tournament, "history/").text


@pytest.mark.parametrize(
    ("play", "status"), [(str, "upcoming"), (start_next_round, "running"), (play_to_the_end, "finished")]
)
@pytest.mark.slow
def test_it_is_restored_to_where_it_stood(club, play, status):
    tournament = make_tournament(club, 2, visibility="unlisted")
    play(tournament)
    cancel_tournament(tournament, by=SYSTEM)
    restore_tournament(tournament, by=SYSTEM)
    assert Tournament.objects.values_list("status", "visibility").get() == (status, "unlisted")


def test_nothing_starts_in_a_cancelled_tournament(club):
    tournament = make_tournament(club, 4)
    round = schedule_round(draw_round(tournament, by=SYSTEM), timezone.now() + timedelta(hours=1), by=SYSTEM)
    cancel_tournament(tournament, by=SYSTEM)
    assert tournament.rounds.get().starts_at is None
    with pytest.raises(Refused, match="cancelled"):
        start_round(round, by=SYSTEM)


@pytest.mark.parametrize("setting", [{"visibility": "public"}, {"signup_open": True}, {"round_count": 2}])
def test_a_cancelled_tournament_keeps_its_settings(club, setting):
    tournament = cancel_tournament(make_tournament(club, 2), by=SYSTEM)
    with pytest.raises(Refused, match="cancelled"):
        update_tournament(tournament, by=SYSTEM, **setting)
    assert Tournament.objects.values_list("visibility", "signup_open").get() == ("private", False)


def test_online_tables_close_without_a_result(club):
    tournament = make_tournament(club, 2, is_online=True)
    start_next_round(tournament)
    cancel_tournament(tournament, by=SYSTEM)
    assert Match.objects.get().is_over
    assert not ResultRecord.objects.exists()


@pytest.mark.slow
def test_every_page_that_players_have_open_says_that_it_is_cancelled(club, players, client):
    tournament = make_tournament(club, 2, people=players, match_minutes=60)
    [table] = open_tables(start_next_round(tournament))
    cancel_tournament(tournament, by=SYSTEM)
    client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    pages = ("public:tournament", "wall:projector", "wall:standings", "rosters:sign_up")
    for path in ("/", slip_path(table), *(reverse(page, args=[tournament.slug]) for page in pages)):
        text = client.get(path).text
        assert "cancelled" in text.lower(), path
        for untrue in (
            "Finished",
            "Final standings",
            "is over",
            "data-countdown",
            "data-ends-at",
            "Call the referee",
        ):
            assert untrue not in text, path
    with refused("cancelled"):
        add_hand(table, "02", revision=0)


def test_a_settings_page_says_why_it_saves_nothing(visit, club):
    tournament = cancel_tournament(make_tournament(club, 2), by=SYSTEM)
    page = visit(tournament, "settings/watching/").press("Save", visibility="public")
    assert "The tournament has been cancelled." in page.text
    assert Tournament.objects.get().visibility == "private"
