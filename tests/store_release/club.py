"""The club whose tournaments are stored."""

from datetime import date, timedelta
from itertools import count

from tests.store_release.api import Tournament

SLUG = "xichu"
_SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜"
_GIVEN_NAMES = ["建国", "秀英", "志强", "桂兰", "卫东", "淑珍", "明"]
_DISTRICTS = ["宿城区", "宿豫区", "沭阳县"]


class Club:
    def __init__(self, api):
        self.api = api
        self.regulars = []
        self.days = count()

    def tournament(self, slug, entries, *, size=2, strangers=False, **settings):
        """The regulars play again. `strangers` are new members who have the regulars' names."""
        day = next(self.days)
        defaults = {"slug": slug, "name": f"迎春杯 {slug}", "seed": day + 1}
        defaults["date"] = str(date(2025, 1, 4) + timedelta(weeks=day))
        self.api.send("POST", "tournaments/", defaults | settings)
        tournament = Tournament(self.api, slug)
        people = [
            {"id": self.regulars[n]} if n < len(self.regulars) and not strangers else _name(n)
            for n in range(entries * size)
        ]
        rows = [
            {"players": people[n * size : (n + 1) * size], "club": _DISTRICTS[n % len(_DISTRICTS)]}
            for n in range(entries)
        ]
        added = tournament.post("entries/batch/", entries=rows)["results"]
        if not strangers:
            ids = [player["id"] for entry in added for player in entry["players"]]
            self.regulars += ids[len(self.regulars) :]
        return tournament


def _name(n):
    return _SURNAMES[n % len(_SURNAMES)] + _GIVEN_NAMES[n % len(_GIVEN_NAMES)]
