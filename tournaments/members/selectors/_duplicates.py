"""Members who are probably one person."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.links import unclaimed_players
from accounts.models import Club
from accounts.names import comparable, sound_of
from tournaments.members.models import DistinctPair, Merge
from tournaments.members.selectors._obstacles import taken_up
from tournaments.selectors.people import KnownPerson, known_members, places_in

# Keeps the work in proportion when very many members share a name.
_COMPARED_WITH = 20


@dataclass(frozen=True, slots=True)
class LikelyDuplicate:
    """`kept` is the one whose account has to stay, or else the older."""

    duplicate: KnownPerson
    kept: KnownPerson
    reason: str


def likely_duplicates(club: Club) -> list[LikelyDuplicate]:
    groups: dict[Hashable, list[KnownPerson]] = defaultdict(list)
    for member in known_members(club.pk):
        for key in _keys(member):
            groups[key].append(member)
    alike = [group for group in groups.values() if len(group) > 1]
    events = _events(club)
    unclaimed = set(unclaimed_players(club).values_list("pk", flat=True))
    passed = set(DistinctPair.objects.filter(club=club).values_list("first", "second"))
    found = []
    for group in alike:
        for index, later in enumerate(group):
            for earlier in group[max(0, index - _COMPARED_WITH) : index]:
                ids = earlier.user.pk, later.user.pk
                if ids in passed or events[ids[0]] & events[ids[1]] or unclaimed.isdisjoint(ids):
                    continue
                if reason := _reason(earlier, later):
                    passed.add(ids)
                    duplicate, kept = (later, earlier) if later.user.pk in unclaimed else (earlier, later)
                    found.append(LikelyDuplicate(duplicate, kept, reason))
                    break
    return found


def merges_in(club: Club) -> QuerySet[Merge]:
    """Those that stand, the latest first."""
    return Merge.objects.filter(club=club).select_related("duplicate", "kept").order_by("-pk")


def _keys(member: KnownPerson) -> Iterator[Hashable]:
    name = comparable(member.user.name)
    if name:
        yield "name", name
        yield "sound", sound_of(name)
    if contact := member.details["contact"]:
        # With the surname, because a captain often gives one phone for a whole team.
        yield "contact", comparable(contact), name[:1]


def _reason(one: KnownPerson, other: KnownPerson) -> str:
    def differ(field: str) -> bool:
        return len({one.details[field], other.details[field]} - {""}) > 1

    if differ("number") or differ("sex"):
        return ""
    if comparable(one.user.name) == comparable(other.user.name):
        return _("The same name")
    if one.details["contact"] and comparable(one.details["contact"]) == comparable(other.details["contact"]):
        return _("The same contact")
    return "" if differ("workplace") else _("Names that sound the same")


def _events(club: Club) -> dict[int, set[int]]:
    places = taken_up(places_in(club.pk))
    events = defaultdict(set)
    for user, tournament in places.values_list("user", "entry__tournament"):
        events[user].add(tournament)
    return events
