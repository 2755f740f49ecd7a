"""Running a whole event through the API, with entries called by name."""

from itertools import combinations


class Event:
    """`entries` are names, or pairs of a name and the entry's other fields. They are seeded in that order."""

    def __init__(self, script, entries, *, players=2, **settings):
        self.script = script
        self.path = f"tournaments/{script.post('tournaments/', name='Event', **settings)['slug']}/"
        rows = [(each, {}) if isinstance(each, str) else each for each in entries]
        made = self.post(
            "entries/batch/",
            entries=[
                {"name": name, "players": [f"{name} {n}" for n in range(players)], "seed": seed, **fields}
                for seed, (name, fields) in enumerate(rows, 1)
            ],
        )["results"]
        self.ids = {entry["name"]: entry["id"] for entry in made}
        self.names = {entry["id"]: entry["name"] for entry in made}
        self.round = None
        self.rounds = []

    def get(self, path):
        return self.script.get(self.path + path)

    def post(self, path, **body):
        return self.script.post(self.path + path, **body)

    def refusal(self, path, **body):
        return self.script.refusal("post", self.path + path, body)[1]

    def on_paper(self, *tables):
        """ "A B" is a table, and "A" a bye."""
        return [[self.ids[name] for name in table.split()] for table in tables]

    def start(self, *tables):
        """Draws the next round around these tables, and starts it."""
        number = self.post("rounds/", tables=self.on_paper(*tables))["number"]
        self.round = self.post(f"rounds/{number}/start/")
        self.rounds.append(self.round)

    def matches(self):
        return self.get(f"matches/?round={self.round['number']}&page_size=1000")["results"]

    def sides(self, match):
        return [self.names[entry] for side in match["sides"] for entry in side]

    def tables(self, round=None):
        """Who meets whom, in the order of the tables."""
        return [set(self.sides(match)) for match in (round or self.round)["matches"] if match["table"]]

    def match_of(self, name):
        return next(match for match in self.matches() if name in self.sides(match))

    def enter(self, name, score="", *, won=None, **result):
        """A result as `name` tells it: `score` is its own level and then the other's, as in "K 8"."""
        match = self.match_of(name)
        side = self.sides(match).index(name)
        if score:
            result["levels"] = score.split()[:: -1 if side else 1]
        if won:
            result[won] = side
        if "hand_points" in result:
            result["hand_points"] = result["hand_points"][:: -1 if side else 1]
        self.post(f"matches/{match['id']}/result/", **result)
        return self.points_of(name)

    def points_of(self, name):
        """The match points and the level points of its match, its own first."""
        match = self.match_of(name)
        step = -1 if self.sides(match).index(name) else 1
        return match["result"]["match_points"][::step], match["result"]["level_points"][::step]

    def finish_round(self, field="levels", score=("5", "3")):
        """At every table that is left, the better seed wins."""
        for match in self.matches():
            if match["outcome"] is None:
                step = 1 if match["sides"][0] < match["sides"][1] else -1
                self.post(f"matches/{match['id']}/result/", **{field: score[::step]})
        self.post(f"rounds/{self.round['number']}/close/")

    def play(self, *scores):
        """A round in which "A B K 8" is a table drawn on paper, and its levels."""
        self.start(*(" ".join(score.split()[:2]) for score in scores))
        for score in scores:
            name, _, levels = score.split(maxsplit=2)
            self.enter(name, levels)
        self.finish_round()

    def play_out(self):
        while not self.is_finished:
            self.play()

    @property
    def is_finished(self):
        return self.get("")["status"] == "finished"

    def standings(self):
        return {row["entry"]["name"]: row for row in self.get("standings/")["results"]}

    def ranks(self):
        return {name: row["rank"] for name, row in self.standings().items()}

    def prizes(self):
        """The winners of each prize, best first. The event must be over, with no place left in doubt."""
        reply, winners = self.get("prizes/"), {}
        assert not reply["warnings"], reply["warnings"]
        for row in reply["results"]:
            winners.setdefault(row["name"], []).append(row["entry"]["name"] if row["entry"] else row["club"])
        return winners

    def meetings(self):
        return [frozenset(table) for round in self.rounds for table in self.tables(round)]


def numbered(count, prefix="P"):
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def all_meetings(names):
    return {frozenset(two) for two in combinations(names, 2)}
