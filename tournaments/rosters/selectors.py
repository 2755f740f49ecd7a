"""What the entry pages show."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.names import comparable, is_found_by
from tournaments.models import Entry, Pairing, Tournament
from tournaments.selectors.pairings import involving

_INACTIVE_STATUSES = (Entry.Status.WITHDRAWN, Entry.Status.REMOVED, Entry.Status.DISQUALIFIED)
_GROUPS: dict[str, Callable[[Entry], bool]] = {
    "": lambda entry: True,
    "absent": lambda entry: entry.is_active and not entry.checked_in,
    "waiting": lambda entry: entry.status == Entry.Status.WAITING,
    "out": lambda entry: entry.status in _INACTIVE_STATUSES,
}


def group_tabs(entries: list[Entry]) -> list[tuple[str, str, int]]:
    """The key, label and size of each group of entries."""
    labels = {
        "": _("All entries"),
        "absent": _("Not checked in"),
        "waiting": _("Waiting list"),
        "out": _("No longer playing"),
    }
    return [(key, labels[key], sum(map(belongs, entries))) for key, belongs in _GROUPS.items()]


def search(entries: list[Entry], text: str, group: str) -> list[Entry]:
    wanted = comparable(text)
    return [
        entry
        for entry in filter(_GROUPS.get(group), entries)
        if wanted == str(entry.number)
        or any(is_found_by(str(part), wanted) for part in (entry.name, entry.club, *entry.members))
    ]


def repeated_seeds(entries: Iterable[Entry]) -> list[int]:
    seeds = Counter(entry.seed for entry in entries if entry.seed and entry.is_active)
    return sorted(seed for seed, count in seeds.items() if count > 1)


def place_in_queue(entry: Entry) -> int:
    return Entry.objects.filter(
        tournament=entry.tournament_id, status=Entry.Status.WAITING, pk__lte=entry.pk
    ).count()


def next_round_number(tournament: Tournament) -> int:
    """The first round that has not started."""
    return int(tournament.rounds.exclude(started_at=None).aggregate(last=Max("number"))["last"] or 0) + 1


def has_been_drawn(entry: Entry) -> bool:
    return Pairing.objects.filter(involving(entry.pk)).exists()


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.signup_open and tournament.status == Tournament.Status.UPCOMING


def fingerprint(entry: Entry) -> str:
    """A hash of all that the edit form can change. The form sends it back, so a stale edit is detected."""
    names = [(player.pk, player.user.name) for player in entry.members if player.user]
    return hashlib.sha256(repr((*entry.details.values(), names)).encode()).hexdigest()[:16]
