"""Compares listed names with the people who are already known: in the tournament, and in its club."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.models import Entry, Format, Player, Tournament
from tournaments.rosters.reading import Kind, ListedEntry, comparable
from tournaments.selectors.entries import entries_of


@dataclass
class Candidate:
    """A listed entry. It is new unless it is `already` there, or `resembles` one and so needs a decision."""

    listed: ListedEntry
    already: Entry | None = None
    resembles: Entry | None = None
    # A returning member, or the name of a new one.
    people: list[User | str] = field(default_factory=list)

    @property
    def doubt(self) -> str:
        if self.resembles is None:
            return ""
        message = _("%(listed)s shares a name with entry %(number)d, %(names)s. Is this another person?")
        return message % {
            "listed": " / ".join(self.listed.players),
            "number": self.resembles.number,
            "names": " / ".join(map(str, self.resembles.members)),
        }


def kind_of(tournament: Tournament) -> Kind:
    if tournament.format == Format.TEAM:
        return Kind.TEAM
    return Kind.INDIVIDUAL if tournament.format == Format.INDIVIDUAL else Kind.PAIR


def club_members(tournament: Tournament) -> QuerySet[User]:
    return User.objects.filter(memberships__club=tournament.club_id, is_active=True, is_anonymised=False)


def compare(
    tournament: Tournament,
    listed: Sequence[ListedEntry],
    *,
    members: Iterable[User],
    namesake_rows: Collection[int] = (),
) -> list[Candidate]:
    """`members` may be recognised by name. In `namesake_rows`, a name in the tournament is someone else's."""
    candidates = [Candidate(entry) for entry in listed]
    unmatched = _UnmatchedEntries(tournament)
    # Match within the same club first, so that namesakes from different clubs are not swapped.
    for same_club in (True, False):
        for candidate in candidates:
            candidate.already = candidate.already or unmatched.take(candidate.listed, same_club=same_club)
    new = [candidate for candidate in candidates if candidate.already is None]
    for candidate in new:
        if candidate.listed.row not in namesake_rows:
            candidate.resembles = unmatched.with_any(candidate.listed.players)
    found = recognise(tournament, [candidate.listed for candidate in new], members)
    for candidate, people in zip(new, found, strict=True):
        candidate.people = people
    return candidates


def recognise(
    tournament: Tournament, listed: Sequence[ListedEntry], members: Iterable[User]
) -> list[list[User | str]]:
    """A name becomes a member if just one has it, it is listed once, and their last 单位 does not differ."""
    by_name: dict[str, list[User]] = defaultdict(list)
    for member in members:
        by_name[comparable(member.name)].append(member)
    places = Player.objects.filter(entry__tournament__club=tournament.club_id, is_replaced=False)
    last_club = dict(places.exclude(entry__club="").order_by("pk").values_list("user", "entry__club"))
    here = places.filter(entry__tournament=tournament).exclude(entry__status=Entry.Status.WITHDRAWN)
    entered = set(here.values_list("user", flat=True))
    times_listed = Counter(comparable(name) for entry in listed for name in entry.players)

    def person(name: str, club: str) -> User | str:
        fitting = by_name.get(comparable(name), [])
        if len(fitting) != 1 or times_listed[comparable(name)] > 1 or fitting[0].pk in entered:
            return name
        return fitting[0] if _may_be_one_club(club, last_club.get(fitting[0].pk, "")) else name

    return [[person(name, entry.club) for name in entry.players] for entry in listed]


def _may_be_one_club(first: str, second: str) -> bool:
    return not first or not second or comparable(first) == comparable(second)


class _UnmatchedEntries:
    """The tournament's entries by name. Players who were replaced count: an old list still has them."""

    def __init__(self, tournament: Tournament) -> None:
        self._entries = entries_of(tournament)
        self._names: dict[int, Counter[str]] = defaultdict(Counter)
        self._ids: dict[str, list[int]] = defaultdict(list)
        players = Player.objects.filter(entry__tournament=tournament, user__isnull=False).order_by("entry")
        for entry_id, name in players.values_list("entry", "user__name"):
            self._names[entry_id][comparable(name)] += 1
            self._ids[comparable(name)].append(entry_id)

    def take(self, listed: ListedEntry, *, same_club: bool) -> Entry | None:
        """Finds the existing entry that matches `listed`, and removes it so that it matches only once."""
        names = Counter(map(comparable, listed.players))
        for entry in self._named(listed.players[:1]):
            if same_club:
                fits = comparable(entry.club) == comparable(listed.club)
            else:
                fits = len(listed.players) > 1 or _may_be_one_club(entry.club, listed.club)
            if fits and names <= self._names[entry.pk]:
                return self._entries.pop(entry.pk)
        return None

    def with_any(self, names: Sequence[str]) -> Entry | None:
        return next((entry for entry in self._named(names) if entry.status != Entry.Status.WITHDRAWN), None)

    def _named(self, names: Sequence[str]) -> Iterable[Entry]:
        ids = (pk for name in names for pk in self._ids.get(comparable(name), ()))
        return (self._entries[pk] for pk in ids if pk in self._entries)
