"""Fills a data folder, copies it, and then notes what the release answers and does next."""

import gzip
import json
import lzma
import sqlite3
from contextlib import closing

from tests.store_release import finished, unfinished
from tests.store_release.api import Api, Tournament
from tests.store_release.club import Club
from tests.store_release.internals import Officials
from tests.store_release.replies import paths_by_reader, play_on, read
from tests.support.installation import Installation


def store(folder, data):
    site = Installation(data, GUANDAN_API_TOKEN_RATE="100000")
    site.output("simulate", "--slug", "bots", "--format", "knockout", "--entries", 2, "--hands", 2)
    officials = Officials()
    with site.serving() as address:
        club = Club(Api(address, officials.token))
        for story in finished.STORIES + unfinished.STORIES:
            story(club, officials)
    folder.mkdir()
    site.output("backup", folder / "backup.zip")
    _copy_database(data, folder)
    expected = {"verify": site.output("verify"), "token": officials.token, "login": officials.login}
    expected["printed_addresses"] = officials.printed_addresses
    with site.serving() as address:
        expected |= _observe(address, officials)
        schema = Api(address).send("GET", "schema/")
    (folder / "schema.json.xz").write_bytes(lzma.compress(json.dumps(schema).encode()))
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    (folder / "replies.json.xz").write_bytes(lzma.compress(text.encode()))


def store_streams(folder):
    from tests.store_release.streams import streams_with_every_event

    (folder / "streams.json.gz").write_bytes(gzip.compress(json.dumps(streams_with_every_event()).encode()))


def _copy_database(data, folder):
    copy = data.with_suffix(".sqlite3")
    with closing(sqlite3.connect(data / "guandan.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    (folder / "guandan.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))


def _observe(address, officials):
    readers = {"public": Api(address), "token": Api(address, officials.token)}
    api = readers["token"]
    listed = api.send("GET", "tournaments/")["results"]
    tournaments = [
        Tournament(readers["public"] if row["slug"] == "bots" else api, row["slug"]) for row in listed
    ]
    replies = {
        reader: {path: read(readers[reader], path) for path in paths}
        for reader, paths in paths_by_reader(api, tournaments).items()
    }
    return {
        "replies": replies,
        "live_tables": [table | {"seen": play_on(address, table)} for table in officials.live_tables],
        "endings": {
            each.slug: each.play_to_the_end() for each in tournaments if each.settings["status"] != "finished"
        },
    }
