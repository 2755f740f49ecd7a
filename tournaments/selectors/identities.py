"""Who a written name is. Every list and form asks here, so that none makes a second member silently."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts import workplaces
from accounts.details import Details
from accounts.models import User
from accounts.names import comparable
from core.errors import Refused
from tournaments.models import Entry
from tournaments.selectors.people import KnownPerson, guests_of, known_members, load_last_appearances

NEW = "new"
"""The answer that a name is a new member."""

_QUESTIONS_AT_ONCE = 50


@dataclass(frozen=True)
class Mention:
    """A name with what was written beside it. An answer about it is given under `key`."""

    key: str
    name: str
    details: Details = field(default_factory=dict)
    row: int | None = None


@dataclass
class Identity:
    """With no `person`, the name is a new member, unless it `is_open`: then somebody has to choose.

    `options` are the people to choose from, also where a choice was made or could be changed.
    """

    mention: Mention
    person: KnownPerson | None = None
    options: list[KnownPerson] = field(default_factory=list)
    is_open: bool = False
    is_answered: bool = False
    note: str = ""

    @property
    def answer(self) -> str:
        return self.person.key if self.person else "" if self.is_open else NEW

    @property
    def question(self) -> str:
        return _("Which %(name)s is this?") % {"name": self.mention.name}

    @property
    def question_in_full(self) -> str:
        """With the answers to type, for a command or a program. It masks names, as the API does."""
        options = [
            f"{self.mention.key}={option.key}: {option.describe(masked=True)}" for option in self.options
        ]
        return "\n  ".join([self.question, *options, f"{self.mention.key}={NEW}: {self.choices[-1][1]}"])

    @property
    def choices(self) -> list[tuple[str, str]]:
        known = [(option.key, f"{option.user} · {option.description}") for option in self.options]
        return [*known, (NEW, _("Another person: make a new member"))]

    @property
    def public_choices(self) -> list[tuple[str, str]]:
        known = [(option.key, option.public_description) for option in self.options]
        return [*known, (NEW, _("None of these"))]


class WhichMember(Refused):
    """A form can ask the `questions`, and be sent again with the answers."""

    def __init__(self, questions: Sequence[Identity]) -> None:
        super().__init__("which_member", _("The club knows somebody of that name. Say who this is."))
        self.questions = questions


def answers_in(posted: Mapping[str, object]) -> dict[str, str]:
    """From the fields `whoKEY` of a form, such as those of `ui/which_member.html`."""
    return {
        name.removeprefix("who"): str(posted[name])
        for name in posted
        if name.startswith("who") and posted[name]
    }


def questions_among(identities: Sequence[Identity]) -> list[Identity]:
    """What a page asks: the first that are open, and all that were answered, so that it sends them again."""
    first_open = {
        each.mention.key for each in [each for each in identities if each.is_open][:_QUESTIONS_AT_ONCE]
    }
    return [each for each in identities if each.is_answered or each.mention.key in first_open]


def identify(
    club_id: int,
    mentions: Sequence[Mention],
    answers: Mapping[str, str] | None = None,
    *,
    taken: Collection[int] = (),
    with_guests: bool = True,
) -> list[Identity]:
    """No two mentions become one person, and none becomes a user in `taken`.

    An answer is an option's `key` or `NEW`. Any other leaves the question open.
    """
    if not mentions:
        return []
    answers, used = answers or {}, set(taken)
    named = _people_by_name(club_id, with_guests)
    found = [Identity(mention, is_answered=mention.key in answers) for mention in mentions]
    unsettled = [
        each
        for each in found
        if not _settle(each, named[comparable(each.mention.name)], answers, taken, used)
    ]
    times = Counter(comparable(each.mention.name) for each in unsettled)
    listed = Counter(comparable(mention.name) for mention in mentions)
    spellings = {key: place.name for key, place in workplaces.by_spelling(club_id).items()}
    for each in unsettled:
        name = comparable(each.mention.name)
        each.options = [person for person in named[name] if person.user.pk not in used]
        members = [person for person in named[name] if person.is_member]
        if not (each.options or each.is_answered):
            if named[name] or listed[name] > 1:
                each.note = _namesake_note(each.mention.name)
        elif (
            len(members) == times[name] == 1
            and members[0] in each.options
            and not each.is_answered
            and not _has_another_number(members[0], each.mention)
        ):
            each.person = members[0]
            used.add(each.person.user.pk)
            each.note = _difference(each.person, each.mention, spellings)
            each.options = each.options if each.note else []
        else:
            each.is_open = True
    load_last_appearances(club_id, {option for each in found for option in each.options})
    return found


def notes_on(entry: Entry, *, public: bool = False) -> list[str]:
    """What to tell whoever has just typed this entry's names."""
    club_id = entry.tournament.club_id
    named = _people_by_name(club_id, with_guests=False)
    spellings = {key: place.name for key, place in workplaces.by_spelling(club_id).items()}
    notes = []
    for user in [player.user for player in entry.members if player.user]:
        namesakes = named[comparable(user.name)]
        if public and any(person.user.is_masked for person in namesakes):
            continue
        if len(namesakes) > 1 and namesakes[-1].user == user and user.places.count() == 1:
            notes.append(_namesake_note(user.name))
        mention = Mention("", user.name, {"workplace": entry.club})
        notes += [_difference(person, mention, spellings) for person in namesakes if person.user == user]
    return [note for note in notes if note]


