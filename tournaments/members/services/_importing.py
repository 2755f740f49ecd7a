"""Plans an import of members, for the preview, and carries it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import details, workplaces
from accounts.actors import Actor
from accounts.models import Club, User
from accounts.names import comparable
from accounts.people import create_players
from accounts.roles import lock_as_organiser
from core.errors import Refused
from tournaments.members.reading import ListedMember, MemberList, read_members
from tournaments.rosters.reading import Note
from tournaments.selectors.identities import Identity, Mention, identify
from tournaments.selectors.people import known_members

_MAX_PROBLEMS_LISTED = 30


@dataclass
class PlannedRow:
    """`changes` are the details that the import will write."""

    listed: ListedMember
    identity: Identity
    changes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ImportPlan:
    rows: list[PlannedRow]
    warnings: list[Note]
    problems: list[Note]

    @property
    def questions(self) -> list[PlannedRow]:
        return [row for row in self.rows if row.identity.is_open]

    @property
    def new(self) -> list[PlannedRow]:
        return [row for row in self.rows if not (row.identity.person or row.identity.is_open)]

    @property
    def changed(self) -> list[PlannedRow]:
        return [row for row in self.rows if row.identity.person and row.changes]


def plan_import(
    club: Club, data: bytes, answers: Mapping[str, str] | None = None, encoding: str = ""
) -> ImportPlan:
    """`answers` say who a row is, by its number: an option's key, or "new"."""
    return _plan(club, read_members(data, encoding), answers or {})


def import_members(
    club: Club, data: bytes, answers: Mapping[str, str] | None = None, encoding: str = "", *, by: Actor
) -> ImportPlan:
    """All or nothing. A filled cell replaces what is recorded, and an empty one leaves it."""
    listed = read_members(data, encoding)
    with transaction.atomic():
        lock_as_organiser(by, club)
        plan = _plan(club, listed, answers or {})
        asked = [Note(row.identity.question_in_full, row.listed.row) for row in plan.questions]
        if unsettled := plan.problems + asked:
            total = _("Nothing is imported. Problems to settle: %(count)d.") % {"count": len(unsettled)}
            raise Refused("ambiguous", "\n".join([*map(str, unsettled[:_MAX_PROBLEMS_LISTED]), total]))
        created = create_players([row.listed.name for row in plan.new], club)
        changes = {person.pk: row.changes for person, row in zip(created, plan.new, strict=True)}
        changes |= {row.identity.person.user.pk: row.changes for row in plan.changed if row.identity.person}
        details.store(club.pk, changes)
        return plan


def _plan(club: Club, listed: MemberList, answers: Mapping[str, str]) -> ImportPlan:
    warnings, problems = list(listed.warnings), list(listed.problems)
    members = {member.user.pk: member for member in known_members(club.pk)}
    by_id = {member.user.public_id: member for member in members.values()}
    merged = User.objects.filter(merged_into__memberships__club=club).values_list("public_id", "merged_into")
    by_id |= {public_id: members[pk] for public_id, pk in merged if pk in members}
    rows: list[PlannedRow] = []
    exported: dict[int, int] = {}
    seen: dict[object, int] = {}
    for each in listed.members:
        member = by_id.get(each.public_id) if each.public_id else None
        content = member.user.pk if member else (comparable(each.name), each.public_id, *each.details.items())
        if (first := seen.setdefault(content, each.row)) != each.row:
            message = _("This is the person of row %(row)d again, and is left out.") % {"row": first}
            warnings.append(Note(message, each.row))
            continue
        rows.append(
            PlannedRow(each, Identity(Mention(str(each.row), each.name, each.details, each.row), member))
        )
        if member:
            exported[member.user.pk] = each.row
            if comparable(each.name) not in map(comparable, (str(member.user), member.user.public_name)):
                message = _("This ID is %(name)s's. Correct a name on the member's page, or clear the ID.")
                problems.append(Note(message % {"name": member.user.public_name}, each.row))
    by_name = [row for row in rows if row.identity.person is None]
    mentions = [row.identity.mention for row in by_name]
    found = identify(club.pk, mentions, answers, taken=exported, with_guests=False)
    for row, identity in zip(by_name, found, strict=True):
        row.identity = identity
        if identity.note:
            warnings.append(Note(identity.note, row.listed.row))

    spellings = {key: place.name for key, place in workplaces.by_spelling(club.pk).items()}
    holders = {member.details["number"]: member.user.public_name for member in members.values()}
    for row in rows:
        written = dict(row.listed.details)
        if workplace := written.get("workplace"):
            written["workplace"] = spellings.setdefault(workplaces.key_of(workplace), workplace)
        recorded = row.identity.person.details if row.identity.person else {}
        row.changes = {name: text for name, text in written.items() if text != recorded.get(name)}
        if (number := row.changes.get("number")) and not row.identity.is_open:
            if number in holders:
                message = _("%(name)s already has the member's number %(number)s.")
                problems.append(Note(message % {"name": holders[number], "number": number}, row.listed.row))
            holders.setdefault(number, row.listed.name)
    return ImportPlan(
        rows, *(sorted(notes, key=lambda note: note.row or 0) for notes in (warnings, problems))
    )
