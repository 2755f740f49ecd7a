"""A visitor's own part in tournaments."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import User
from tournaments.formats.scoring import Score
from tournaments.models import Announcement, Decision, Entry, Pairing, Player, Round, Tournament
from tournaments.public.caching import cached
from tournaments.selectors.pairings import ENTRY_FIELDS, published_pairings, with_people
from tournaments.selectors.scores import TableScores
from tournaments.selectors.standings import standings_of
from tournaments.wording.labels import TIE_BREAKS

_FINAL_RANK_STAYS = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    among: int
    totals: list[tuple[str, Decimal | int]]


@dataclass(frozen=True, slots=True)
class Engagement:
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
    def is_due(self) -> bool:
        """Whether they have a table to go to."""
        return self.seat is not None and bool(self.pairing and self.pairing.table and not self.pairing.result)

    @property
    def score(self) -> Score | None:
        """What their side took from the table."""
        if self.pairing is None or self.seat is None:
            return None
        scores = TableScores(self.tournament).at(self.pairing)
        return scores[self.seat % 2] if scores else None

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

    def places() -> dict[int, Place]:
        standings = standings_of(tournament)
        rows = standings.rows if standings.after_round else []
        kinds = {kind: str(TIE_BREAKS[kind]) for kind in standings.headline[:2]}
        return {
            row.entry.pk: Place(row.rank, len(rows), [(kinds[kind], row.total(kind) or 0) for kind in kinds])
            for row in rows
        }

    return cached(tournament, "places", places).get(entry_id)


def engagements_of(user: User) -> list[Engagement]:
    """In tournaments that are to come, running or just over: the most pressing first."""
    entries = _current_entries(user)
    if not entries:
        return []
    published = Round.objects.exclude(status=Round.Status.DRAFT)
    latest = published.filter(tournament=OuterRef("tournament")).order_by("-number").values("number")[:1]
    rounds = {r.tournament_id: r for r in published.filter(tournament__in=entries, number=Subquery(latest))}
    own = Q(*((f"{field}__in", list(entries.values())) for field in ENTRY_FIELDS), _connector=Q.OR)
    pairings = with_people(published_pairings().filter(own, round__in=rounds.values()))
    news = Announcement.objects.filter(tournament__in=entries, is_withdrawn=False).select_related("note")
    engagements = [
        Engagement(
            entry,
            rounds.get(pk),
            *_own_table(user, [pairing for pairing in pairings if pairing.round.tournament_id == pk]),
            place_of(entry.tournament, entry.pk),
            [announcement for announcement in news if announcement.tournament_id == pk],
        )
        for pk, entry in entries.items()
    ]
    return sorted(engagements, key=_urgency)


def _current_entries(user: User) -> dict[int, Entry]:
    """By tournament: the latest, if they withdrew from one entry and joined another."""
    since = timezone.now() - _FINAL_RANK_STAYS
    cancellings = Decision.objects.filter(tournament=OuterRef("tournament"), kind="cancelled", at__gte=since)
    just_finished = Q(tournament__is_cancelled=False, tournament__finished_at__gte=since)
    just_cancelled = Q(Exists(cancellings), tournament__is_cancelled=True)
    entries = Entry.objects.filter(
        just_finished | just_cancelled | ~Q(tournament__status=Tournament.Status.FINISHED),
        players__user=user,
        players__is_replaced=False,
    )
    return {entry.tournament_id: entry for entry in entries.select_related("tournament")}


def _own_table(user: User, pairings: list[Pairing]) -> tuple[Pairing | None, int | None]:
    """A team has several tables, and its reserves sit at none of them."""
    for pairing in pairings:
        for seat, player in enumerate(pairing.seating):
            if player and player.user_id == user.pk:
                return pairing, seat
    return next((pairing for pairing in pairings if pairing.second_id is None), None), None


def _urgency(engagement: Engagement) -> tuple[object, ...]:
    status = engagement.tournament.status
    return (
        not engagement.is_due,
        not (engagement.round and engagement.round.status == Round.Status.STARTED),
        status != Tournament.Status.RUNNING,
        engagement.tournament.date,
    )
