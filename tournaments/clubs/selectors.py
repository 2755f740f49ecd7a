"""Who usually comes to a club's events, and how those who have come would be paired."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median
from typing import Any

from django.db.models import QuerySet

from accounts.actors import Visitor
from accounts.models import Club, User
from accounts.names import pinyin_order
from tournaments.formats import partners
from tournaments.formats.partners import Method, Partnered
from tournaments.formats.plan import Deal
from tournaments.ladder.selectors import ladder_of
from tournaments.models import Entry, Tournament
from tournaments.rosters.models import Single
from tournaments.rosters.selectors import people_in_entries, waiting_singles
from tournaments.selectors.entries import with_members
from tournaments.selectors.people import KnownPerson, guests_of, known_members

RECENT_EVENTS = 8
# What stays with the same people from one week to the next.
_KEPT_DETAILS = ("name", "club", "division", "category", "fixed_table")
_COUNTER = re.compile(r"(?<=第)\d{1,3}(?=[期周场場次站])|(?<=[ #])\d{1,3}$")


@dataclass(frozen=True, slots=True)
class Attendee:
    """A person whom the club knows, or a newcomer's name. `key` names them in a form."""

    key: str
    person: User | str
    workplace: str = ""

    def __str__(self) -> str:
        return str(self.person)

    @property
    def user_id(self) -> int | None:
        return self.person.pk if isinstance(self.person, User) else None


@dataclass(frozen=True, slots=True)
class Regular:
    """`times` counts the recent events that they played."""

    known: KnownPerson
    times: int
    is_waiting: bool


