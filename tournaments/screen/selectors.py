"""Where every player of a tournament stands, read for all of them in a constant number of queries."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from django.utils import timezone

from accounts.models import Membership, User
from games import clock
from tournaments.formats.results import Result
from tournaments.models import Entry, Pairing, Player, Round, Seat, Tournament
from tournaments.models.recorded import columns_of
from tournaments.referee.models import Case
from tournaments.scorekeeping.models import Scoresheet
from tournaments.selectors.outline import Outline, rounds_outline
from tournaments.selectors.pairings import shown_pairings
from tournaments.selectors.roster import roster_rows, shared_entries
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
    rounds, entries, members = _latest_rounds(tournament), shared_entries(tournament), _members(tournament)
    latest = rounds[-1] if rounds else None
    pairings = [pairing for round in rounds for pairing in shown_pairings(round, entries)]
    alone = (pairing for pairing in pairings if pairing.second_id is None and pairing.round == latest)
    byes = {entry: pairing for pairing in alone for entry in pairing.side_ids[0]}
    players = [player for entry in entries.values() for player in entry.members + entry.former_members]
    # Someone who left one entry and joined another is found in the one that they still play for.
    participants = {
        user.pk: Participant(user, each, entries[each.entry_id], user.pk in members, byes.get(each.entry_id))
        for each in sorted(players, key=lambda each: (not each.is_replaced, each.pk))
        if (user := each.user)
    }
    tables = [pairing for pairing in pairings if pairing.second_id is not None]
    for pairing in tables:
        for seat, seated in enumerate(pairing.seating):
            if seated and seated.user_id in participants:
                participants[seated.user_id].seats.append((pairing, seat))
    return Field(latest, tables, list(participants.values()))


def field_outline(tournament: Tournament, claims: Claims) -> Outline:
    """By pairing, of all that a field and its cards are made of."""
    rounds, now = _latest_rounds(tournament), timezone.now()
    outline = rounds_outline(tournament, rounds)
    outline[None] += [
        roster_rows(tournament),
        _members(tournament),
        set(Seat.objects.filter(pairing__round__in=rounds).values_list(*columns_of(Seat))),
        [round.appeals_close_at and round.appeals_close_at <= now for round in rounds],
        round(clock.lead() / 1000),
    ]
    # A case's notices also change with time, so its table always differs.
    cases = set(Case.objects.filter(pairing__round__in=rounds).values_list("pairing", flat=True))
    for pk in filter(None, outline):
        outline[pk] += [claims.get(pk), pk in cases and now]
    return outline


def reload_outcomes(tables: list[Pairing]) -> None:
    """Reads those tables' results and matches again, in place."""
    fresh = Pairing.objects.select_related("result", "match").in_bulk([pairing.pk for pairing in tables])
    for pairing in tables:
        pairing.result, pairing.match = fresh[pairing.pk].result, fresh[pairing.pk].match
        if pairing.result:
            pairing.result.pairing = pairing


def _latest_rounds(tournament: Tournament) -> list[Round]:
    return list(rounds_of(tournament).order_by("-number")[:2])[::-1]


def _members(tournament: Tournament) -> set[int]:
    found = Membership.objects.filter(club=tournament.club_id, user__places__entry__tournament=tournament)
    return set(found.values_list("user", flat=True))
