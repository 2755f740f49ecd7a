"""Event streams that between them hold every kind of event."""

import random
from typing import get_args

from games.flow.events import Event
from tests.games.flow.conftest import Rehearsal
from tests.games.flow.test_random_walk import any_match, take_a_step


def streams_with_every_event():
    lacking, streams = {kind.__name__ for kind in get_args(Event)}, []
    for seed in range(2000):
        pick = random.Random(seed)
        match = any_match(Rehearsal, pick)
        for _ in range(150):
            take_a_step(match, pick)
        if found := lacking & {record.type for record in match.pending.records}:
            lacking -= found
            streams.append([(record.body, record.hash) for record in match.pending.records])
        if not lacking:
            return streams
    raise SystemExit(f"No walk reached {lacking}.")
