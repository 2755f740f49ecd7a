"""Where every player of a tournament stands, read for all of them in a constant number of queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from django.db.models import QuerySet

from accounts.models import Membership, User
from tournaments.formats.results import Result
from tournaments.models import Entry, Pairing, Player, Round, Seat, Tournament
from tournaments.scorekeeping.models import Scoresheet
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.tournaments import rounds_of


class Claim(NamedTuple):
    """A result that one side has submitted, and that does not count yet."""

    side: int
    result: Result
    is_disputed: bool


Claims: TypeAlias = dict[int, Claim]


@dataclass(slots=True)
class Participant:
    """`seats` are theirs in the last two rounds, earliest first. `bye` is their entry's in the last."""

    user: User
    player: Player
    entry: Entry
    is_member: bool
    bye: Pairing | None
    seats: list[tuple[Pairing, int]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Field:
    """`round` is the last that is published. `tables` are its own and those of the one before."""

    round: Round | None
    tables: list[Pairing]
    participants: list[Participant]


def latest_rounds(tournament: Tournament) -> list[Round]:
    """The last two that are published, the later first."""
    return list(rounds_of(tournament).order_by("-number")[:2])


def claims_of(tournament: Tournament) -> Claims:
    """By pairing."""
    if tournament.is_online or tournament.status != Tournament.Status.RUNNING:
        return {}
    sheets = Scoresheet.objects.filter(pairing__round__tournament=tournament, pairing__result=None)
    return {
        sheet.pairing_id: Claim(sheet.submitted_side or 0, result, sheet.status == sheet.Status.DISPUTED)
        for sheet in sheets.exclude(status=Scoresheet.Status.KEEPING)
        if (result := sheet.claim)
    }


def field_of(tournament: Tournament) -> Field:
    rounds = {round.pk: round for round in latest_rounds(tournament)}
    latest = next(iter(rounds.values()), None)
    found = Player.objects.filter(entry__tournament=tournament).select_related("user")
    players = {player.pk: player for player in found.defer("user__date_joined", "user__last_login")}
    pairings = _seated_pairings(rounds, players)
    byes = {
        entry: pairing
        for pairing in pairings
        if pairing.second_id is None and pairing.round == latest
        for entry in pairing.side_ids[0]
    }
    entries = tournament.entries.only("tournament", "number", "status", "checked_in").in_bulk()
    memberships = Membership.objects.filter(club=tournament.club_id, user__in=found.values("user"))
    members = set(memberships.values_list("user", flat=True))
    participants = {}
    # Someone who left one entry and joined another is found in the one that they still play for.
    for player in sorted(players.values(), key=lambda each: (not each.is_replaced, each.pk)):
        if (user := player.user) and (entry := entries.get(player.entry_id)):
            participants[user.pk] = Participant(user, player, entry, user.pk in members, byes.get(entry.pk))
    tables = [pairing for pairing in pairings if pairing.second_id is not None]
    for pairing in tables:
        for seat, seated in enumerate(pairing.seating):
            if seated and seated.user_id in participants:
                participants[seated.user_id].seats.append((pairing, seat))
    return Field(latest, tables, list(participants.values()))


def reload_tables(field: Field, ids: set[int]) -> None:
    """Reads those tables' results and matches again, in place."""
    fresh = _with_outcomes(Pairing.objects.all()).in_bulk(ids)
    for pairing in field.tables:
        if found := fresh.get(pairing.pk):
            pairing.result, pairing.match = found.result, found.match
            if pairing.result:
                pairing.result.pairing = pairing


def _with_outcomes(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    return pairings.select_related("result", "match").defer("reasons", "match__summary")


def _seated_pairings(rounds: dict[int, Round], players: dict[int, Player]) -> list[Pairing]:
    """They share the rounds and the players that are already loaded."""
    seated: dict[int, list[Player | None]] = defaultdict(lambda: [None] * 4)
    seats = Seat.objects.filter(pairing__round__in=rounds).values_list("pairing", "position", "player")
    for pairing_id, position, player_id in seats:
        seated[pairing_id][position] = players.get(player_id)
    found = published_pairings().filter(round__in=rounds).select_related(None)
    pairings = list(_with_outcomes(found))
    for pairing in pairings:
        pairing.round, pairing.seating = rounds[pairing.round_id], seated[pairing.pk]
        if pairing.result:
            pairing.result.pairing = pairing
    return pairings
