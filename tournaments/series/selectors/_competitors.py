"""Whom an entry's result counts for, so that the same player, pair, team or club is one row."""

from collections.abc import Iterable, Sequence

from accounts import workplaces
from accounts.models import User
from accounts.names import comparable
from tournaments.series.models import Series
from tournaments.series.selectors._legs import Placed

_Ranks = Series.Ranks


class Competitors:
    def __init__(self, series: Series) -> None:
        self._ranks = series.ranks
        duplicates = User.objects.filter(merged_into__isnull=False).order_by("pk")
        self._kept: dict[int, int] = dict(duplicates.values_list("pk", "merged_into"))
        is_by_name = self._ranks in (_Ranks.CLUBS, _Ranks.TEAMS)
        places = workplaces.by_spelling(series.club_id) if is_by_name else {}
        self._listed = {key: place.name for key, place in places.items()}

    @property
    def version(self) -> object:
        return list(self._kept.items()), sorted(self._listed.items())

    def of(self, entry: Placed) -> dict[str, Placed]:
        """By key, each competitor that the entry stands for, with what names it."""
        people = self._now(entry.people)
        if self._ranks == _Ranks.PLAYERS:
            return {str(pk): Placed([pk]) for pk in self._now([*people, *entry.former])}
        workplace = self._listed.get(workplaces.key_of(entry.workplace), entry.workplace)
        if self._ranks == _Ranks.CLUBS:
            return {f"={comparable(workplace)}": Placed(people, "", workplace)} if workplace else {}
        if self._ranks == _Ranks.TEAMS and (name := entry.team or workplace):
            name = self._listed.get(workplaces.key_of(name), name)
            return {f"={comparable(name)}": Placed(people, name, workplace, former=entry.former)}
        # An individual or a team is no pair.
        if not people or (self._ranks == _Ranks.PAIRS and len(people) != 2):
            return {}
        return {"+".join(map(str, sorted(people))): Placed(people, "", workplace)}

    def _now(self, people: Iterable[int]) -> Sequence[int]:
        return list(dict.fromkeys(self._kept.get(pk, pk) for pk in people))
