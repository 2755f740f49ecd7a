import uuid

import pytest
from django.urls import reverse

from accounts.models import User
from tests.support.tournaments import make_tournament, start_next_round


def address(tournament):
    return reverse("rosters:sign_up", args=[tournament.slug])


def sign_up(client, tournament, first="林涛", second="何秀英", **fields):
    fields = {"player1": first, "player2": second, "token": uuid.uuid4(), **fields}
    return client.post(address(tournament), fields, follow=True)


@pytest.fixture
def tournament(club):
    return make_tournament(club, 1, signup_open=True, capacity=2)


def test_a_double_tap_makes_one_entry(client, tournament):
    token = uuid.uuid4()
    for _ in range(2):
        assert "Your number is 2" in sign_up(client, tournament, token=token).text
    assert "has already entered" in sign_up(client, tournament, "何秀英", "林涛").text
    assert tournament.entries.count() == 2
    assert "Your number is 2" in client.get(address(tournament)).text


@pytest.mark.slow
def test_cancelling_gives_the_place_to_the_first_in_line(client, tournament):
    holder = sign_up(client, tournament).request["PATH_INFO"]
    first = sign_up(client, tournament, "高峰", "罗敏")
    second = sign_up(client, tournament, "郑伟", "梁红")
    assert "number 1 on the waiting list" in first.text
    assert "number 2 on the waiting list" in second.text
    for _ in range(2):
        assert "is cancelled" in client.post(holder, follow=True).text
    assert "You are in" in client.get(first.request["PATH_INFO"]).text
    assert "is cancelled" in client.post(second.request["PATH_INFO"], follow=True).text
    assert "number 1 on the waiting list" in sign_up(client, tournament).text
    assert User.objects.filter(name="林涛").count() == 1


def test_once_play_begins_nobody_signs_up_or_cancels(client, tournament):
    place = sign_up(client, tournament).request["PATH_INFO"]
    start_next_round(tournament)
    assert "Sign-up is closed" in sign_up(client, tournament, "高峰", "罗敏").text
    assert "tell the organiser" in client.post(place, follow=True).text
    assert tournament.entries.filter(status="active").count() == 2


def test_someone_signed_in_enters_as_themselves(client, tournament, players):
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    sign_up(client, tournament)
    entry = tournament.entries.get(number=2)
    assert [str(player) for player in entry.members] == ["陈东", "何秀英"]
    client.post(reverse("rosters:cancel_own", args=[tournament.slug]))
    entry.refresh_from_db()
    assert entry.status == "withdrawn"


def test_a_typed_name_opens_no_account(client, tournament, organiser, players):
    response = sign_up(client, tournament, organiser.name, players[0].name)
    first, second = (player.user for player in tournament.entries.get(number=2).members)
    assert first != organiser
    assert second == players[0]
    assert not response.wsgi_request.user.is_authenticated


def test_two_names_in_one_box(client, tournament):
    assert "one name in each box" in sign_up(client, tournament, "林涛、何秀英", "高峰").text


def test_a_private_tournament_asks_strangers_to_sign_in(client, club):
    tournament = make_tournament(club, 0, signup_open=True, visibility="private")
    assert sign_up(client, tournament).request["PATH_INFO"] == reverse("accounts:login")
    assert not tournament.entries.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("林涛", "林 涛", "written twice"),
        ("林涛 何秀英", "13800000000", "one name in each box"),
        ("林涛和何秀英", "高峰", "one name in each box"),
        ("Ann Lee and Bo Chan", "Cy Young", "one name in each box"),
        ("林涛13800000000", "何秀英", "no phone number"),
        ("林涛", "138 0000 0000", "no phone number"),
    ],
)
def test_a_box_takes_one_name_and_nothing_else(client, tournament, first, second, cause):
    assert cause in sign_up(client, tournament, first, second).text
    assert tournament.entries.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["欧阳 修", "Lee, Ann", "Mary Jane Smith", "林涛 Tom", "王和平", "007"])
def test_one_name_may_have_several_words(client, tournament, name):
    assert "You are in" in sign_up(client, tournament, name).text


def test_the_waiting_page_promises_no_place_once_play_begins(client, tournament):
    sign_up(client, tournament)
    waiting = sign_up(client, tournament, "高峰", "罗敏")
    assert "the first in line gets it" in waiting.text
    start_next_round(tournament)
    page = client.get(waiting.request["PATH_INFO"]).text
    assert "No place came free" in page
    assert "first in line" not in page
