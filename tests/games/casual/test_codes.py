import time

import pytest
from django.urls import reverse

from core.ratelimits import reset_rate_limits
from games.casual import codes, services

LIMITED = "Too many wrong room codes"


@pytest.fixture
def room(players):
    yield services.open_practice(players[0])
    reset_rate_limits()


def guess(client, count, address="203.0.113.7"):
    """Half by the form and half by the address. No room's code begins with 0."""
    for number in range(count):
        path = f"/play/{number:06}/" if number % 2 else f"/play/?code={number:06}"
        assert "No table has this code" in client.get(path, REMOTE_ADDR=address).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("guesser", "neighbour", "stranger"),
    [("203.0.113.7", "203.0.113.7", "203.0.113.8"), ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")],
)
def test_guessing_stops_for_that_network_until_time_has_passed(
    client, room, monkeypatch, guesser, neighbour, stranger
):
    guess(client, codes.MAX_WRONG_CODES, guesser)
    for path in (room.get_absolute_url(), f"{reverse('casual:lobby')}?code={room.code}", "/play/099999/"):
        assert LIMITED in client.get(path, REMOTE_ADDR=neighbour).text
    assert client.get(room.get_absolute_url(), REMOTE_ADDR=stranger).status_code == 200

    later = time.time() + codes.WINDOW_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(room.get_absolute_url(), REMOTE_ADDR=guesser).status_code == 200


def test_a_guesser_does_not_shut_players_out_of_their_own_room(client, room, players):
    guess(client, codes.MAX_WRONG_CODES)
    for person, status in ((players[0], 200), (players[1], 404)):
        client.force_login(person)
        assert client.get(room.get_absolute_url(), REMOTE_ADDR="203.0.113.7").status_code == status


def test_the_same_wrong_code_counts_once(client, room):
    for _ in range(codes.MAX_WRONG_CODES + 1):
        guess(client, 1)
