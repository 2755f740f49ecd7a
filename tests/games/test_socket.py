import json

import pytest
from django.urls import reverse
from websockets.exceptions import InvalidStatus

from accounts import links
from accounts.models import AuditRecord
from games import store
from games.models import Match, Seat
from games.services import control, seating
from tests.support.browser import session_cookie
from tests.support.installation import fetch
from tests.support.tables import get_ready, make_match, play_moves


@pytest.fixture
def match(server, players):
    match = make_match(players)
    get_ready(match)
    return match


@pytest.fixture
def leader(match, players):
    return players[store.load(match.pk).awaited[0]]


def test_a_move_reaches_every_seat_and_a_spectator(open_socket, match, players, leader):
    clients = [open_socket(match, player) for player in [*players, None]]
    mover = clients[players.index(leader)]
    play = mover.ask("hints")["plays"][0]
    assert mover.ask("play", cards=play["cards"], reading=play["reading"])["type"] == "ack"
    for client in clients:
        assert play in client.until(lambda state: state["hand"]["to_beat"] is not None)["hand"]["actions"]
    assert clients[-1].state["you"] is None
    assert clients[0].frames[0]["people"][players[1].public_id.hex]["name"] == "林北"


def test_bad_input_gets_its_code_and_leaves_the_socket_usable(open_socket, match, leader):
    client = open_socket(match, leader)
    seq, holding = client.until(bool)["seq"], client.state["you"]["holding"]

    def command(**fields):
        return json.dumps({"type": "play", "id": f"n{len(client.frames)}", "seq": seq, **fields})

    for make_frame, code in [
        (lambda: "{", "malformed"),
        (lambda: b"\x00\x01", "malformed"),
        (lambda: "[" * 4000, "malformed"),
        (lambda: '{"type": ["play"]}', "malformed"),
        (lambda: command(cards="S3"), "malformed"),
        (lambda: command(cards=[3]), "malformed"),
        (lambda: command(cards=["S3"], seq=10**30), "malformed"),
        (lambda: command(cards=["S3"], id="\0"), "malformed"),
        (lambda: command(cards=["S3"] * 50_000), "too_large"),
        (lambda: command(cards=["\ud800"]), "bad_card"),
        (lambda: command(cards=[holding[0]] * 3), "cards_not_held"),
        (lambda: command(cards=[]), "not_a_combination"),
        (lambda: command(cards=holding), "not_a_combination"),
        (lambda: command(cards=holding[:1], seq=1), "stale"),
        (lambda: command(type="pass"), "must_lead"),
        (lambda: command(type="ready"), "not_now"),
    ]:
        client.socket.send(make_frame())
        assert client.next("error", "ack")["code"] == code
    assert store.load(match.pk).seq == seq
    assert client.ask("play", cards=holding[:1])["type"] == "ack"


def test_a_flood_is_slowed_and_not_cut_off(open_socket, match):
    client = open_socket(match)
    for _ in range(300):
        client.send(type="ping")
    assert client.next("error")["code"] == "too_fast"


def test_a_selection_is_named_before_it_is_played(open_socket, match, leader):
    client = open_socket(match, leader)
    holding = client.until(bool)["you"]["holding"]
    assert client.ask("check", cards=holding[-1:])["readings"][0]["reading"] == f"single {holding[-1][1]}"
    assert client.ask("check", cards=holding)["code"] == "not_a_combination"
    assert client.ask("check", cards=["nonsense"])["code"] == "cards_not_held"


@pytest.mark.parametrize("kind", ["pass", "ready", "leave", "hints"])
def test_no_spectator_can_act(open_socket, match, referee, kind):
    for visitor in (None, referee):
        assert open_socket(match, visitor).ask(kind)["code"] == "not_seated"


def test_a_second_device_takes_the_seat_and_the_first_is_told(open_socket, match, leader):
    first = open_socket(match, leader)
    holding = first.until(bool)["you"]["holding"]
    second = open_socket(match, leader)
    assert (first.close_code(), first.frames[-1]) == (4409, {"type": "replaced"})
    assert second.ask("play", cards=holding[:1])["type"] == "ack"
    assert AuditRecord.objects.get(action="seat_taken_over").subject == leader


