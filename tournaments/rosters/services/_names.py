"""Who a typed name stands for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.links import passwordless_players
from accounts.models import User
from accounts.names import comparable
from core.errors import Refused
from tournaments.models import Tournament
from tournaments.rosters.matching import entered_people
from tournaments.rosters.reading import PHONE, holds_several_names
from tournaments.selectors.identities import Mention, WhichMember, identify, questions_among
from tournaments.selectors.people import guests_of, load_last_appearances
from tournaments.services.entries import NewEntry


@dataclass(frozen=True)
class Who:
    """What a form has said about its names. `answers` are by a name's place in the entry, from "1"."""

    is_namesake: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)


UNSAID = Who()


def check_typed_name(name: str) -> None:
    if not name:
        raise Refused("name_required", _("Every player needs a name."))
    if holds_several_names(name):
        raise Refused("several_names", _("Write one name in each box."))
    if PHONE.search(name):
        raise Refused("phone_in_name", _("Write only the name here, with no phone number. Names are public."))


def resolve_members(
    tournament: Tournament, new: NewEntry, who: Who, *, public: bool = False, others: Sequence[User] = ()
) -> NewEntry:
    """Replaces names with the people whom they stand for, or raises `WhichMember` to ask.

    The `others` count as entered already.
    """
    names = {str(place): name for place, name in enumerate(new.players, 1) if isinstance(name, str)}
    taken = entered_people(tournament) | {
        each.pk: each.name for each in (*new.players, *others) if isinstance(each, User)
    }
    if not who.is_namesake:
        _refuse_repeated_names(names.values(), taken.values())
    barred = set(taken)
    if public:
        # A stranger must not enter somebody who could have signed in, least of all an official.
        groups = [User.objects.filter(memberships__club=tournament.club_id), guests_of(tournament.club_id)]
        for known in groups:
            barred.update(known.exclude(pk__in=passwordless_players()).values_list("pk", flat=True))
    mentions = [Mention(key, name, {"workplace": new.details["club"]}) for key, name in names.items()]
    found = identify(tournament.club_id, mentions, who.answers, taken=barred)
    if any(each.is_open for each in found):
        if public:
            options = [option for each in found for option in each.options]
            load_last_appearances(tournament.club_id, options, public=True)
        raise WhichMember(questions_among(found))
    people = iter(each.person.user if each.person else each.mention.name for each in found)
    return new.with_players([next(people) if isinstance(each, str) else each for each in new.players])


def _refuse_repeated_names(names: Iterable[str], entered_names: Iterable[str]) -> None:
    entered, typed = set(map(comparable, entered_names)), set()
    for name in names:
        if comparable(name) in entered:
            message = _(
                "Someone called %(name)s has already entered. If this is another person, tick the box."
            )
            raise Refused("same_name", message % {"name": name})
        if comparable(name) in typed:
            message = _("%(name)s is written twice. If they are two people, tick the box.")
            raise Refused("same_name", message % {"name": name})
        typed.add(comparable(name))
