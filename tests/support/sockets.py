"""A client of the table's socket, over a real connection."""

import itertools
import json

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.browser import session_cookie

_ids = itertools.count()


class TableClient:
    def __init__(self, address, key, cookie=None, query="", **options):
        headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={cookie}"} if cookie else {}
        url = f"{address.replace('http', 'ws')}/ws/tables/{key}/{query}"
        self._connecting = connect(url, additional_headers=headers, proxy=None, max_queue=None, **options)
        self.socket = self._connecting.__enter__()
        self.frames = []
        self.state = None

    def receive(self, seconds=30):
        frame = json.loads(self.socket.recv(seconds))
        self.frames.append(frame)
        if frame["type"] == "update":
            self.state = frame
        return frame

    def next(self, *types):
        while (frame := self.receive())["type"] not in types:
            pass
        return frame

    def until(self, condition):
        while self.state is None or not condition(self.state):
            self.receive()
        return self.state

    def send(self, **message):
        self.socket.send(json.dumps(message, separators=(",", ":")))

    def ask(self, type, **fields):
        seen = self.until(bool)["seq"]
        self.send(**{"type": type, "id": f"m{next(_ids)}", "seq": seen, **fields})
        return self.next("ack", "error", "checked", "hints")

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code

    def close(self):
        self._connecting.__exit__(None, None, None)


@pytest.fixture
def open_socket(server):
    """open_socket(match, user) connects as a device of its own."""
    clients = []

    def open_socket(match, user=None, *, cookie=None, **options):
        clients.append(TableClient(server, match.key, cookie or (user and session_cookie(user)), **options))
        return clients[-1]

    yield open_socket
    for client in clients:
        client.close()
