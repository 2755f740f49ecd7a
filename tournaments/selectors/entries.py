"""Entries with their players."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import F, QuerySet

from accounts.actors import Visitor
from accounts.models import User
from accounts.workplaces import by_spelling, key_of
from tournaments.models import Entry, Player, Tournament

SEED_ORDER = (F("seed").asc(nulls_last=True), F("number").asc())


def entries_of(tournament: Tournament) -> dict[int, Entry]:
    """Every entry by id, the waiting list too, in order of number and with its `members` loaded."""
    players = Player.objects.filter(entry__tournament=tournament)
    return {entry.pk: entry for entry in _with(tournament.entries.all(), players)}


def with_members(entries: Iterable[Entry]) -> list[Entry]:
    """The entries, such as a page of them, with `members` loaded so that their names cost no query."""
    entries = list(entries)
    return _with(entries, Player.objects.filter(entry__in=entries))


def entry_of(visitor: Visitor, tournament: Tournament) -> Entry | None:
    """The entry that the visitor belongs to: the latest, if they withdrew from one and joined another."""
    if not isinstance(visitor, User):
        return None
    return tournament.entries.filter(players__user=visitor, players__is_replaced=False).last()


def entries_to_draw(tournament: Tournament) -> QuerySet[Entry]:
    """Those that a draw made now would take in, in seed order."""
    entries = tournament.entries.filter(status=Entry.Status.ACTIVE).order_by(*SEED_ORDER)
    return entries.filter(checked_in=True) if tournament.requires_check_in else entries


def places_left(tournament: Tournament) -> int | None:
    """How many more can enter before the waiting list begins, or None when there is no limit."""
    if tournament.capacity is None:
        return None
    return max(0, tournament.capacity - tournament.entries.filter(status=Entry.Status.ACTIVE).count())


def places_by_workplace(tournament: Tournament) -> Counter[str]:
    """How many places each workplace holds. An entry with no workplace is under no quota."""
    held = tournament.entries.filter(status=Entry.Status.ACTIVE).exclude(club="")
    return Counter(held.values_list("club", flat=True))


def is_over_quota(tournament: Tournament, workplace: str) -> bool:
    """Whether one more entry from this workplace would be too many."""
    quota = tournament.workplace_quota
    return quota is not None and places_by_workplace(tournament)[workplace] >= quota


def admitted(tournament: Tournament, workplaces: Iterable[str], free: int | None) -> list[bool]:
    """Which of a queue of entries, given by their workplaces, get one of the `free` places."""
    quota, given, answers = tournament.workplace_quota, 0, []
    held = places_by_workplace(tournament) if quota else Counter()
    for workplace in workplaces:
        fits = (free is None or given < free) and not (quota and workplace and held[workplace] >= quota)
        given += fits
        held[workplace] += fits
        answers.append(fits)
    return answers


def would_be_admitted(tournament: Tournament, written: Iterable[str]) -> list[bool]:
    """As `admitted`, for new entries with their workplaces as a list spells them."""
    names = {key: place.name for key, place in by_spelling(tournament.club_id).items()}
    listed = [names.setdefault(key_of(text), text) for text in written]
    return admitted(tournament, listed, places_left(tournament))


def _with(entries: Iterable[Entry], players: QuerySet[Player]) -> list[Entry]:
    # prefetch_related builds a queryset for each entry, which takes three times as long.
    entries = list(entries)
    by_entry: dict[int, list[Player]] = {}
    for player in players.select_related("user").defer("user__date_joined", "user__last_login"):
        by_entry.setdefault(player.entry_id, []).append(player)
    for entry in entries:
        entry.hold_players(by_entry.get(entry.pk, []))
    return entries