def _namesake_note(name: str) -> str:
    message = _(
        "%(name)s becomes a new member, though somebody else has that name. "
        "If they are one person, an organiser can merge the two."
    )
    return message % {"name": name}


def _people_by_name(club_id: int, with_guests: bool) -> dict[str, list[KnownPerson]]:
    """A member also has the names of the duplicates that were merged into them."""
    guests = [KnownPerson(user, is_member=False) for user in guests_of(club_id)] if with_guests else []
    people = [*known_members(club_id), *guests]
    by_id = {person.user.pk: person for person in people}
    former = User.objects.filter(merged_into__memberships__club=club_id).values_list("merged_into", "name")
    names = [*((pk, person.user.name) for pk, person in by_id.items()), *former]
    named = defaultdict(list)
    for pk, name in dict.fromkeys((pk, comparable(name)) for pk, name in names if pk in by_id):
        named[name].append(by_id[pk])
    return named


def _settle(
    identity: Identity,
    namesakes: list[KnownPerson],
    answers: Mapping[str, str],
    taken: Collection[int],
    used: set[int],
) -> bool:
    """By an answer, or else by a member's number or a contact that just one of the namesakes has."""
    written, answer = identity.mention.details, answers.get(identity.mention.key)
    if answer is not None:
        identity.options = [person for person in namesakes if person.user.pk not in taken]
        if answer == NEW:
            return True
        fitting = [person for person in namesakes if person.key == answer]
    else:
        deciding = "number" if written.get("number") else "contact"
        value = written.get(deciding)
        fitting = [person for person in namesakes if value and person.details.get(deciding) == value]
    if len(fitting) != 1 or fitting[0].user.pk in used:
        return False
    identity.person = fitting[0]
    used.add(identity.person.user.pk)
    return True


def _has_another_number(member: KnownPerson, mention: Mention) -> bool:
    recorded, written = member.details.get("number"), mention.details.get("number")
    return bool(recorded and written and recorded != written)


def _difference(member: KnownPerson, mention: Mention, spellings: Mapping[str, str]) -> str:
    recorded, written = member.details.get("workplace"), mention.details.get("workplace", "")
    if recorded and written and spellings.get(workplaces.key_of(written)) != recorded:
        message = _("%(name)s is taken to be the member from %(recorded)s, though this says %(written)s.")
        return message % {"name": mention.name, "recorded": recorded, "written": written}
    if len({member.details.get("sex"), mention.details.get("sex")} - {None, ""}) > 1:
        message = _("%(name)s is taken to be the member of that name, though the sex differs.")
        return message % {"name": mention.name}
    return ""
