"""The stored rows that cards are written from, read as plain values to find which cards a change touches."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Membership
from games import clock
from games.selectors import LIVE
from tournaments.models import Pairing, Player, Round, Seat, Tournament
from tournaments.referee.models import Case
from tournaments.screen.selectors import latest_rounds
from tournaments.selectors.tournaments import announcements_of

_BOOKKEEPING = (*Tournament.UNRECORDED, "revision")
_PERSON = ("user", "user__name", "user__username", "user__is_masked", "user__is_anonymised")
_DRAW = ("pk", "table", "first", "first_partner", "second", "second_partner", "is_rest", "is_void")


@dataclass(frozen=True, slots=True)
class Outline:
    """`common` can bear on anyone's card, and each of `tables` only on those of its own players."""

    common: list[object]
    tables: dict[int, tuple[object, ...]]
    with_cases: set[int]

    def tables_changed_since(self, earlier: "Outline") -> set[int]:
        """A case's notices also change with time, so its table is always among them."""
        changed = {pk for pk, row in self.tables.items() if row != earlier.tables.get(pk)}
        return changed | self.with_cases | earlier.with_cases


def outline_of(tournament: Tournament) -> Outline:
    rounds = latest_rounds(tournament)
    pairings = Pairing.objects.filter(round__in=rounds).order_by("pk")
    rows = pairings.values_list("pk", "match__status", "match", "result", "clock__extra", "clock__paused_at")
    tables = {pk: (status in LIVE, *rest) for pk, status, *rest in rows}
    with_cases = set(Case.objects.filter(pairing__round__in=rounds).values_list("pairing", flat=True))
    return Outline(list(_common(tournament, rounds, pairings)), tables, with_cases)


def _common(tournament: Tournament, rounds: list[Round], pairings: QuerySet[Pairing]) -> Iterator[object]:
    players = Player.objects.filter(entry__tournament=tournament).order_by("pk")
    members = Membership.objects.filter(club=tournament.club_id, user__in=players.values("user"))
    yield _columns(tournament), [_columns(round) for round in rounds]
    yield [round.appeals_close_at and round.appeals_close_at <= timezone.now() for round in rounds]
    yield round(clock.lead() / 1000)
    yield list(announcements_of(tournament).values_list("pk", "note__text"))
    yield list(tournament.entries.order_by("pk").values_list("pk", "number", "status", "checked_in"))
    yield list(players.values_list("pk", "entry", "bot", "is_replaced", *_PERSON))
    yield set(members.values_list("user", flat=True))
    yield list(pairings.values_list(*_DRAW))
    yield set(Seat.objects.filter(pairing__round__in=rounds).values_list("pairing", "position", "player"))
    if tournament.is_duplicate:
        # Once a round is complete, each of its results bears on the scores of all its tables.
        yield list(pairings.exclude(round__completed_at=None).values_list("result"))


def _columns(row: Tournament | Round) -> list[object]:
    fields = (each for each in row._meta.concrete_fields if each.name not in _BOOKKEEPING)
    return [getattr(row, each.attname) for each in fields]
