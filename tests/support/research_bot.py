"""A bot that knows only the published protocol, imports nothing of the product, and checks all it hears."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

_TRICK = {"curPos", "curAction", "greaterPos", "greaterAction"}
_ACT = _TRICK | {"handCards", "publicInfo", "selfRank", "oppoRank", "curRank", "actionList", "indexRange"}
_NOTIFY = {
    "beginning": {"handCards", "myPos"},
    "play": _TRICK,
    "tribute": {"result"},
    "back": {"result"},
    "anti-tribute": {"antiNums", "antiPos"},
    "episodeOver": {"order", "curRank", "restCards"},
    "gameOver": {"curTimes", "settingTimes"},
    "gameResult": {"victoryNum", "draws"},
}
_PASS = ["PASS", "PASS", "PASS"]
_RUNS = {"Straight": (5, 1), "StraightFlush": (5, 1), "ThreePair": (3, 2), "TwoTrips": (2, 3)}
_SIZES = {"Single": [1], "Pair": [2], "Trips": [3], "Bomb": range(4, 11)}


def check_action(action, level):
    kind, rank, cards = action
    if kind in _RUNS:
        length, copies = _RUNS[kind]
        start = "A23456789TJQK".index(rank)
        places = [each for each in "A23456789TJQKA"[start : start + length] for _ in range(copies)]
    elif kind == "ThreeWithTwo":
        places = [rank] * 3 + [cards[3][1]] * 2
    elif rank == "JOKER":
        assert (kind, sorted(cards)) == ("Bomb", ["HR", "HR", "SB", "SB"])
        return
    else:
        assert len(cards) in _SIZES[kind]
        places = [rank] * len(cards)
    assert all(card[1] == place or card == "H" + level for card, place in zip(cards, places, strict=True)), (
        action
    )


def all_play_until(clients, stage):
    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(lambda client: client.until(stage), clients))


class ResearchBot:
    def __init__(self, address, **options):
        self._connecting = connect(address, proxy=None, max_queue=None, **options)
        self.socket = self._connecting.__enter__()
        self.frames = []

    def receive(self):
        message = json.loads(self.socket.recv(40))
        self.frames.append(message)
        is_question = message["type"] == "act"
        assert message.keys() - {"type", "stage"} == (_ACT if is_question else _NOTIFY[message["stage"]])
        (self._check_question if is_question else self._follow)(message)
        return message

    def until(self, stage, *, playing=True):
        """`stage` is "act" or a notice's. Questions on the way get an answer if `playing`."""
        while True:
            message = self.receive()
            if stage == (message["stage"] if message["type"] == "notify" else "act"):
                return message
            if message["type"] == "act" and playing:
                self.answer(message)

    def answer(self, question):
        actions = question["actionList"]
        index = max(
            range(len(actions)), key=lambda index: 0 if actions[index] == _PASS else len(actions[index][2])
        )
        self.socket.send(json.dumps({"actIndex": index}))
        return actions[index]

    def told(self, stage):
        return [frame for frame in self.frames if (frame["type"], frame["stage"]) == ("notify", stage)]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("no such stage", playing=False)
        return closed.value.rcvd.code

    def close(self):
        self._connecting.__exit__(None, None, None)

    def _follow(self, message):
        stage = message["stage"]
        if stage == "beginning":
            self.seat, self.hand, self.counts = message["myPos"], Counter(message["handCards"]), [27] * 4
            self.plays, self.latest = [], None
        elif stage in ("tribute", "back"):
            for giver, taker, card in message["result"]:
                self._move(giver, [card], -1)
                self._move(taker, [card], 1)
        elif stage == "play":
            if message["curAction"] != _PASS:
                self._move(message["curPos"], message["curAction"][2], -1)
                self.plays.append((message["curPos"], message["curAction"]))
            assert (message["greaterPos"], message["greaterAction"]) == self.plays[-1]
            self.latest = {name: message[name] for name in _TRICK}
        elif stage == "episodeOver":
            assert sorted(message["order"]) == [0, 1, 2, 3]
            assert all(len(cards) == self.counts[seat] for seat, cards in message["restCards"])
            for _, action in self.plays:
                check_action(action, message["curRank"])

    def _move(self, seat, cards, sign):
        self.counts[seat] += sign * len(cards)
        if seat == self.seat:
            (self.hand.update if sign > 0 else self.hand.subtract)(cards)

    def _check_question(self, question):
        """Every card in it is the bot's own, or belongs to a play that was announced."""
        actions, stage = question["actionList"], question["stage"]
        assert Counter(question["handCards"]) == self.hand
        assert question["indexRange"] == len(actions) - 1
        for seat, public in enumerate(question["publicInfo"]):
            assert public.keys() == {"rest", "playArea"}
            assert public["rest"] == self.counts[seat] or (
                stage != "play" and public["rest"] == self.counts[seat] - 1
            )
            assert public["playArea"] in (None, _PASS) or (seat, public["playArea"]) in self.plays
        trick = {name: question[name] for name in _TRICK}
        if actions[0] == _PASS:
            assert trick == self.latest
            actions = actions[1:]
        else:
            assert trick == {"curPos": -1, "curAction": None, "greaterPos": -1, "greaterAction": None}
        for action in actions:
            assert Counter(action[2]) <= self.hand
            if stage == "play":
                check_action(action, question["curRank"])
            else:
                assert action[:2] == [stage, stage]
                assert re.fullmatch("[SHCD][2-9TJQKABR]", *action[2])
