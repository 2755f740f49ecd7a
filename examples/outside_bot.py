"""A small outside bot: python examples/outside_bot.py ADDRESS. It needs only the websockets package."""

import json
import sys
import time
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI
from websockets.sync.client import connect

BOMBS = ("Bomb", "StraightFlush")


def choose(question: dict[str, Any], seat: int) -> int:
    """Sheds many low cards, lets its partner's plays stand, and keeps bombs until it must use them."""
    actions, level = question["actionList"], question["curRank"]
    if question["greaterPos"] == (seat + 2) % 4:
        return 0  # PASS
    ranks = [*"23456789TJQKA".replace(level, ""), level, "B", "R", "JOKER"]

    def cost(index: int) -> tuple[int, ...]:
        kind, rank, cards = actions[index]
        if kind == "PASS":
            return (1,)
        if kind in ("tribute", "back"):
            return 0, ranks.index(cards[0][1])
        is_last = len(cards) == len(question["handCards"])
        return (
            -1 if is_last else 2 * (kind in BOMBS),
            cards.count("H" + level),
            -len(cards),
            ranks.index(rank),
        )

    return min(range(len(actions)), key=cost)


def play(address: str) -> None:
    seat = 0
    with connect(address, proxy=None) as socket:
        for frame in socket:
            message = json.loads(frame)
            if message["type"] == "act":
                socket.send(json.dumps({"actIndex": choose(message, seat)}))
            elif message["stage"] == "beginning":
                seat = message["myPos"]
            elif message["stage"] == "episodeOver":
                print(f"seat {seat}, finishing order {message['order']}", flush=True)


def main(address: str) -> None:
    while True:
        try:
            return play(address)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in (4403, 4409):
                sys.exit("The address was revoked, or another connection took the seat.")
            time.sleep(2)
        except (OSError, InvalidHandshake, InvalidURI) as error:
            sys.exit(f"Cannot connect: {error}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
