"""Stores a small club's data as this release writes it: python -m tests.store_release VERSION."""

import gzip
import json
import os
import random
import sys
import tempfile
from pathlib import Path

import django


def hold_a_disputed_round():
    """One table finished and overruled, and one still in play after a rewind."""
    from accounts.models import Club, Role
    from games import store
    from tests.support.people import member
    from tests.support.tables import get_ready, play_hand, play_moves
    from tests.support.tournaments import make_tournament, open_tables, start_next_round
    from tournaments.referee.requests import RulingRequest
    from tournaments.referee.services.rulings import rule

    club = Club.objects.create(slug="xichu", name="西楚掼蛋俱乐部")
    referee = member(club, "referee", Role.REFEREE, "刘裁判")
    tournament = make_tournament(club, 5, slug="disputed", is_online=True, match_hands=1)
    finished, live = open_tables(start_next_round(tournament))
    for pairing in (finished, live):
        get_ready(pairing.match)
    play_hand(finished.match)
    rule(finished, RulingRequest("award", "暴露牌张", deal=1, sides=(1,)), by=referee)
    play_moves(live.match, 6)
    rule(
        live,
        RulingRequest("rewind", "误操作", deal=1, event=store.load(live.match.pk).hand_log[1][0]),
        by=referee,
    )
    return finished.pk


def streams_with_every_event():
    from typing import get_args

    from games.flow.events import Event
    from tests.games.flow.conftest import Rehearsal
    from tests.games.flow.test_random_walk import any_match, take_a_step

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


def store(folder, data):
    from tests.support.installation import Installation, fetch_json

    site = Installation(data)
    site.output("simulate", "--slug", "online", "--format", "knockout", "--entries", 3, "--hands", 2)
    site.output("simulate", "--slug", "teams", "--format", "team", "--entries", 4, "--results-only")
    site.output(
        "simulate",
        "--slug",
        "boards",
        "--format",
        "swiss",
        "--entries",
        4,
        "--rounds",
        1,
        "--hands",
        1,
        "--duplicate",
    )
    exported = hold_a_disputed_round()
    folder.mkdir()
    site.output("backup", folder / "backup.zip")
    (folder / "record.json").write_text(site.output("export_match", exported), encoding="utf-8")
    (folder / "streams.json.gz").write_bytes(gzip.compress(json.dumps(streams_with_every_event()).encode()))
    expected = {"verify": site.output("verify"), "exported": exported}
    with site.serving() as address:
        paths = [
            f"/api/v1/tournaments/{slug}/standings/" for slug in ("online", "teams", "boards", "disputed")
        ]
        expected["standings"] = {path: fetch_json(address + path)["results"] for path in paths}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", GUANDAN_DATA_DIR=f"{scratch}/data")
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        store(Path(__file__).parent / "releases" / sys.argv[1], Path(scratch) / "data")
