"""A client that uses only the public API, so it drives every release alike."""

import requests

_LEVELS = [("K", "8"), ("5", "J"), ("A+", "T"), ("9", "7"), ("3", "A+"), ("Q", "A"), ("6", "2")]
_HAND_POINTS = [(11, 2), (4, 7), (6, 5), (1, 9)]
_BOARDS = [3, -1, 2, -3, 1, -2, 1]


class Api:
    def __init__(self, address, token=None):
        self.address = address
        self.session = requests.Session()
        self.session.trust_env = False
        if token:
            self.session.headers["Authorization"] = f"Bearer {token}"

    def fetch(self, path):
        return self.session.get(self.address + path, timeout=60, allow_redirects=False)

    def send(self, method, path, body=None):
        reply = self.session.request(method, f"{self.address}/api/v1/{path}", json=body, timeout=60)
        assert reply.ok, f"{method} {path} {body}: {reply.status_code} {reply.text[:500]}"
        return reply.json() if reply.content else None

    def sign_in(self, path, **form):
        url = self.address + path
        self.fetch(path)
        form["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        reply = self.session.post(url, form, headers={"Referer": url}, timeout=60, allow_redirects=False)
        assert reply.status_code == 302, f"Signing in at {path}: {reply.status_code}"
        return self.session.cookies["sessionid"]


class Tournament:
    def __init__(self, api, slug):
        self.api, self.slug = api, slug
        self.settings = self.get("")

    def get(self, path):
        return self.api.send("GET", f"tournaments/{self.slug}/{path}")

    def post(self, path, /, **body):
        return self.api.send("POST", f"tournaments/{self.slug}/{path}", body)

    def entry(self, number):
        return next(entry["id"] for entry in self.get("entries/")["results"] if entry["number"] == number)

    def act(self, number, action, **body):
        return self.post(f"entries/{self.entry(number)}/{action}/", **body)

    def open_matches(self):
        return self.get("matches/?outcome=none")["results"]

    def draw(self):
        return self.post("rounds/")["number"]

    def start(self):
        """Draws and starts a round, and gives the matches that need a result."""
        self.post(f"rounds/{self.draw()}/start/")
        return self.open_matches()

    def slip(self, match):
        """A result that depends only on the round and the table, so every release is given the same."""
        turn = 3 * match["round"] + match["table"]
        if self.settings["is_duplicate"]:
            boards = range(self.settings["board_count"])
            return {"boards": [_BOARDS[(turn * (board + 1)) % len(_BOARDS)] for board in boards]}
        if self.settings["scoring"]["basis"] == "hand_points":
            return {"hand_points": _HAND_POINTS[turn % len(_HAND_POINTS)]}
        return {"levels": _LEVELS[turn % len(_LEVELS)]}

    def enter(self, match, **slip):
        return self.post(f"matches/{match['id']}/result/", **slip or self.slip(match))

    def correct(self, match, **slip):
        path = f"matches/{match['id']}/"
        return self.post(
            f"{path}correction/", replaces=self.get(path)["result"]["id"], reason="记分有误", **slip
        )

    def complete(self):
        """Enters the results that the round in play lacks, and closes it."""
        for match in self.open_matches():
            self.enter(match)
        self.post(f"rounds/{self.get('')['current_round']}/close/")

    def play(self, rounds):
        for _ in range(rounds):
            self.start()
            self.complete()
        return self

    def play_to_the_end(self):
        """Goes on from any point. Gives each round that it starts, and the final standings."""
        played = {}
        for _ in range(30):
            if self.get("")["status"] == "finished":
                return {"rounds": played, "standings": self.get("standings/")["results"]}
            round = self.unfinished_round() or self.post("rounds/")
            path = f"rounds/{round['number']}/"
            if round.get("is_outdated"):
                self.post(f"{path}redraw/")
            if round["paused_at"]:
                self.post(f"{path}resume/")
            if not round["started_at"]:
                kept = ("stage", "table", "sides", "group", "node", "is_rest")
                matches = self.post(f"{path}start/")["matches"]
                played[str(round["number"])] = [{key: match[key] for key in kept} for match in matches]
            self.complete()
        raise AssertionError(f"{self.slug} does not end.")

    def unfinished_round(self):
        current = self.get("")["current_round"] or 0
        for number in (current + 1, current):
            reply = self.api.fetch(f"/api/v1/tournaments/{self.slug}/rounds/{number}/draw/")
            if reply.ok:
                return None if reply.json()["status"] == "closed" else reply.json()
        return None
