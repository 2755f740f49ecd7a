from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from core.errors import Refused
from games import clock, store
from games.casual import services
from games.casual.models import Room
from games.engine.rules import Rules, make_rules
from games.models import Match
from games.remote.services import create_bot
from games.selectors import seat_of
from games.services import clocks, control, presence, seating
from tests.support.tables import get_ready

FORM = {"preset": "national", "turn_seconds": 15, "max_hands": 4, "minutes": 30, "show_counts": "always"}


def open_room(owner, turn_seconds=30, **options):
    return services.open_room(owner, Rules(), services.table_settings(turn_seconds), **options)


def post(client, user, action, room, **data):
    client.force_login(user)
    return client.post(reverse(f"casual:{action}", args=[room.match.key]), data, follow=True)


def bots_of(room):
    return [seat.bot for seat in store.load(room.match_id).seats]


@pytest.fixture
def room(players):
    return open_room(players[0])


def test_a_room_takes_the_rules_and_limits_and_shows_them(client, players):
    client.force_login(players[0])
    response = client.post(reverse("casual:new"), FORM)
    room = Room.objects.get()
    table = store.load(room.match_id)
    assert response.url == room.match.get_absolute_url()
    assert table.rules == make_rules("national", {"show_counts": "always"})
    assert (table.settings.max_hands, table.settings.time_limit, table.settings.turn_seconds) == (4, 1800, 15)
    assert table.settings.casual
    assert not room.allows_watching
    terms = dict(client.get(room.get_absolute_url()).context["terms"])
    assert terms["The card returned for a tribute"] == "A 10 or lower"
    assert terms["Stop after this many minutes"] == "30"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"max_hands": 0}, "max_hands"),
        ({"streaks": "sometimes"}, "streaks"),
        ({"fixed_level": "5", "max_hands": "", "minutes": ""}, "max_hands"),
    ],
)
def test_a_bad_form_opens_nothing(client, players, change, field):
    client.force_login(players[0])
    assert list(client.post(reverse("casual:new"), FORM | change).context["form"].errors) == [field]
    assert not Match.objects.exists()


def test_a_code_is_found_however_it_is_typed(client, room):
    wide = "".join(chr(ord(digit) - ord("0") + ord("０")) for digit in room.code)
    for typed in (room.code, f" {room.code[:3]} {room.code[3:]}", wide):
        assert client.get(reverse("casual:lobby"), {"code": typed}).url == room.get_absolute_url()
    assert "six digits" in client.get(reverse("casual:lobby"), {"code": "12"}).text
    missing = client.get("/play/000000/")
    assert missing.status_code == 404
    assert "No table has this code" in missing.text


def test_a_taken_seat_is_refused_and_a_player_can_move(client, room, players):
    assert "just taken that seat" in post(client, players[1], "sit", room, seat=0).text
    post(client, players[1], "sit", room, seat=1)
    post(client, players[1], "sit", room, seat=2)
    assert seat_of(room.match, players[1]) == 2
    assert post(client, players[1], "sit", room, seat=9).status_code == 400


def test_only_the_seated_manage_bots_and_no_person_is_removed(client, room, players):
    assert "Only someone with a seat" in post(client, players[1], "add_bots", room).text
    post(client, players[0], "add_bots", room, seat=1, bot="random")
    post(client, players[0], "add_bots", room)
    post(client, players[1], "remove_bot", room, seat=2)
    assert bots_of(room) == [None, "random", "basic", "basic"]
    post(client, players[0], "remove_bot", room, seat=2)
    post(client, players[0], "remove_bot", room, seat=0)
    assert bots_of(room) == [None, "random", None, "basic"]
    assert seat_of(room.match, players[0]) == 0
    assert post(client, players[0], "add_bots", room, bot="nonesuch").status_code == 400


def test_an_outside_bot_is_removed_like_any_other(room, players):
    seating.sit(room.match, create_bot(players[0]).account, 1)
    services.remove_bot(room, players[0], 1)
    assert store.load(room.match_id).players[1] is None


def test_practice_can_be_against_strong_bots(client, players):
    client.force_login(players[0])
    assert 'name="bot" value="strong"' in client.get(reverse("casual:lobby")).text
    assert client.post(reverse("casual:practise"), {"bot": "genius"}).status_code == 400
    client.post(reverse("casual:practise"), {"bot": "strong"})
    assert bots_of(Room.objects.get()) == [None, "strong", "strong", "strong"]


def test_open_rooms_are_limited_until_the_owner_closes_one(client, players):
    rooms = [open_room(players[0], 30 + n) for n in range(services.MAX_OPEN_ROOMS)]
    assert "Only the person who opened" in post(client, players[1], "close", rooms[0]).text
    client.force_login(players[0])
    assert "already have 5 tables open" in client.post(reverse("casual:practise"), follow=True).text
    assert list(post(client, players[0], "close", rooms[0]).context["rooms"]) == rooms[:0:-1]
    client.post(reverse("casual:practise"))
    practice = Room.objects.latest("pk")
    assert bots_of(practice) == [None, "basic", "basic", "basic"]


