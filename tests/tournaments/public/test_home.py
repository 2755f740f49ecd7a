import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from games.models import Match
from tests.support.people import member
from tests.support.tournaments import (
    enter_results,
    make_tournament,
    open_tables,
    play_to_the_end,
    start_next_round,
)
from tournaments.demo import ensure_demo
from tournaments.public.selectors import participations_of
from tournaments.services.announcements import announce
from tournaments.services.entries import NewEntry, add_entry


@pytest.fixture
def home(client):
    def home(user):
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client.get("/").text

    return home


def test_a_players_day(home, club, players):
    tournament = make_tournament(club, 2, people=players, round_count=2)
    assert "You are entered as number 1" in home(players[0])
    round = start_next_round(tournament)
    announce(tournament, "十二点吃饭", by=SYSTEM)
    (pairing,) = open_tables(round)
    (participation,) = participations_of(players[0])
    assert pairing.seating[participation.seat].user == players[0]
    assert participation.partner.user == players[1]
    assert {player.user for player in participation.opponents} == set(players[2:])
    html = home(players[0])
    assert reverse("scorekeeping:table", args=[pairing.token]) in html
    assert "十二点吃饭" in html
    enter_results(round)
    assert 'You won <span class="badge">K : 8<' in home(players[0])
    assert 'You lost <span class="badge">8 : K<' in home(players[2])
    assert participations_of(players[2])[0].place.rank == 2


def test_a_bye_and_the_final_rank(home, club, players):
    tournament = make_tournament(club, 2, round_count=1)
    add_entry(tournament, NewEntry(players[:2]), by=SYSTEM)
    start_next_round(tournament)
    assert "You have a bye in round 1" in home(players[0])
    finished = play_to_the_end(make_tournament(club, 2, people=players[2:], round_count=1))
    assert "The tournament is over" in home(players[2])
    assert [(each.tournament, each.place.rank) for each in participations_of(players[2])] == [(finished, 1)]


def test_the_match_that_is_due_comes_first_and_leads_to_its_online_table(home, club, players):
    make_tournament(club, 2, people=players)
    online = make_tournament(club, 2, people=players, is_online=True)
    (pairing,) = open_tables(start_next_round(online))
    assert participations_of(players[0])[0].tournament == online
    assert pairing.match.get_absolute_url() in home(players[0])


def test_a_teams_player_gets_their_own_table_and_a_reserve_none(club, players):
    reserve = member(club, "reserve")
    tournament = make_tournament(club, 1, format="team")
    add_entry(tournament, NewEntry([*players, reserve]), by=SYSTEM)
    start_next_round(tournament)
    assert [participations_of(user)[0].pairing.slot for user in players] == [0, 0, 1, 1]
    assert not participations_of(reserve)[0].has_table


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
