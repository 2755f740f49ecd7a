"""Matches over real sockets whose clients lose, repeat and delay messages, and drop their connections."""

import asyncio
import itertools
import json
import os
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from accounts.people import create_players
from games.engine.combinations import Reading
from games.engine.plays import hints
from games.models import Event, Match
from games.verification import all_discrepancies
from tests.support.browser import session_cookie
from tests.support.tables import make_match

MATCHES = int(os.environ.get("GUANDAN_TEST_MATCHES", 6))
AT_ONCE = 10


class FlakyPlayer:
    def __init__(self, url, cookie, seed):
        self.url, self.cookie, self.luck = url, cookie, random.Random(seed)
        self.ids = itertools.count()
        self.state = self.pending = None
        self.acks, self.faults = {}, Counter()

    def suffers(self, fault, chance):
        happens = self.luck.random() < chance
        self.faults[fault] += happens
        return happens

    async def play(self):
        while not (self.state and self.state["table"]["result"]):
            since = self.state["seq"] if self.state else 0
            headers = {"Cookie": f"sessionid={self.cookie}"}
            async with connect(f"{self.url}?since={since}", additional_headers=headers, proxy=None) as socket:
                with suppress(ConnectionClosed):
                    await self.play_until_cut_off(socket)
                socket.transport.abort()
            # Now and then for long enough that autopilot takes the seat.
            await asyncio.sleep(self.luck.choice([0, 0.05, 0.2, 2.5]))

    async def play_until_cut_off(self, socket):
        async with asyncio.TaskGroup() as sending:
            while not (self.state and self.state["table"]["result"]) and not self.suffers("cut", 0.01):
                try:
                    frame = json.loads(await asyncio.wait_for(socket.recv(), 0.3))
                except TimeoutError:
                    sending.create_task(self.send(socket, self.pending or {"type": "sync", "since": 0}))
                    continue
                except ConnectionClosed:
                    return
                if not self.suffers("lost in", 0.03):
                    self.take(frame)
                if not self.pending and (command := self.choose()):
                    self.pending = command | {"id": f"c{next(self.ids)}", "seq": self.state["seq"]}
                    for _ in range(1 + self.suffers("repeated", 0.1)):
                        sending.create_task(self.send(socket, self.pending))

    async def send(self, socket, message):
        if self.suffers("delayed", 0.05):
            await asyncio.sleep(self.luck.uniform(0, 0.5))
        if not self.suffers("lost out", 0.03):
            with suppress(ConnectionClosed):
                await socket.send(json.dumps(message))

    def take(self, frame):
        if frame["type"] == "update":
            self.state = frame
        elif frame["type"] in ("ack", "error"):
            if frame["type"] == "ack":
                assert self.acks.setdefault(frame["id"], frame["seq"]) == frame["seq"]
            if self.pending and frame["id"] == self.pending["id"]:
                # Whatever the answer, the state that the command came from is spent.
                self.state = (
                    self.state if self.state["seq"] > self.pending["seq"] else self.state | {"you": None}
                )
                self.pending = None

    def choose(self):
        if not self.state or not self.state["you"] or self.state["table"]["result"]:
            return None
        you, hand = self.state["you"], self.state["hand"]
        seat = self.state["table"]["seats"][you["seat"]]
        if not seat["ready"]:
            return {"type": "ready"}
        if seat["autopilot"]:
            return {"type": "autopilot", "on": False}
        if not hand or you["seat"] not in hand["awaited"]:
            return None
        if you["choices"]:
            return {"type": hand["phase"], "card": you["choices"][-1]}
        last = hand["to_beat"] is not None and hand["actions"][hand["to_beat"]]
        to_beat = Reading(last["kind"], last["rank"], len(last["cards"])) if last else None
        for play in hints(you["holding"], hand["level"], to_beat):
            return {"type": "play", "cards": play.cards, "reading": str(play.reading)}
        return {"type": "pass"}


async def play_all(tables):
    room = asyncio.Semaphore(AT_ONCE)

    async def play(table):
        async with room, asyncio.timeout(300):
            await asyncio.gather(*(player.play() for player in table))

    await asyncio.gather(*map(play, tables))


def test_every_match_finishes_and_verifies(server):
    tables = {}
    for seed in range(MATCHES):
        people = create_players("ESWN")
        # Tournament tables get a bot: four people who are all gone would rightly stop for the referee.
        seated = people if seed % 2 else [*people[:3], "basic"]
        clocks = {"turn_seconds": 1, "opening_lead_seconds": 1, "tribute_seconds": 1, "return_seconds": 1}
        match = make_match(seated, seed=seed, max_hands=2, away_seconds=1.5, casual=bool(seed % 2), **clocks)
        url = f"{server.replace('http', 'ws')}/ws/tables/{match.key}/"
        tables[match] = {
            person: FlakyPlayer(url, session_cookie(person), f"{seed}/{seat}")
            for seat, person in enumerate(people)
            if person in seated
        }
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, play_all([list(table.values()) for table in tables.values()])).result()

    assert Counter(Match.objects.values_list("status", flat=True)) == {"finished": MATCHES}
    assert list(all_discrepancies()) == []
    faults = Counter()
    for match, table in tables.items():
        stored = dict(Event.objects.filter(match=match).values_list("command", "number"))
        for person, player in table.items():
            assert {id: stored.get(f"{person.public_id.hex}:{id}") for id in player.acks} == player.acks
            faults += player.faults
    print(MATCHES, "matches:", dict(faults))
    assert faults.keys() == {"cut", "lost in", "lost out", "repeated", "delayed"}
