"""The people whom a club knows, and where they have played."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.details import details_of
from accounts.models import Membership, User
from tournaments.models import Entry, Player, Tournament
from tournaments.selectors.entries import with_members


@dataclass(frozen=True, slots=True)
class Appearance:
    """`partners` are the entry's other players."""

    entry: Entry
    partners: list[Player]
    was_replaced: bool


@dataclass(eq=False)
class KnownPerson:
    """A member, or a guest who has played in the club's events. `last` is set by `load_last_appearances`."""

    user: User
    is_member: bool = True
    details: dict[str, str] = field(default_factory=dict)
    last: Appearance | None = None

    @property
    def key(self) -> str:
        """Names them in an answer, and is short enough to type."""
        return self.user.public_id.hex[:8]

    @property
    def description(self) -> str:
        """What tells namesakes apart, for an organiser."""
        return self.describe(masked=False)

    def describe(self, *, masked: bool) -> str:
        parts = [self.details.get("workplace") or _("no workplace")]
        if number := self.details.get("number"):
            parts.append(_("member %(number)s") % {"number": number})
        if not self.is_member:
            parts.append(_("not a member"))
        return " · ".join([*parts, *self._last_event(masked=masked)])

    @property
    def public_description(self) -> str:
        """Has no private detail, and nothing about a masked person. Load `last` from public events."""
        if self.user.is_masked:
            return self.user.public_name
        last = self._last_event(masked=True) if self.last else []
        return " · ".join([self.user.name, self.details.get("workplace") or _("no workplace"), *last])

    def _last_event(self, *, masked: bool) -> list[str]:
        if self.last is None:
            return [_("has not played yet")]
        event = self.last.entry.tournament
        parts = [_("last event: %(event)s, %(date)s") % {"event": event.name, "date": event.date.isoformat()}]
        if names := [player.public_name if masked else str(player) for player in self.last.partners[:3]]:
            parts.insert(0, _("last partner: %(names)s") % {"names": " / ".join(names)})
        return parts


def places_in(club_id: int) -> QuerySet[Player]:
    """People's places in the club's events. Whoever sits down at the demo is nobody to the club."""
    return Player.objects.filter(
        entry__tournament__club=club_id, entry__tournament__is_demo=False, user__isnull=False
    )


def known_members(club_id: int) -> list[KnownPerson]:
    members = Membership.objects.filter(club=club_id, user__is_active=True).order_by("user")
    return [KnownPerson(m.user, details=details_of(m)) for m in members.select_related("user", "workplace")]


def guests_of(club_id: int) -> QuerySet[User]:
    """People who have entered the club's events and are not its members, such as those who have left."""
    entered = User.objects.filter(pk__in=places_in(club_id).values("user"), is_active=True)
    return entered.exclude(memberships__club=club_id).order_by("pk")


def appearances(club_id: int, person: User) -> list[Appearance]:
    """The latest first."""
    return _appearances(
        list(places_in(club_id).filter(user=person).order_by("-entry__tournament__date", "-pk"))
    )


def load_last_appearances(club_id: int, people: Collection[KnownPerson], *, public: bool = False) -> None:
    by_user = defaultdict(list)
    for person in people:
        by_user[person.user.pk].append(person)
    places = places_in(club_id).filter(user__in=by_user, entry__tournament__is_cancelled=False)
    if public:
        places = places.filter(entry__tournament__visibility=Tournament.Visibility.PUBLIC)
    latest = {place.user_id: place for place in places.order_by("entry__tournament__date", "pk")}
    found = dict(zip(latest, _appearances(list(latest.values())), strict=True))
    for pk, namesakes in by_user.items():
        for person in namesakes:
            person.last = found.get(pk)


def _appearances(places: Sequence[Player]) -> list[Appearance]:
    rows = Entry.objects.filter(pk__in=[place.entry_id for place in places]).select_related("tournament")
    entries = {entry.pk: entry for entry in with_members(rows)}
    return [
        Appearance(entry, [player for player in entry.members if player != place], place.is_replaced)
        for place in places
        for entry in [entries[place.entry_id]]
    ]
