"""What the entry pages show."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import Membership, Sex
from accounts.names import comparable, is_found_by
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.rosters.models import GivenDetails, Single
from tournaments.selectors.pairings import involving

_INACTIVE_STATUSES = (Entry.Status.WITHDRAWN, Entry.Status.REMOVED, Entry.Status.DISQUALIFIED)
_GROUPS: dict[str, Callable[[Entry], bool]] = {
    "": lambda entry: True,
    "absent": lambda entry: entry.is_active and not entry.checked_in,
    "unpaid": lambda entry: entry.is_active and not entry.has_paid,
    "waiting": lambda entry: entry.status == Entry.Status.WAITING,
    "out": lambda entry: entry.status in _INACTIVE_STATUSES,
}


def group_tabs(entries: list[Entry], *, has_fee: bool = False) -> list[tuple[str, str, int]]:
    """The key, label and size of each group of entries."""
    labels = {
        "": _("All entries"),
        "absent": _("Not checked in"),
        "unpaid": _("Not paid"),
        "waiting": _("Waiting list"),
        "out": _("No longer playing"),
    }
    shown = [key for key in _GROUPS if has_fee or key != "unpaid"]
    return [(key, labels[key], sum(map(_GROUPS[key], entries))) for key in shown]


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


def people_in_entries(tournament: Tournament) -> set[int]:
    """The ids of those who hold a place or wait for one."""
    places = Player.objects.filter(entry__tournament=tournament, is_replaced=False)
    held = places.exclude(entry__status=Entry.Status.WITHDRAWN).values_list("user", flat=True)
    return {pk for pk in held if pk}


def waiting_singles(tournament: Tournament) -> list[Single]:
    """Those who still need a partner, earliest first."""
    singles = Single.objects.filter(tournament=tournament, entry=None).select_related("user__merged_into")
    found = {single.person.pk: single for single in singles if not single.person.is_anonymised}
    entered = people_in_entries(tournament) if found else ()
    return [single for pk, single in found.items() if pk not in entered]


def private_details(club_id: int, people: Collection[int]) -> dict[int, dict[str, str]]:
    """By person, for organisers alone: `sex`, `contact`, and as `given` what a sign-up said otherwise."""
    found = {pk: {"sex": "", "contact": "", "given": ""} for pk in people}
    for member in Membership.objects.filter(club=club_id, user__in=people):
        found[member.user_id] |= {"sex": member.sex, "contact": member.contact}
    for given in GivenDetails.objects.filter(club=club_id, user__in=people):
        own = found[given.user_id]
        own |= {"sex": own["sex"] or given.sex, "contact": own["contact"] or given.contact}
        sex = Sex(given.sex).label if given.sex not in ("", own["sex"]) else ""
        own["given"] = f"{sex} {'' if given.contact == own['contact'] else given.contact}".strip()
    return found


def players_with_details(tournament: Tournament, entry: Entry) -> list[tuple[Player, dict[str, str]]]:
    found = private_details(
        tournament.club_id, [player.user_id for player in entry.members if player.user_id]
    )
    return [(player, found[player.user_id]) for player in entry.members if player.user_id]


def singles_with_details(tournament: Tournament) -> list[tuple[Single, dict[str, str]]]:
    singles = waiting_singles(tournament)
    found = private_details(tournament.club_id, [single.person.pk for single in singles]) if singles else {}
    return [(single, found[single.person.pk]) for single in singles]
