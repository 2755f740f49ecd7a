"""Club totals (团体总分): how the entries of a club add up, and how clubs are ranked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, Self

from tournaments.formats.errors import SchemeError
from tournaments.formats.places import shared_ranks
from tournaments.formats.results import EntryId

PLACE_POINTS = tuple(map(Decimal, (9, 7, 6, 5, 4, 3, 2, 1)))
_MOST = 1000


class By(StrEnum):
    PLACE_POINTS = "place_points"
    # The sum of the places. The lowest wins.
    PLACES = "places"
    MATCH_POINTS = "match_points"
    LEVEL_POINTS = "level_points"


class Then(StrEnum):
    """What parts clubs with equal totals. The better place comes last in any case."""

    BEST_PLACE = "best_place"
    LEVEL_DIFFERENCE = "level_difference"
    LEVEL_POINTS = "level_points"


class TooFew(StrEnum):
    """What becomes of a club with fewer entries than count."""

    # A missing entry earns nothing. In a sum of places it stands one below the last place.
    COUNT = "count"
    AFTER = "after"
    UNRANKED = "unranked"


@dataclass(frozen=True, slots=True)
class ClubRule:
    """With `best`, only so many of a club's entries count. Unless `is_live`, only the prize list has them."""

    by: By = By.PLACE_POINTS
    points: tuple[Decimal, ...] = PLACE_POINTS
    best: int | None = None
    then: Then = Then.BEST_PLACE
    too_few: TooFew = TooFew.COUNT
    is_live: bool = False

    @classmethod
    def from_json(cls, settings: object) -> Self:
        """Raises `SchemeError`. What is left out has the value that is usual for the method."""
        if not isinstance(settings, Mapping):
            raise SchemeError("bad_setting", setting="club_totals", value=settings)
        given: dict[str, Any] = {}
        for name, value in settings.items():
            if name not in _READERS:
                raise SchemeError("unknown_setting", setting=name)
            try:
                given |= {} if value is None else {name: _READERS[name](value)}
            except (ValueError, TypeError, ArithmeticError):
                code = "bad_place_points" if name == "points" else "bad_setting"
                raise SchemeError(code, setting=name, value=value) from None
        by = given.get("by", By.PLACE_POINTS)
        if by != By.PLACE_POINTS and given.get("points", PLACE_POINTS) != PLACE_POINTS:
            raise SchemeError("points_not_used", setting="points")
        if by == By.LEVEL_POINTS and given.get("then") == Then.LEVEL_POINTS:
            raise SchemeError("repeated_tie_break", setting="then", value=by.value)
        usual: dict[str, Any] = {
            "then": Then.LEVEL_DIFFERENCE if by == By.MATCH_POINTS else Then.BEST_PLACE,
            "too_few": TooFew.AFTER if by == By.PLACES else TooFew.COUNT,
            "is_live": bool(given),
        }
        return cls(**usual | given)

    def to_json(self) -> dict[str, Any]:
        """Every value in force, so that a changed default cannot rank a past event again."""
        points = [int(each) if each == int(each) else float(each) for each in self.points]
        return {
            "by": self.by.value,
            **({"points": points} if self.by == By.PLACE_POINTS else {}),
            "best": self.best,
            "then": self.then.value,
            "too_few": self.too_few.value,
            "is_live": self.is_live,
        }


class Member(NamedTuple):
    """An entry, with what it can bring to its club."""

    entry: EntryId
    club: str
    place: int
    match_points: Decimal = Decimal(0)
    level_points: Decimal = Decimal(0)
    level_difference: int = 0


@dataclass(frozen=True, slots=True)
class ClubTotal:
    """`members` are the ones that count, best first. `then` is the figure that parts equal totals, if any."""

    rank: int | None
    club: str
    total: Decimal
    then: Decimal | None
    members: tuple[Member, ...]
    missing: int


def club_totals(rule: ClubRule, members: Iterable[Member]) -> list[ClubTotal]:
    """Clubs, best first. Entries with no club are left out."""
    clubs = defaultdict(list)
    below_last = 1
    for member in sorted(members, key=lambda member: member.place):
        below_last += 1
        if member.club:
            clubs[member.club].append(member)
    needed = rule.best or max(map(len, clubs.values()), default=0)
    can_be_short = bool(rule.best) or rule.by == By.PLACES or rule.too_few != TooFew.COUNT
    figures, keys = {}, {}
    for club, own in clubs.items():
        counted = tuple(own[:needed])
        missing = needed - len(counted) if can_be_short else 0
        total = sum((_earned(rule, member) for member in counted), Decimal(0))
        if rule.by == By.PLACES and rule.too_few == TooFew.COUNT:
            total += missing * below_last
        then = None
        if rule.then != Then.BEST_PLACE:
            then = sum((getattr(member, rule.then) for member in counted), Decimal(0))
        figures[club] = (total, then, counted, missing)
        keys[club] = (
            0 if rule.too_few == TooFew.COUNT else -missing,
            -total if rule.by == By.PLACES else total,
            then or 0,
            tuple(-member.place for member in counted),
        )
    return [
        ClubTotal(None if keys[club][0] and rule.too_few == TooFew.UNRANKED else rank, club, *figures[club])
        for club, rank in shared_ranks(keys).items()
    ]


def _earned(rule: ClubRule, member: Member) -> Decimal:
    match rule.by:
        case By.PLACE_POINTS:
            return rule.points[member.place - 1] if member.place <= len(rule.points) else Decimal(0)
        case By.PLACES:
            return Decimal(member.place)
        case By.MATCH_POINTS:
            return member.match_points
        case By.LEVEL_POINTS:
            return member.level_points


def _points(value: object) -> tuple[Decimal, ...]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= _MOST:
        raise ValueError
    points = [Decimal(str(each)) for each in value]
    if points != sorted(points, reverse=True) or not all(
        0 <= p <= _MOST and p == round(p, 2) for p in points
    ):
        raise ValueError
    return tuple(points)


def _best(value: object) -> int:
    if not 1 <= (count := int(str(value))) <= _MOST:
        raise ValueError
    return count


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    "by": By,
    "points": _points,
    "best": _best,
    "then": Then,
    "too_few": TooFew,
    "is_live": _flag,
}
