"""Seats that outside bots reach on this machine, with no server and no database behind them."""

import json
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http import HTTPStatus

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from games.engine.commands import Move
from games.remote.protocol.notices import Notice
from games.remote.protocol.questions import AnswerMatcher, Question, Reply

_HOST = "127.0.0.1"


class BotConnection:
    """One bot's connection, which may drop and come back."""

    def __init__(self, seconds: float) -> None:
        self.path = f"/{secrets.token_hex(16)}"
        self.timeouts = 0
        self._seconds = seconds
        self._changed = threading.Condition()
        self._socket: ServerConnection | None = None
        self._matcher = AnswerMatcher()
        self._sent: list[str] = []
        self._question: Question | None = None
        self._reply: Reply | None = None
        self._is_given_up = False

    def wait_for_bot(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._socket)

    def tell(self, notice: Notice) -> None:
        with self._changed:
            if notice["stage"] == "beginning":
                self._sent.clear()
            self._sent.append(json.dumps(notice))
            self._send(self._sent[-1])

    def ask(self, question: Question) -> Move | None:
        """None is a timeout. A bot that has gone is waited for once, and not again until it is back."""
        with self._changed:
            self._question, self._reply = question, None
            self._put_question()
            self._changed.wait_for(lambda: self._reply or self._is_given_up, self._seconds)
            self._matcher.withdraw()
            self._question, self._is_given_up = None, self._socket is None
            move = self._reply.move if self._reply else None
            self.timeouts += move is None
            return move

    def handle(self, socket: ServerConnection) -> None:
        """Runs in the connection's own thread for as long as it lasts."""
        with self._changed:
            replaced, self._socket = self._socket, socket
            self._matcher, self._is_given_up = AnswerMatcher(), False
            for text in self._sent:
                self._send(text)
            self._put_question()
            self._changed.notify_all()
        if replaced is not None:
            replaced.close(4409)
        with suppress(ConnectionClosed):
            for frame in socket:
                with self._changed:
                    if socket is self._socket and (reply := self._matcher.receive(frame)):
                        self._reply = reply
                        self._changed.notify_all()
        with self._changed:
            if socket is self._socket:
                self._socket = None

    def close(self) -> None:
        if socket := self._socket:
            socket.close()

    def _put_question(self) -> None:
        if self._question is not None:
            self._matcher.ask(self._question)
            self._send(self._question.text)

    def _send(self, text: str) -> None:
        if self._socket is not None:
            with suppress(ConnectionClosed):
                self._socket.send(text)


@contextmanager
def listening(connections: Sequence[BotConnection], port: int) -> Iterator[list[str]]:
    """Gives each line's address. Raises OSError if the port cannot be had."""
    by_path = {connection.path: connection for connection in connections}

    def admit(socket: ServerConnection, request: Request) -> Response | None:
        return None if request.path in by_path else socket.respond(HTTPStatus.FORBIDDEN, "No such seat.\n")

    def handle(socket: ServerConnection) -> None:
        assert socket.request is not None
        by_path[socket.request.path].handle(socket)

    # No pings: a bot that thinks in its socket's thread could not answer them.
    with serve(
        handle, _HOST, port, process_request=admit, compression=None, ping_interval=None, close_timeout=1
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield [f"ws://{_HOST}:{server.socket.getsockname()[1]}{path}" for path in by_path]
        finally:
            for connection in connections:
                connection.close()