@dataclass(eq=False)
class Night:
    """An event to be filled: `event` itself, or with `is_repeat` a copy of it that is yet to be made."""

    event: Tournament
    is_repeat: bool = False

    @property
    def size(self) -> int:
        return self.event.players_per_entry

    @cached_property
    def entered(self) -> set[int]:
        return set() if self.is_repeat else people_in_entries(self.event)

    @cached_property
    def singles(self) -> dict[int | None, Single]:
        return {} if self.is_repeat else {each.person.pk: each for each in waiting_singles(self.event)}

    @cached_property
    def earlier_events(self) -> list[Tournament]:
        """The one that is repeated, and then the latest first."""
        others = played_events(self.event.club).exclude(pk=self.event.pk)
        return [*([self.event] if self.is_repeat else []), *others[:RECENT_EVENTS]][:RECENT_EVENTS]

    @cached_property
    def earlier_entries(self) -> list[Entry]:
        order = {event.pk: place for place, event in enumerate(self.earlier_events)}
        entries = Entry.objects.filter(tournament__in=order).exclude(status=Entry.Status.WAITING)
        return sorted(with_members(entries), key=lambda entry: (order[entry.tournament_id], -entry.pk))

    @cached_property
    def came_last_time(self) -> set[int]:
        latest = {event.pk for event in self.earlier_events[:1]}
        return {pk for entry in self.earlier_entries if entry.tournament_id in latest for pk in _ids(entry)}

    @cached_property
    def regulars(self) -> list[Regular]:
        """All who could be ticked: first those who wait for a partner, then those who come most."""
        club_id = self.event.club_id
        times = Counter(
            pk for pk, _event in {(pk, e.tournament_id) for e in self.earlier_entries for pk in _ids(e)}
        )
        people = {known.user.pk: known for known in known_members(club_id)}
        for user in [*guests_of(club_id), *(single.person for single in self.singles.values())]:
            if user.pk not in people and (times[user.pk] or user.pk in self.singles):
                people[user.pk] = KnownPerson(user, is_member=False)
        found = [
            Regular(known, times[pk], pk in self.singles)
            for pk, known in people.items()
            if pk not in self.entered and not known.user.is_anonymised
        ]
        return sorted(found, key=lambda r: (not r.is_waiting, -r.times, pinyin_order(r.known.user.name)))

    def attendee(self, known: KnownPerson) -> Attendee:
        single = self.singles.get(known.user.pk)
        workplace = (single and single.club) or known.details.get("workplace", "")
        return Attendee(str(known.user.pk), known.user, workplace)

    def pair(self, people: Sequence[Attendee], method: Method, visitor: Visitor) -> Partnered:
        """By places in `people`. It keeps divisions apart, and spares whoever was left over last time."""
        if method == Method.HAND and self.size > 1:
            return Partnered([], list(range(len(people))))
        places = {each.user_id: place for place, each in enumerate(people) if each.user_id}
        # The same people get the same lot, so that going back and forth draws no new one.
        occasion = self.event.club.tournaments.count() if self.is_repeat else len(self.entered)
        seed = f"{self.event.seed}/{occasion}"
        left_before = [
            single.person.pk for event in self.earlier_events[:1] for single in waiting_singles(event)
        ]
        spared = {places[pk] for pk in left_before if pk in places}
        ratings = self.ratings(people, visitor) if method == Method.RATING else []
        earlier = [[places[pk] for pk in _ids(entry) if pk in places] for entry in self._of_the_same_kind]
        divisions = defaultdict(list)
        for place, each in enumerate(people):
            divisions[self.division_of(each)].append(place)
        whole = Partnered([], [])
        for division in divisions.values():
            if method == Method.RATING:
                part = partners.balanced(
                    {place: ratings[place] for place in division}, self.size, seed, spared
                )
            else:
                kept = earlier if method == Method.LAST_TIME else []
                part = partners.as_before(division, kept, self.size, seed, spared)
            whole.groups.extend(part.groups)
            whole.left_over.extend(part.left_over)
        return whole

    def ratings(self, people: Sequence[Attendee], visitor: Visitor) -> list[int]:
        """Somebody who has none counts as the middle of those who have come."""
        rated: dict[int | None, int] = {
            row.person.pk: row.rating for row in ladder_of(self.event.club, visitor).rows
        }
        middle = round(median([rated[each.user_id] for each in people if each.user_id in rated] or [0]))
        return [rated.get(each.user_id, middle) for each in people]

    def division_of(self, attendee: Attendee) -> str:
        """The one that they signed up for, or last played in. Empty where the plan has none."""
        if not any(stage.division or stage.deal == Deal.DIVISION for stage in self.event.stage_plans):
            return ""
        single = self.singles.get(attendee.user_id)
        return (single and single.division) or self._last_divisions.get(attendee.user_id, "")

    def details_of(self, group: Sequence[Attendee]) -> dict[str, Any]:
        """For their entry. It plays for a workplace only if they all share one, or did so last time."""
        workplaces = {each.workplace for each in group}
        details: dict[str, Any] = {
            "club": workplaces.pop() if len(workplaces) == 1 else "",
            "division": next(filter(None, map(self.division_of, group)), ""),
        }
        before = self.last_entry_of(group) if self.is_repeat else None
        if before and before.tournament_id == self.event.pk:
            details |= {name: value for name in _KEPT_DETAILS if (value := getattr(before, name))}
        return details

    def last_entry_of(self, group: Sequence[Attendee]) -> Entry | None:
        """The latest in which they were all together."""
        ids = {each.user_id for each in group}
        return next((e for e in self._entries_by_person[group[0].user_id] if ids <= set(_ids(e))), None)

    @cached_property
    def _of_the_same_kind(self) -> list[Entry]:
        alike = {event.pk for event in self.earlier_events if event.players_per_entry == self.size}
        return [entry for entry in self.earlier_entries if entry.tournament_id in alike]

    @cached_property
    def _entries_by_person(self) -> dict[int | None, list[Entry]]:
        found: dict[int | None, list[Entry]] = defaultdict(list)
        for entry in self._of_the_same_kind:
            for pk in _ids(entry):
                found[pk].append(entry)
        return found

    @cached_property
    def _last_divisions(self) -> dict[int | None, str]:
        return {pk: e.division for e in reversed(self.earlier_entries) for pk in _ids(e) if e.division}


def played_events(club: Club) -> QuerySet[Tournament]:
    """Those that have begun, the latest first."""
    return club.tournaments.filter(is_cancelled=False, is_demo=False).exclude(
        status=Tournament.Status.UPCOMING
    )


def next_name(source: Tournament, day: date) -> str:
    """Its name, with any date in it moved and any count, such as 第5期, raised."""
    name = source.name
    for pattern in ("{0:%Y-%m-%d}", "{0:%Y%m%d}", "{0.year}年{0.month}月{0.day}日", "{0.month}月{0.day}日"):
        name = re.sub(rf"(?<!\d){pattern.format(source.date)}(?!\d)", pattern.format(day), name)
    return _COUNTER.sub(lambda found: str(int(found[0]) + 1).zfill(len(found[0])), name, count=1)[:100]


def _ids(entry: Entry) -> list[int]:
    return [player.user_id for player in entry.members if player.user_id]
