"""Compares listed names with the people who are already known: in the tournament, and in its club."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts import workplaces
from accounts.models import User
from accounts.names import comparable
from tournaments.models import Entry, Format, Player, Tournament
from tournaments.rosters.reading import Kind, ListedEntry
from tournaments.selectors.entries import entries_of
from tournaments.selectors.identities import Identity, Mention, identify


@dataclass
class Candidate:
    """A listed entry. It is new unless it is `already` there, or `resembles` one and so needs a decision."""

    listed: ListedEntry
    already: Entry | None = None
    resembles: Entry | None = None
    identities: list[Identity] = field(default_factory=list)

    @property
    def people(self) -> list[User | str]:
        """A returning member, or the name of a new one."""
        return [each.person.user if each.person else each.mention.name for each in self.identities]

    @property
    def doubt(self) -> str:
        if self.resembles is None:
            return ""
        message = _("%(listed)s shares a name with entry %(number)d, %(names)s. Is this another person?")
        return message % {
            "listed": " / ".join(self.listed.players),
            "number": self.resembles.number,
            "names": " / ".join(player.public_name for player in self.resembles.members),
        }


def kind_of(tournament: Tournament) -> Kind:
    if tournament.format == Format.TEAM:
        return Kind.TEAM
    return Kind.INDIVIDUAL if tournament.format == Format.INDIVIDUAL else Kind.PAIR


def entered_people(tournament: Tournament) -> dict[int, str]:
    """By id, the names of those who are in an entry that has not withdrawn."""
    players = Player.objects.filter(entry__tournament=tournament, is_replaced=False, user__isnull=False)
    return dict(players.exclude(entry__status=Entry.Status.WITHDRAWN).values_list("user", "user__name"))


def compare(
    tournament: Tournament,
    listed: Sequence[ListedEntry],
    *,
    recognise: bool = True,
    namesake_rows: Collection[int] = (),
    answers: Mapping[str, str] | None = None,
) -> list[Candidate]:
    """In `namesake_rows`, a name in the tournament is someone else's.

    `answers` say who a name is, under its row and its place there: "7.2" is the second name of row 7.
    """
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
    mentions = list(_mentions(candidates))
    if recognise:
        found = iter(identify(tournament.club_id, mentions, answers, taken=entered_people(tournament)))
    else:
        found = iter([Identity(mention) for mention in mentions])
    for candidate in new:
        candidate.identities = [next(found) for _name in candidate.listed.players]
    return candidates


def _mentions(candidates: Iterable[Candidate]) -> Iterable[Mention]:
    places: Counter[int] = Counter()
    for candidate in candidates:
        listed = candidate.listed
        for person in listed.people:
            places[listed.row] += 1
            if candidate.already is None:
                details = {"workplace": listed.club, **person.details}
                yield Mention(f"{listed.row}.{places[listed.row]}", person.name, details, listed.row)


class _UnmatchedEntries:
    """The tournament's entries by name. Players who were replaced count: an old list still has them."""

    def __init__(self, tournament: Tournament) -> None:
        self._entries = entries_of(tournament)
        self._workplaces = workplaces.by_spelling(tournament.club_id)
        self._names: dict[int, Counter[str]] = defaultdict(Counter)
        self._ids: dict[str, list[int]] = defaultdict(list)
        players = Player.objects.filter(entry__tournament=tournament, user__isnull=False).order_by("entry")
        # An old list may also have the spelling of a duplicate that has since been merged.
        former = players.filter(user__duplicates__isnull=False).values_list("entry", "user__duplicates__name")
        for entry_id, name in [*players.values_list("entry", "user__name"), *former]:
            self._names[entry_id][comparable(name)] += 1
            self._ids[comparable(name)].append(entry_id)

    def take(self, listed: ListedEntry, *, same_club: bool) -> Entry | None:
        """Finds the existing entry that matches `listed`, and removes it so that it matches only once."""
        names = Counter(map(comparable, listed.players))
        for entry in self._named(listed.players[:1]):
            if same_club:
                fits = self._workplace(entry.club) == self._workplace(listed.club)
            else:
                fits = len(listed.players) > 1 or not (entry.club and listed.club)
            if fits and names <= self._names[entry.pk]:
                return self._entries.pop(entry.pk)
        return None

    def with_any(self, names: Sequence[str]) -> Entry | None:
        return next((entry for entry in self._named(names) if entry.status != Entry.Status.WITHDRAWN), None)

    def _workplace(self, text: str) -> str:
        key = workplaces.key_of(text)
        return self._workplaces[key].key if key in self._workplaces else key

    def _named(self, names: Sequence[str]) -> Iterable[Entry]:
        ids = (pk for name in names for pk in self._ids.get(comparable(name), ()))
        return (self._entries[pk] for pk in ids if pk in self._entries)
