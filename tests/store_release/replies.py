"""What a release answers about its data. The generator and the tests read it in the same way."""

import csv
import io
import json
import re
from contextlib import closing

from django.utils.html import strip_tags

from tests.store_release.api import Api
from tests.store_release.club import SLUG
from tests.support.sockets import TableClient

_OF_A_TOURNAMENT = ["", "entries/", "rounds/", "matches/", "standings/", "standings.csv", "bracket/"]


def read(api, path):
    reply = api.fetch(path)
    if reply.status_code != 200:
        return {"status": reply.status_code}
    text, kind = reply.content.decode("utf-8-sig").replace(api.address, ""), reply.headers["Content-Type"]
    if "json" in kind:
        body = json.loads(text)
    elif "csv" in kind:
        body = list(csv.DictReader(io.StringIO(text)))
    else:
        # Club totals are only on a page. Its cells count, and its markup does not.
        body = [" ".join(strip_tags(cell).split()) for cell in re.findall(r"<td\b.*?</td>", text, re.DOTALL)]
    return {"status": 200, "body": body}


def paths_by_reader(api, tournaments):
    club = f"/api/v1/clubs/{SLUG}/"
    both = ["/api/v1/clubs/", "/api/v1/tournaments/", club, f"{club}ladder/", f"{club}seasons/"]
    seasons = api.send("GET", f"clubs/{SLUG}/seasons/")["results"]
    both += [f"{club}ladder/?season={season['key']}" for season in seasons]
    rungs = api.send("GET", f"clubs/{SLUG}/ladder/")["results"]
    both += [f"{club}players/{rung['player']['id']}/" for rung in (rungs[0], rungs[-1])]
    public = ["/wall/swiss/prizes/", "/api/v1/tournaments/swiss/announcements/"]
    token = ["/api/v1/token/", f"{club}members/?page_size=1000", "/api/v1/tournaments/swiss/penalties/"]
    token += ["/api/v1/tournaments/in-play/penalties/"]
    for tournament in tournaments:
        base, current = f"/api/v1/tournaments/{tournament.slug}/", tournament.settings["current_round"] or 0
        both += [base + path for path in _OF_A_TOURNAMENT]
        public += [f"{base}standings/?after_round={number}" for number in range(1, current)]
        if round := tournament.unfinished_round():
            token.append(f"{base}rounds/{round['number']}/draw/")
        if tournament.settings["is_online"]:
            for match in tournament.get("matches/")["results"]:
                public += [
                    f"{base}matches/{match['id']}/{path}" for path in ("hands/", "hands/1/", "record/")
                ]
    return {"public": both + public, "token": both + token}


def play_on(address, table):
    """Each seat in turn signs in with its personal link and moves. Gives what each saw first."""
    seen, seat = [], table["awaited"]
    for _ in range(2):
        cookie = Api(address).sign_in(table["links"][seat])
        with closing(TableClient(address, table["key"], cookie)) as client:
            update = client.until(bool)
            assert update["hand"]["awaited"] == [seat], table["key"]
            seen.append({"hand": update["hand"], "you": update["you"]})
            plays = client.ask("hints")["plays"]
            move = {"cards": plays[0]["cards"], "reading": plays[0]["reading"]} if plays else {}
            answer = client.ask("play" if plays else "pass", **move)
            assert answer["type"] == "ack", (table["key"], answer)
            (seat,) = client.until(lambda state, seq=answer["seq"]: state["seq"] >= seq)["hand"]["awaited"]
    return seen
