from datetime import timedelta
from unittest import mock

import pytest
from django.urls import reverse
from django.utils import timezone

from games.models import Match
from tests.support.tournaments import (
    make_tournament,
    play_to_the_end,
)
from tournaments.demo import ensure_demo


@pytest.fixture
def home(client):
    def home(user):
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client.get("/").text

    return home


def test_a_player_is_led_to_their_screen_until_days_after_the_end(home, club, players):
    screen = reverse("screen:screen")
    assert screen not in home(players[0])
    tournament = make_tournament(club, 2, people=players, round_count=1)
    assert screen in home(players[0])
    play_to_the_end(tournament)
    assert screen in home(players[0])
    later = timezone.now() + timedelta(days=4)
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert screen not in home(players[0])


def test_officials_get_the_links_of_their_role(home, club, organiser, referee, players):
    tournament = make_tournament(club, 2)
    desk, members = (
        reverse("referee:desk", args=[tournament.slug]),
        reverse("accounts:members", args=[club.slug]),
    )
    pages = [home(user) for user in (organiser, referee, players[0])]
    assert [(desk in html, members in html) for html in pages] == [
        (True, True),
        (True, False),
        (False, False),
    ]


@pytest.mark.slow
def test_tournaments_are_paginated(client, club):
    for number in range(13):
        make_tournament(club, 0, name=f"月赛{number}")
    assert [client.get("/", {"page": page}).text.count("月赛") for page in (1, 2, "x")] == [12, 1, 12]


def test_a_stranger_takes_a_demo_seat_after_giving_a_name(client, db):
    seat = reverse("public:demo_seat")
    assert seat not in client.get("/").text
    ensure_demo()
    assert seat in client.get("/").text
    assert client.get(seat).url == "/"
    asked = client.post(seat).url
    assert client.post(asked, {"name": "过客"}).url == seat
    table = client.get(seat).url
    match = Match.objects.get(seats__user__name="过客")
    assert table == match.get_absolute_url()


def test_a_casual_match_in_play_is_a_tap_away(client, players):
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    assert "Go back in" not in client.get("/").text
    client.post(reverse("casual:practise"))
    assert "Go back in" in client.get("/").text
