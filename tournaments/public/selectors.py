"""The tournaments that a visitor plays in, with their next table and their rank."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import User
from core.caching import cached_by_version
from tournaments.formats.results import Score
from tournaments.models import Announcement, Decision, Entry, Pairing, Player, Round, Tournament
from tournaments.selectors.entry_places import StagePlace, stage_places
from tournaments.selectors.pairings import involving, published_pairings, with_seating
from tournaments.selectors.scores import TableScores
from tournaments.selectors.standing_columns import figure_text
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.tournaments import announcements_of, current_round
from tournaments.wording.labels import result_text

_SHOW_FINISHED_FOR = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Place:
    """In the first table of the standings that has the entry, which `title` names if there are several."""

    title: str
    rank: int
    among: int
    totals: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Participation:
    """Where a player stands in one tournament. `pairing` is theirs in its latest `round`, if any."""

    entry: Entry
    round: Round | None
    pairing: Pairing | None
    seat: int | None
    place: Place | None
    announcements: list[Announcement]

    @property
    def tournament(self) -> Tournament:
        return self.entry.tournament

    @property
    def has_table(self) -> bool:
        """Whether they have a table to go to."""
        return self.seat is not None and bool(self.pairing and self.pairing.table and not self.pairing.result)

    @property
    def score(self) -> Score | None:
        """Their side's points from the match."""
        if self.pairing is None or self.seat is None:
            return None
        scores = TableScores(self.tournament).at(self.pairing)
        return scores[self.seat % 2] if scores else None

    @property
    def result_text(self) -> str:
        """Their own side first, as at the table."""
        result = self.pairing and self.pairing.result
        return result_text(result.value, (self.seat or 0) % 2) if result else ""

    @property
    def partner(self) -> Player | None:
        return self._neighbours(2)[0]

    @property
    def opponents(self) -> list[Player]:
        return list(filter(None, self._neighbours(1, 3)))

    def _neighbours(self, *steps: int) -> list[Player | None]:
        if self.pairing is None or self.seat is None:
            return [None]
        return [self.pairing.seating[(self.seat + step) % 4] for step in steps]


def place_of(tournament: Tournament, entry_id: int) -> Place | None:
    """None until there is a result."""
    return _places(tournament.settled_version, tournament, get_language()).get(entry_id)


def stage_places_of(tournament: Tournament, entry_id: int) -> list[StagePlace]:
    return stage_places(_tables(tournament.settled_version, tournament, get_language()), entry_id)


@cached_by_version(maxsize=16)
def _tables(tournament: Tournament, language: str | None) -> StandingsTables:
    """The language is an argument only so that it is part of the cache's key."""
    return StandingsTables(tournament)


@cached_by_version(maxsize=16)
def _places(tournament: Tournament, language: str | None) -> dict[int, Place]:
    tables = _tables(tournament.settled_version, tournament, language)
    places: dict[int, Place] = {}
    for table in tables.all if tables.standings.after_round else ():
        among = sum(row.rank is not None for row in table.rows)
        main = [column for column in table.columns if column.is_main]
        for row in table.rows:
            if row.rank and row.entry.pk not in places:
                totals = [(column.heading, figure_text(column.value(row.standing))) for column in main]
                places[row.entry.pk] = Place(table.title, row.rank, among, totals)
    return places


def participations_of(user: User) -> list[Participation]:
    """In tournaments that are to come, running or just over: the most pressing first."""
    # The latest, if they withdrew from one entry and joined another.
    entries = {each.tournament_id: each for each in _entries(user.pk, timezone.now() - _SHOW_FINISHED_FOR)}
    return sorted((_participation(user, entry) for entry in entries.values()), key=_urgency)


def _participation(user: User, entry: Entry) -> Participation:
    tournament = entry.tournament
    round = current_round(tournament)
    pairings = with_seating(published_pairings().filter(involving(entry.pk), round=round)) if round else []
    place, news = place_of(tournament, entry.pk), list(announcements_of(tournament))
    return Participation(entry, round, *_own_table(user, pairings), place, news)


def _entries(user_id: int, since: datetime) -> QuerySet[Entry]:
    cancellings = Decision.objects.filter(tournament=OuterRef("tournament"), kind="cancelled", at__gte=since)
    just_finished = Q(tournament__is_cancelled=False, tournament__finished_at__gte=since)
    just_cancelled = Q(Exists(cancellings), tournament__is_cancelled=True)
    return Entry.objects.filter(
        just_finished | just_cancelled | ~Q(tournament__status=Tournament.Status.FINISHED),
        players__user=user_id,
        players__is_replaced=False,
    ).select_related("tournament")


def _own_table(user: User, pairings: list[Pairing]) -> tuple[Pairing | None, int | None]:
    """A team has several tables, and its reserves sit at none of them."""
    for pairing in pairings:
        for seat, player in enumerate(pairing.seating):
            if player and player.user_id == user.pk:
                return pairing, seat
    return next((pairing for pairing in pairings if pairing.second_id is None), None), None


def _urgency(participation: Participation) -> tuple[object, ...]:
    status = participation.tournament.status
    return (
        not participation.has_table,
        not (participation.round and participation.round.status == Round.Status.STARTED),
        status != Tournament.Status.RUNNING,
        participation.tournament.date,
    )
