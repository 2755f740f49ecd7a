import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.browser import session_cookie, wait_until
from tests.support.screen import Office
from tests.support.tournaments import make_tournament, open_tables, start_next_round


class Screen:
    def __init__(self, socket):
        self.socket, self.frames = socket, []

    def send(self, **message):
        self.socket.send(json.dumps(message, separators=(",", ":")))

    def next(self, kind):
        while not self.frames or (frame := self.frames.pop(0))["type"] != kind:
            if not self.frames:
                self.frames.append(json.loads(self.socket.recv(8)))
        return frame


@contextmanager
def screen_of(server, user):
    headers = {"Cookie": f"sessionid={session_cookie(user)}"} if user else {}
    url = f"{server.replace('http', 'ws')}/ws/screen/"
    with connect(url, additional_headers=headers, proxy=None) as socket:
        yield Screen(socket)


def test_an_entry_reaches_an_open_screen_and_the_called_event_leads(server, club, organiser, players):
    first, second = (make_tournament(club, 1, name=name) for name in ("早场", "晚场"))
    offices = [Office(server, tournament, organiser) for tournament in (first, second)]
    pair = [{"id": str(person.public_id)} for person in players[:2]]
    with screen_of(server, players[0]) as screen:
        assert screen.next("screen")["cards"] == []
        for office, names in zip(offices, (["早场"], ["早场", "晚场"]), strict=True):
            office.post("entries/", players=pair)
            assert [card["name"] for card in screen.next("screen")["cards"]] == names

        # The other entry's name is on no card yet, so nothing is sent before the start.
        offices[1].post("entries/", players=[{"name": "甲"}, {"name": "乙"}])
        offices[1].start(1)
        cards = screen.next("screen")["cards"]
        assert [card["name"] for card in cards] == ["晚场", "早场"]
        assert cards[0]["heading"] != "You are entered as number 2"


def test_it_moves_only_to_tables_that_its_person_may_open(server, club, players):
    tournament = make_tournament(club, 4, people=players, is_online=True, spectators="forbidden")
    own, other = open_tables(start_next_round(tournament))
    with screen_of(server, None) as screen, pytest.raises(ConnectionClosed) as closed:
        screen.next("screen")
    assert closed.value.rcvd.code == 4403

    with screen_of(server, own.seating[0].user) as screen:
        assert screen.next("screen")["cards"][0]["table"]["key"] == own.match.key
        screen.send(type="open", table=own.match.key)
        assert screen.next("update")["you"]["seat"] == 0
        for key in (other.match.key, "unknown", "\0", "k" * 5000):
            screen.send(type="open", table=key)
            while screen.next("table")["key"]:
                pass
            screen.send(type="ready", id="r", seq=0)
            assert screen.next("error")["code"] == "not_seated"
        screen.send(type="open", table=7)
        assert screen.next("error")["code"] == "malformed"
        wait_until(own.match.events.filter(type="Disconnected").exists)
