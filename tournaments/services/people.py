"""Who an entry's players are, as callers name them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.people import create_players
from core.errors import Refused
from games.bots import BOT_NAMES
from games.remote import entrants
from tournaments.models import Entry, Player, Tournament
from tournaments.selectors.boards import has_seen_hand_records
from tournaments.services.changes import checked_text

_LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class Bot:
    name: str = "basic"


Person = User | str | Bot
"""Somebody who has an account, the name of a new member of the club, or a bot."""


def unsaved_players(tournament: Tournament, people: Sequence[Person]) -> list[Player]:
    """A player for each, yet to be given an entry and a position. Makes an account for each name."""
    require_free(tournament, [person for person in people if isinstance(person, User)])
    for bot in {person for person in people if isinstance(person, Bot)}:
        if not tournament.admits_bots:
            raise Refused("no_bots", _("This tournament does not admit bots."))
        if bot.name not in (*BOT_NAMES, entrants.OUTSIDE):
            raise Refused("unknown_bot", _("There is no bot called %(name)s.") % {"name": bot.name})
    names = [checked_text(person, _LONGEST_NAME) for person in people if isinstance(person, str)]
    if not all(names):
        raise Refused("name_required", _("Every player needs a name."))
    created = iter(create_players(names, tournament.club) if names else ())
    return [
        Player(bot=entrants.enrolled(person.name))
        if isinstance(person, Bot)
        else Player(user=person if isinstance(person, User) else next(created))
        for person in people
    ]


def require_free(tournament: Tournament, users: Sequence[User]) -> None:
    """Refuses anyone who is named twice, is in an entry that has not withdrawn, or knows boards to come."""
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
