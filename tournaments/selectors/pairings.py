"""Pairings with all that a page shows of them: `round`, `sides`, `seating`, `result` and `match`."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from tournaments.models import Entry, Pairing, Player, Round, Seat, Tournament
from tournaments.selectors.entries import with_members

ENTRY_FIELDS = ("first", "first_partner", "second", "second_partner")


def published_pairings(tournament: Tournament | None = None) -> QuerySet[Pairing]:
    """All but drafts and voided ones, in order of play. Filter or slice it, then call `with_people`."""
    pairings = _joined().exclude(round__status=Round.Status.DRAFT).filter(is_void=False)
    return pairings.filter(round__tournament=tournament) if tournament else pairings


def pairings_of(round: Round) -> list[Pairing]:
    """A round's tables in order, then its byes and rests. It does not hide a draft."""
    return with_people(_joined().filter(round=round, is_void=False))


def shown_pairings(round: Round, entries: dict[int, Entry]) -> list[Pairing]:
    """As `pairings_of`, for what is drawn at every change. Its people are those of `shared_entries`."""
    pairings = list(round.pairings.filter(is_void=False).select_related("result", "match"))
    seats = Seat.objects.filter(pairing__round=round).values_list("pairing", "position", "player")
    seated = {(pairing, position): player for pairing, position, player in seats}
    players = {each.pk: each for entry in entries.values() for each in entry.members + entry.former_members}
    for pairing in pairings:
        _hold_entries(pairing, entries)
        _hold_seating(pairing, [players.get(seated.get((pairing.pk, seat), 0)) for seat in range(4)])
    return pairings


def pairings_of_entry(entry: Entry) -> list[Pairing]:
    return with_people(published_pairings().filter(involving(entry.pk)))


def pairing_by_token(token: str) -> Pairing | None:
    """The published pairing that a table's QR code stands for."""
    pairings = published_pairings().filter(token=token).select_related("round__tournament")
    return next(iter(with_people(pairings)), None)


def unfinished(round: Round) -> QuerySet[Pairing]:
    """The round's pairings that still need a result."""
    return round.pairings.filter(result=None, is_void=False)


def involving(entry_id: int) -> Q:
    """A filter for the pairings that an entry is part of."""
    return Q(*((field, entry_id) for field in ENTRY_FIELDS), _connector=Q.OR)


def with_people(pairings: Iterable[Pairing]) -> list[Pairing]:
    """The pairings with their entries, those entries' members, and their `seating`, in three queries."""
    pairings = with_seating(pairings)
    ids = {entry for pairing in pairings for side in pairing.side_ids for entry in side}
    entries = {entry.pk: entry for entry in with_members(Entry.objects.filter(pk__in=ids))}
    for pairing in pairings:
        _hold_entries(pairing, entries)
    return pairings


def with_seating(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Less than `with_people`, for a page that names no entry."""
    pairings = list(pairings)
    seats = Seat.objects.filter(pairing__in=[pairing.pk for pairing in pairings]).select_related(
        "player__user"
    )
    seated = {(seat.pairing_id, seat.position): seat.player for seat in seats}
    rounds: dict[int, Round] = {}
    for pairing in pairings:
        if Pairing.round.is_cached(pairing):
            # One object for each round, so that its tournament is loaded once.
            pairing.round = rounds.setdefault(pairing.round_id, pairing.round)
        _hold_seating(pairing, [seated.get((pairing.pk, position)) for position in range(4)])
    return pairings


def _hold_entries(pairing: Pairing, entries: dict[int, Entry]) -> None:
    for field in ENTRY_FIELDS:
        setattr(pairing, field, entries.get(getattr(pairing, f"{field}_id")))


def _hold_seating(pairing: Pairing, seating: list[Player | None]) -> None:
    pairing.seating = seating
    if pairing.result and pairing.result.boards:
        pairing.result.pairing = pairing  # It asks its round whether it is sealed.


def _joined() -> QuerySet[Pairing]:
    return Pairing.objects.select_related("round", "result", "match")