def test_the_owner_closes_a_table_in_play_only_if_nobody_else_is_at_it(client, room, players):
    practice = services.open_practice(players[0])
    seating.sit(room.match, players[1])
    services.add_bots(room, players[0], "basic")
    for each in (room, practice):
        get_ready(each.match)
    lobby = post(client, players[0], "close", room)
    assert "Other people are playing" in lobby.text
    lobby = client.get(reverse("casual:lobby")).text
    assert [reverse("casual:close", args=[each.match.key]) in lobby for each in (room, practice)] == [
        False,
        True,
    ]
    assert list(post(client, players[0], "close", practice).context["rooms"]) == [room]


@pytest.mark.parametrize(("route", "data"), [("casual:new", FORM), ("casual:practise", {})])
def test_a_second_tap_opens_no_second_room(client, players, route, data):
    client.force_login(players[0])
    first, second = (client.post(reverse(route), data).url for _ in range(2))
    assert (first, Room.objects.count()) == (second, 1)
    Match.objects.update(created_at=timezone.now() - timedelta(minutes=3))
    assert client.post(reverse(route), data).url != first


def test_a_practice_table_waits_for_its_player(players, monkeypatch):
    match = services.open_practice(players[0]).match
    get_ready(match)
    later = clock.now() + 10 * 60_000
    monkeypatch.setattr(clock, "now", lambda: later)
    clocks.advance(match.pk)
    assert store.load(match.pk).pause.cause == "deserted"
    presence.connect(match, players[0], "line", "phone")
    table = store.load(match.pk)
    assert (table.status, table.pause, table.seats[0].autopilot) == ("playing", None, None)
    assert len(table.hand.holdings[0]) == 27


def test_the_lobby_costs_no_query_a_room(client, players, django_assert_max_num_queries):
    for n in range(services.MAX_OPEN_ROOMS):
        open_room(players[0], 30 + n)
    client.force_login(players[0])
    with django_assert_max_num_queries(3):
        client.get(reverse("casual:lobby"))


def test_watching_can_be_forbidden_from_the_start_of_play(client, players):
    room = open_room(players[0], allows_watching=False)
    client.force_login(players[1])
    assert client.get(room.match.get_absolute_url()).status_code == 200
    services.add_bots(room, players[0], "basic")
    get_ready(room.match)
    assert client.get(room.match.get_absolute_url()).status_code == 403


def test_the_table_links_to_the_replay_for_those_who_may_see_it(client, room, players):
    replay = reverse("replay:match", args=[room.match.key])
    assert replay not in client.get(room.match.get_absolute_url()).text
    client.force_login(players[0])
    assert replay in client.get(room.match.get_absolute_url()).text
    # The page's script adds a deal's number to that address.
    assert reverse("replay:hand", args=[room.match.key, 3]) == f"{replay}3/"


def test_playing_again_keeps_the_code_the_seats_and_the_bots(room, players):
    code = room.code
    seating.sit(room.match, players[1], 2)
    services.add_bots(room, players[0], "random")
    control.cancel(room.match)
    again = services.play_again(room, players[1])
    assert services.play_again(room, players[0]) == services.play_again(room, players[1]) == again
    assert Room.objects.get(code=code) == again != room
    assert store.load(again.match_id).players == store.load(room.match_id).players
    with pytest.raises(Refused, match="Only someone with a seat"):
        services.play_again(room, players[2])


@pytest.mark.parametrize("has_started", [False, True])
def test_a_friend_is_told_of_the_next_match_and_gets_the_seat_back_from_a_bot(
    client, room, players, has_started
):
    seating.sit(room.match, players[1], 2)
    control.cancel(room.match)
    client.force_login(players[1])
    assert "your seat is kept" not in client.get(room.match.get_absolute_url()).text
    again = services.play_again(room, players[0])
    services.add_bots(again, players[0], "basic")
    if has_started:
        get_ready(again.match)
    assert "your seat is kept" in client.get(room.match.get_absolute_url()).text
    assert "Take my seat again" in client.get(again.get_absolute_url()).text
    assert post(client, players[1], "play_again", room).request["PATH_INFO"] == again.match.get_absolute_url()
    assert (seat_of(again.match, players[1]), bots_of(again)) == (2, [None, "basic", None, "basic"])


def test_no_seat_is_kept_from_a_person_or_for_more_than_one_match(room, players):
    seating.sit(room.match, players[1], 2)
    control.cancel(room.match)
    second = services.play_again(room, players[0])
    seating.sit(second.match, players[2], 2)
    services.play_again(room, players[1])
    assert (seat_of(second.match, players[2]), seat_of(second.match, players[1])) == (2, 1)
    control.cancel(second.match)
    services.add_bots(services.play_again(second, players[0]), players[0], "basic")
    with pytest.raises(Refused, match="no seat left"):
        services.play_again(room, players[1])


def test_a_code_is_reused_only_once_its_room_is_long_over(players, monkeypatch):
    monkeypatch.setattr(services.secrets, "randbelow", lambda _: 23456)
    first = open_room(players[0])
    control.cancel(first.match)
    with pytest.raises(Refused, match="No room code is free"):
        open_room(players[1])
    assert Match.objects.count() == 1
    Match.objects.update(created_at=timezone.now() - timedelta(days=3))
    assert open_room(players[1]).code == "123456"
