"""The table of a series, for the club's members or for the public."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.actors import Visitor
from accounts.models import User
from accounts.names import is_found_by
from accounts.roles import role_in
from core.caching import VersionedCache
from core.stored import StoredCache
from tournaments.formats.series import Finish, Leg, Line, Outing, as_points, hundredths, series_table
from tournaments.models import Entry, Player
from tournaments.series.models import Adjustment, Series
from tournaments.series.selectors._competitors import Competitors
from tournaments.series.selectors._legs import LegInfo, Placed, legs_of, results_of


class LegScore(NamedTuple):
    leg: LegInfo
    place: int
    points: Decimal
    is_counted: bool


@dataclass(frozen=True, slots=True)
class Row:
    """`people` are the player or the pair. Of a team or a club they are its latest, best line-up.

    `id` names the row in addresses and in the API. `rank` is None below the least attendance.
    """

    id: str
    rank: int | None
    name: str
    points: Decimal
    people: list[User]
    team: str
    workplace: str
    scores: list[LegScore]
    adjustment: Decimal
    adjustments: list[Adjustment]
    has_qualified: bool
    qualified_in: LegInfo | None

    @property
    def played(self) -> int:
        return len(self.scores)

    def score_in(self, leg: LegInfo) -> LegScore | None:
        return next((each for each in reversed(self.scores) if each.leg.pk == leg.pk), None)

    @property
    def public_ids(self) -> list[UUID]:
        return [person.public_id for person in self.people]

    @property
    def qualification(self) -> str:
        if self.qualified_in:
            return _("Qualified in %(event)s") % {"event": self.qualified_in.name}
        return _("Qualifies by the table") if self.has_qualified else ""


class _Worked(NamedTuple):
    """Plain tuples, which load fastest: `lines` of `Line`, and by key `who` as a `Placed`."""

    lines: Sequence[Sequence[Any]]
    who: dict[str, Sequence[Any]]
    counted: list[bool]


_tables: StoredCache[tuple[int, bool], _Worked] = StoredCache("series tables", maxsize=64)
# A team may be named after its players, and no name is stored.
_team_tables: VersionedCache[tuple[int, bool], _Worked] = VersionedCache(maxsize=64)


class SeriesTable:
    """The `public` table counts only public tournaments. Names are read only for the rows asked for."""

    def __init__(self, series: Series, *, public: bool, masked: bool) -> None:
        self.series, self.is_public, self._masked = series, public, masked
        self.legs = legs_of(series, public=public)
        self._competitors = Competitors(series)
        self._adjustments: dict[str, list[Adjustment]] = defaultdict(list)
        self._adjusted: dict[str, Placed] = {}
        for each in series.adjustments.all():
            for key, who in self._competitors.of(Placed(each.people, each.team, each.workplace)).items():
                self._adjustments[key].append(each)
                self._adjusted[key] = who
        self._sums = {key: sum(hundredths(a.points) for a in each) for key, each in self._adjustments.items()}
        self._hides_legs = public and bool(self._sums) and len(self.legs) < series.legs.count()
        facts = (
            (series.ranks, series.points_from, series.rule),
            [(leg.pk, leg.version) for leg in self.legs],
            (self._competitors.version, self._sums, self._adjusted, self._hides_legs),
        )
        self._has_teams = series.ranks == Series.Ranks.TEAMS
        cache = _team_tables if self._has_teams else _tables
        self._worked = cache.get((series.pk, public), _digest(facts), self._work_out)

    def __len__(self) -> int:
        return len(self._worked.lines)

    def __getitem__(self, part: slice) -> list[Row]:
        """So that a paginator can take it."""
        return self._rows(self._worked.lines[part])

    @property
    def rows(self) -> list[Row]:
        return self[:]

    @property
    def qualifiers(self) -> list[Row]:
        return self._rows([line for line in self._worked.lines if Line(*line).has_qualified])

    @property
    def counted_legs(self) -> list[LegInfo]:
        """Those that are over."""
        return [leg for leg, is_counted in zip(self.legs, self._worked.counted, strict=True) if is_counted]

    def down_to(self, rank: int) -> list[Row]:
        """With all who share that rank. Those who have no rank follow while there is room."""
        ranks = [Line(*line).rank for line in self._worked.lines]
        return self[: max(rank, sum(each is not None and each <= rank for each in ranks))]

    def search(self, text: str) -> list[Row]:
        return [row for row in self.rows if is_found_by(row.name, text)]

    def with_ids(self, ids: Sequence[str]) -> list[Row]:
        wanted = set(ids)
        return self._rows([line for line in self._worked.lines if self._id(line[0]) in wanted])

    def row_of(self, visitor: Visitor) -> Row | None:
        """The best row of a player, or of a pair that they are in."""
        own = str(visitor.pk)
        lines = [line for line in self._worked.lines if line[0][0] != "=" and own in line[0].split("+")]
        return self._rows(lines[:1])[0] if lines else None

    def _work_out(self) -> _Worked:
        # An adjustment alone would give a row to someone who played only in private.
        who: dict[str, Placed] = {} if self._hides_legs else dict(self._adjusted)
        results, legs = results_of(self.legs, with_teams=self._has_teams), []
        by_levels = self.series.points_from == Series.PointsFrom.LEVEL_POINTS
        for result in results:
            finishes = []
            # Worst first, so that the best entry of the latest leg is the one that stays in `who`.
            for entry in reversed(result.places):
                credited = self._competitors.of(entry)
                who |= credited
                points = entry.level_points if by_levels else entry.match_points
                finishes.append(Finish(tuple(credited), entry.place, points, entry.division))
            legs.append(Leg(finishes, result.entries_counted))
        sums = {key: points for key, points in self._sums.items() if key in who}
        lines = series_table(self.series.rule, legs, sums)
        plain = [(*line[:-1], [tuple(each) for each in line.outings]) for line in lines]
        return _Worked(
            plain,
            {key: tuple(each) for key, each in who.items()},
            [bool(result.places) for result in results],
        )

    def _rows(self, stored: Sequence[Sequence[Any]]) -> list[Row]:
        lines = [Line(*each) for each in stored]
        who = [Placed(*self._worked.who[line.key]) for line in lines]
        users = User.objects.only("username", "name", "public_id", "is_masked", "is_anonymised").in_bulk(
            {pk for each in who for pk in (*each.people, *each.former)}
        )
        return [
            Row(
                self._id(line.key),
                line.rank,
                self._name(each, users),
                as_points(line.points),
                [users[pk] for pk in each.people],
                each.team,
                each.workplace,
                [
                    LegScore(self.legs[outing.leg], outing.place, as_points(outing.points), outing.is_counted)
                    for outing in (Outing(*values) for values in line.outings)
                ],
                as_points(line.adjustment),
                [self._shown(adjustment, each, users) for adjustment in self._adjustments.get(line.key, [])],
                line.has_qualified,
                None if line.qualified_in is None else self.legs[line.qualified_in],
            )
            for line, each in zip(lines, who, strict=True)
        ]

    def _shown(self, adjustment: Adjustment, who: Placed, users: dict[int, User]) -> Adjustment:
        """A reason may name the row's people, and would give a masked name away."""
        shown = copy(adjustment)
        for person in (users[pk] for pk in (*who.people, *who.former)):
            if self._masked and person.is_masked and person.name:
                shown.reason = shown.reason.replace(person.name, person.public_name)
        return shown

    def _id(self, key: str) -> str:
        # Salted, or a team's masked name could be guessed from it.
        return hashlib.sha256(f"{self.series.created_at.timestamp()} {key}".encode()).hexdigest()[:12]

    def _name(self, who: Placed, users: dict[int, User]) -> str:
        if self.series.ranks == Series.Ranks.CLUBS:
            return who.workplace
        if not who.team:
            return " / ".join(users[pk].public_name if self._masked else str(users[pk]) for pk in who.people)
        # A team may be named after its players, and is masked as an entry is.
        entry = Entry(name=who.team)
        entry.hold_players([Player(user=users[pk]) for pk in (*who.people, *who.former)])
        return entry.public_name if self._masked else entry.display_name


def table_of(series: Series, visitor: Visitor, *, masked: bool = False) -> SeriesTable:
    """A member gets every leg and whole names, unless they are to be `masked` for passing on."""
    is_outsider = role_in(visitor, series.club_id) is None
    return SeriesTable(series, public=is_outsider, masked=masked or is_outsider)


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