def test_a_phone_that_wakes_does_not_take_the_seat_back_by_itself(open_socket, match, leader):
    in_use = open_socket(match, leader)
    holding = in_use.until(bool)["you"]["holding"]
    assert open_socket(match, leader, query="?since=3&resume=1").close_code() == 4409
    assert in_use.ask("play", cards=holding[:1])["type"] == "ack"


def test_a_reconnect_catches_up_from_its_last_seq(open_socket, match, leader):
    cookie = session_cookie(leader)
    first = open_socket(match, cookie=cookie)
    seen = first.until(bool)["seq"]
    first.close()
    play_moves(match, 6)
    state = open_socket(match, cookie=cookie, query=f"?since={seen}").until(bool)
    assert [event["seq"] for event in state["events"]] == list(range(seen + 1, state["seq"] + 1))
    assert not AuditRecord.objects.exists()


def test_a_lost_push_is_mended_by_the_heartbeat(open_socket, match, monkeypatch):
    client = open_socket(match)
    client.until(bool)
    monkeypatch.setattr("games.store.writing.push_on_commit", lambda group, message: None)
    control.pause(match)
    for _ in range(100):
        client.send(type="ping")
        if client.next("pong")["seq"] == match.seq:
            break
        with pytest.raises(TimeoutError):
            client.receive(0.2)
    assert client.state["table"]["paused"]["cause"] == "referee"


def test_a_silent_seat_is_shown_as_away_until_it_is_heard_again(open_socket, match, players):
    silent = open_socket(match, players[0])
    silent.until(bool)
    watcher = open_socket(match)
    watcher.until(bool)
    Seat.objects.filter(match=match, index=0).update(heard_at=1)
    state = watcher.until(lambda state: state["table"]["seats"][0]["away"])
    assert state["events"][-1]["cause"] == "silent"
    silent.send(type="ping")
    watcher.until(lambda state: not state["table"]["seats"][0]["away"])


def test_celery_enforces_the_deadline(open_socket, players):
    match = make_match(players, opening_lead_seconds=1.5)
    client = open_socket(match)
    client.until(bool)
    get_ready(match)
    client.until(lambda state: state["hand"] and state["hand"]["to_beat"] is not None)
    events = [event for frame in client.frames for event in frame.get("events", ())]
    assert [event["auto"] for event in events if event["type"] == "CardsPlayed"] == ["timeout"]


def test_a_spectator_who_sits_down_gets_the_seat(open_socket, players):
    match = make_match([None, *players[1:]], casual=True)
    client = open_socket(match, players[0])
    client.until(bool)
    seating.sit(match, players[0])
    assert client.ask("ready")["type"] == "ack"
    assert (
        client.until(lambda state: state["you"] and not state["table"]["seats"][0]["away"])["you"]["seat"]
        == 0
    )


def test_an_unknown_table_and_another_sites_page_are_turned_away(open_socket, match):
    assert open_socket(Match(key="nowhere")).close_code() == 4403
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(match, origin="http://elsewhere.example")


def test_a_person_has_only_so_many_sockets(open_socket, match, referee):
    cookie = session_cookie(referee)
    for _ in range(12):
        open_socket(match, cookie=cookie).until(bool)
    assert open_socket(match, cookie=cookie).close_code() == 4429


def test_revoking_a_link_closes_its_socket_and_the_seat_stays_shut(
    open_socket, server, match, club, organiser, players, client
):
    client.post(links.issue_links(club, players[:1], actor=organiser)[players[0].pk].path)
    cookie = client.cookies["sessionid"].value
    socket = open_socket(match, cookie=cookie)
    assert socket.until(bool)["you"]["seat"] == 0
    revoke = reverse("accounts:revoke_link", args=[club.slug, players[0].public_id])
    headers = {
        "Cookie": f"sessionid={session_cookie(organiser)}; csrftoken={'a' * 32}",
        "X-CSRFToken": "a" * 32,
    }
    assert fetch(server + revoke, b"", **headers)[0] == 200
    assert socket.close_code() == 4000
    assert open_socket(match, cookie=cookie).until(bool)["you"] is None
