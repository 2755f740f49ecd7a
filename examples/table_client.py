"""Plays one seat of an online table, always taking the cheapest legal play.

    pip install websockets
    python table_client.py PERSONAL_LINK TABLE_ADDRESS

It uses nothing but what docs/table-protocol.md describes. It does not reconnect.
"""

import argparse
import json
import sys
import time
import uuid
from collections.abc import Iterator
from http.cookiejar import CookieJar
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]

PING_SECONDS = 5
# Well under the server's limit of 20 messages a second.
PAUSE_SECONDS = 0.1


def sign_in(link: str) -> str:
    """Presses the button on a personal link's page, and returns the session's cookie."""
    jar = CookieJar()
    browser = build_opener(HTTPCookieProcessor(jar))
    browser.open(link).close()
    form = {"csrfmiddlewaretoken": {cookie.name: cookie.value for cookie in jar}.get("csrftoken")}
    browser.open(Request(link, urlencode(form).encode(), {"Referer": link})).close()
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar)


def socket_address(table: str) -> str:
    parts = urlsplit(table)
    key = parts.path.rstrip("/").rpartition("/")[2]
    return f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}/ws/tables/{key}/"


def messages(socket: ClientConnection) -> Iterator[Message]:
    next_ping = time.monotonic() + PING_SECONDS
    while True:
        try:
            yield json.loads(socket.recv(max(0, next_ping - time.monotonic())))
        except TimeoutError:
            socket.send(json.dumps({"type": "ping"}))
            next_ping = time.monotonic() + PING_SECONDS


def next_request(update: Message) -> Message | None:
    """What this seat has to send, if anything."""
    table, hand, you = update["table"], update["hand"], update["you"]
    if table["status"] == "waiting" and not table["seats"][you["seat"]]["ready"]:
        return {"type": "ready"}
    if table["paused"] or hand is None or you["seat"] not in hand["awaited"]:
        return None
    if hand["phase"] in ("tribute", "return"):
        return {"type": hand["phase"], "card": you["choices"][-1]}
    return {"type": "hints"}


def choose_move(update: Message, plays: list[Message]) -> Message:
    """The place for a better idea. `plays` are the legal ones, cheapest first."""
    partner = (update["you"]["seat"] + 2) % 4
    if not plays or update["hand"]["to_beat"] == partner:
        return {"type": "pass"}
    return {"type": "play", "cards": plays[0]["cards"], "reading": plays[0]["reading"]}


def play(socket: ClientConnection, hands: int | None) -> Message:
    """Returns the table as it is after that many hands, or at the end of the match."""
    update: Message = {}
    is_answered, acted_on = True, -1

    def send(request: Message) -> None:
        time.sleep(PAUSE_SECONDS)
        socket.send(json.dumps({**request, "id": uuid.uuid4().hex, "seq": update["seq"]}))

    for message in messages(socket):
        if message["type"] == "update":
            update, table = message, message["table"]
            if update["you"] is None:
                sys.exit("This person has no seat at that table.")
            if table["status"] in ("finished", "closed") or (hands and table["hands_played"] >= hands):
                break
        elif message["type"] == "hints" and message["seq"] == update["seq"]:
            send(choose_move(update, message["plays"]))
        elif message["type"] in ("ack", "error", "hints"):
            is_answered = True
            # The update for a command may come after its ack, and nothing older is worth acting on.
            acted_on = max(acted_on, message.get("seq", 0) - 1)
            if message["type"] == "error":
                print(f"Refused: {message['code']}", file=sys.stderr)
        if is_answered and update and update["seq"] > acted_on and (request := next_request(update)):
            is_answered, acted_on = False, update["seq"]
            send(request)
    return dict(update["table"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one seat of an online table.")
    parser.add_argument("link", help="the player's personal link")
    parser.add_argument("table", help="the address of the table's page")
    parser.add_argument("--hands", type=int, help="stop once the match has had this many")
    options = parser.parse_args()
    try:
        headers = {"Cookie": sign_in(options.link)}
        with connect(socket_address(options.table), additional_headers=headers) as socket:
            table = play(socket, options.hands)
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"Cannot play: {error}")
    print(json.dumps({name: table[name] for name in ("hands_played", "levels", "result")}))


if __name__ == "__main__":
    main()
