"""Merging two members who are one person.

`User.merged_into` is the fact. `Player.user` follows it, so no reader of tournaments has to. Event streams
are never touched, and go on naming the duplicate.
"""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import details, people
from accounts.models import AuditRecord, Club, Membership, User
from accounts.roles import lock_as_organiser
from accounts.signals import person_renamed
from accounts.sockets import close_sockets
from core.errors import Refused
from tournaments.members.models import DistinctPair, Merge, OriginalPlayer
from tournaments.members.selectors import obstacle_to_merging, obstacle_to_undoing
from tournaments.models import Entry, Player, Tournament
from tournaments.selectors.steps import entries_ever_joined
from tournaments.services.changes import touch
from tournaments.services.steps import recording, rewrite


@transaction.atomic
def merge(club: Club, duplicate: User, into: User, *, by: User) -> Merge:
    """`into` keeps its name, account and details, and takes the duplicate's where it has none."""
    tournaments = _lock(club, by, duplicate, into)
    duplicate, into = User.objects.get(pk=duplicate.pk), User.objects.get(pk=into.pk)
    if obstacle := obstacle_to_merging(club, duplicate, into):
        raise obstacle
    given, had = (details.details_of(club.memberships.get(user=each)) for each in (duplicate, into))
    filled = [field for field in details.FIELDS if given[field] and not had[field]]
    record = Merge.objects.create(club=club, duplicate=duplicate, kept=into, details=given, filled=filled)
    if duplicate.is_masked or into.is_masked:
        _rename_entries(duplicate, into)
    duplicate.duplicates.update(merged_into=into)
    User.objects.filter(pk=duplicate.pk).update(merged_into=into, is_active=False)
    club.memberships.filter(user=duplicate).delete()
    details.store(club.pk, {into.pk: {field: given[field] for field in filled}})
    for pk in tournaments:
        follow_merges(pk)
    # Whoever asked to be masked under either account stays so.
    people.update_profile(into, name=into.name, is_masked=into.is_masked or duplicate.is_masked)
    _announce(AuditRecord.Action.MERGED, record, by)
    return record


@transaction.atomic
def undo_merge(club: Club, duplicate: User, *, by: User) -> None:
    """The duplicate is a member again, with its own events. Those entered since stay with the kept member."""
    lock_as_organiser(by, club)
    record = Merge.objects.filter(club=club, duplicate=duplicate).select_related("duplicate", "kept").first()
    if record is None:
        raise Refused("not_merged", _("That member is not merged into another."))
    kept = record.kept
    tournaments = _lock(club, by, kept)
    if obstacle := obstacle_to_undoing(record):
        raise obstacle
    User.objects.filter(pk=duplicate.pk).update(merged_into=None, is_active=True)
    merged = [duplicate.pk]
    while merged := list(Merge.objects.filter(kept__in=merged).values_list("duplicate", flat=True)):
        User.objects.filter(pk__in=merged).update(merged_into=duplicate)
    if membership := club.memberships.filter(user=kept).first():
        now = details.details_of(membership)
        unchanged = [field for field in record.filled if now[field] == record.details.get(field)]
        details.store(club.pk, {kept.pk: dict.fromkeys(unchanged, "")})
    Membership.objects.create(club=club, user=duplicate)
    details.store(club.pk, {duplicate.pk: record.details}, only_blanks=True)
    for pk in tournaments:
        follow_merges(pk)
    _announce(AuditRecord.Action.MERGE_UNDONE, record, by)
    record.delete()


def follow_merges(tournament_id: int) -> None:
    """Gives each of a tournament's places to whoever the person that it was entered as is now.

    Safe to repeat. Call it, under the tournament's lock, after restoring earlier `Player` rows.
    """
    players = Player.objects.filter(entry__tournament=tournament_id, user__isnull=False)
    unrecorded = players.filter(user__merged_into__isnull=False).values_list("pk", "user")
    OriginalPlayer.objects.bulk_create(
        (OriginalPlayer(player_id=pk, user_id=user) for pk, user in unrecorded), ignore_conflicts=True
    )
    originals = OriginalPlayer.objects.filter(player_id__in=players.values("pk"))
    places = defaultdict(list)
    for pk, original, merged_into in originals.values_list("player_id", "user", "user__merged_into"):
        places[merged_into or original].append(pk)
    with recording(tournament_id):
        for user, ids in places.items():
            Player.objects.filter(pk__in=ids).update(user=user)


@transaction.atomic
def keep_apart(club: Club, one: User, other: User, *, by: User) -> None:
    """They are no longer offered as duplicates."""
    lock_as_organiser(by, club)
    if club.memberships.filter(user__in=[one, other]).count() != 2:
        raise Refused("not_member", _("Choose two members of this club."))
    first, second = sorted([one.pk, other.pk])
    DistinctPair.objects.get_or_create(club=club, first_id=first, second_id=second)


def _lock(club: Club, by: User, *concerned: User) -> list[int]:
    """Locks the people, their tournaments and any that they could enter meanwhile. Returns those ids."""
    lock_as_organiser(by, club)
    played = Q(pk__in=Player.objects.filter(user__in=concerned).values("entry__tournament"))
    tournaments = club.tournaments.filter(played | ~Q(status=Tournament.Status.FINISHED))
    ids = list(tournaments.order_by("pk").values_list("pk", flat=True))
    # Or a password could be set between the check and the merge.
    list(User.objects.select_for_update(no_key=True).filter(pk__in=[p.pk for p in concerned]).order_by("pk"))
    for pk in ids:
        touch(pk)
    return ids


def _rename_entries(duplicate: User, into: User) -> None:
    """An entry's name is masked by its players' names, so any other spelling in it would show."""
    if len(duplicate.name) > 1 and duplicate.name != into.name:
        entries = entries_ever_joined(duplicate)
        rewrite(
            set(entries.values()),
            Entry,
            "name",
            lambda name: name.replace(duplicate.name, into.name)[:100],
            entries,
        )


def _announce(action: AuditRecord.Action, record: Merge, by: User) -> None:
    detail = {"into": str(record.kept.public_id)}
    AuditRecord.objects.create(
        club=record.club, action=action, actor=by, subject=record.duplicate, detail=detail
    )
    for person in (record.duplicate, record.kept):
        person_renamed.send(sender=User, person=person)
    close_sockets(record.duplicate)
    if action == AuditRecord.Action.MERGE_UNDONE:
        # The duplicate's devices are connected as the kept member.
        close_sockets(record.kept)
