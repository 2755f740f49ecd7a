"""Who an entry's players are, as callers name them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import details, workplaces
from accounts.models import User
from accounts.people import create_players
from core.errors import Refused
from core.realtime.push import push_on_commit
from core.text import checked_text, clean_name
from games.bots import BOT_NAMES
from games.remote import entrants
from tournaments.models import Entry, Player, Tournament
from tournaments.selectors.boards import has_seen_hand_records
from tournaments.selectors.identities import Mention, identify
from tournaments.services.changes import stale

_LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class Bot:
    name: str = "basic"


@dataclass(frozen=True, slots=True)
class MemberNamed:
    """The one member who has this name, or a new member if none has."""

    name: str


Person = User | str | MemberNamed | Bot
"""Somebody who has an account, the name of a new member of the club, a member by name, or a bot."""


def entrant_group(user: User) -> str:
    """The channel group that hears `person.entered` when they get a place in a tournament."""
    return f"entrant.{user.pk}"


def unsaved_players(tournament: Tournament, given: Sequence[Person]) -> list[Player]:
    """A player for each, yet to be given an entry and a position. Makes an account for each name."""
    people = matched(tournament, given)
    require_free(tournament, [person for person in people if isinstance(person, User)])
    for bot in {person for person in people if isinstance(person, Bot)}:
        if not tournament.admits_bots:
            raise Refused("no_bots", _("This tournament does not admit bots."))
        if bot.name not in (*BOT_NAMES, entrants.OUTSIDE):
            raise Refused("unknown_bot", _("There is no bot called %(name)s.") % {"name": bot.name})
    names = [checked_text(clean_name(person), _LONGEST_NAME) for person in people if isinstance(person, str)]
    if not all(names):
        raise Refused("name_required", _("Every player needs a name."))
    for person in people:
        if isinstance(person, User):
            push_on_commit(entrant_group(person), {"type": "person.entered"})
    created = iter(create_players(names, tournament.club) if names else ())
    return [
        Player(bot=entrants.enrolled(person.name))
        if isinstance(person, Bot)
        else Player(user=person if isinstance(person, User) else next(created))
        for person in people
    ]


def listed_workplaces(tournament: Tournament, texts: Sequence[str]) -> list[str]:
    """Each 单位 as the club's list spells it. One that is new goes on the list."""
    places = workplaces.find_or_add(tournament.club_id, texts)
    return [places[text].name if text in places else "" for text in texts]


def record_workplaces(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """A member who has no workplace takes their entry's."""
    found = {
        player.user_id: {"workplace": entry.club}
        for entry in entries
        for player in entry.members
        if entry.club and player.user_id
    }
    details.store(tournament.club_id, found, only_blanks=True)


def matched(tournament: Tournament, people: Sequence[Person]) -> list[User | str | Bot]:
    """Puts the member, or the name of a new one, in the place of each `MemberNamed`."""
    names = {person.name for person in people if isinstance(person, MemberNamed)}
    members: dict[str, User] = {}
    for name, found in zip(names, identify(tournament.club_id, [Mention(n, n) for n in names]), strict=True):
        if found.is_open:
            message = _("Say by id who %(name)s is: %(ids)s.")
            ids = ", ".join(str(option.user.public_id) for option in found.options)
            raise Refused("which_member", message % {"name": name, "ids": ids})
        if found.person:
            members[name] = found.person.user
    return [members.get(p.name, p.name) if isinstance(p, MemberNamed) else p for p in people]


def require_free(tournament: Tournament, users: Sequence[User]) -> None:
    """Refuses anyone who is named twice, is in an entry that has not withdrawn, or knows boards to come."""
    if User.objects.filter(pk__in=[user.pk for user in users], merged_into__isnull=False).exists():
        raise stale()
    places = Player.objects.filter(entry__tournament=tournament, user__in=users, is_replaced=False)
    taken = set(places.exclude(entry__status=Entry.Status.WITHDRAWN).values_list("user", flat=True))
    for user in users:
        if user.pk in taken:
            raise Refused("already_entered", _("%(name)s has already entered.") % {"name": user.public_name})
        if tournament.is_duplicate and has_seen_hand_records(user, tournament):
            raise seen_boards(user)
        taken.add(user.pk)


def seen_boards(user: User) -> Refused:
    message = _(
        "%(name)s has seen boards that are still to be played, and cannot come in until they are over."
    )
    return Refused("has_seen_boards", message % {"name": user.public_name})
