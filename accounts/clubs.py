"""Clubs and their members."""

import secrets

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import details, links, people
from accounts.models import AuditRecord, Club, Membership, OneTimeLink, Role, User
from accounts.names import comparable
from accounts.roles import lock_as_organiser, may_create_club, role_in
from accounts.sockets import close_sockets
from core.errors import Refused


@transaction.atomic
def create_club(name: str, *, actor: User) -> Club:
    if not may_create_club(actor):
        raise Refused("not_organiser", _("Only an organiser may create another club."))
    stem = slugify(name)[:40].strip("-")
    club, created = Club.objects.get_or_create(slug=stem, defaults={"name": name}) if stem else (None, False)
    while club is None or not created:
        slug = f"{stem or 'club'}-{secrets.token_hex(2)}"
        club, created = Club.objects.get_or_create(slug=slug, defaults={"name": name})
    assign_role(club, actor, Role.ORGANISER, actor=actor)
    return club


@transaction.atomic
def rename_club(club: Club, name: str, *, actor: User) -> None:
    """The slug does not change, because it is in URLs that people have saved."""
    lock_as_organiser(actor, club)
    club.name = name
    club.save(update_fields=["name"])


@transaction.atomic
def add_player(club: Club, name: str, *, actor: User, is_namesake: bool = False, **recorded: str) -> User:
    """`recorded` has any of `details.FIELDS`. A name that a member has is refused unless `is_namesake`."""
    lock_as_organiser(actor, club)
    members = club.memberships.values("user")
    known = User.objects.filter(Q(pk__in=members) | Q(merged_into__in=members)).values_list("name", flat=True)
    if not is_namesake and comparable(name) in map(comparable, known):
        message = _("The club already has a member called %(name)s. Confirm that this is another person.")
        raise Refused("same_name", message % {"name": name})
    [person] = people.create_players([name], club)
    details.store(club.pk, {person.pk: recorded})
    return person


@transaction.atomic
def rename_player(club: Club, person: User, name: str, *, actor: User) -> None:
    """For a name misspelt on the sign-up list."""
    lock_as_organiser(actor, club)
    player = links.managed_players(club).filter(pk=person.pk).first()
    if player is None:
        raise Refused("not_a_ward", _("Officials and members of other clubs change their own names."))
    people.update_profile(player, name=name, is_masked=player.is_masked)


@transaction.atomic
def change_role(club: Club, person: User, role: Role, *, actor: User) -> None:
    if _locked_role(club, person, actor) == Role.PLAYER != role and not person.has_password:
        raise Refused(
            "needs_password",
            _("A referee or an organiser needs a password. Send this person an invitation instead."),
        )
    assign_role(club, person, role, actor=actor)


@transaction.atomic
def remove_member(club: Club, person: User, *, actor: User) -> None:
    """The person's results stay."""
    _locked_role(club, person, actor)
    links.revoke_link(club, person, actor=actor)
    assign_role(club, person, None, actor=actor)


def assign_role(club: Club, person: User, role: Role | None, *, actor: User) -> None:
    """The one place where a role changes. The caller checks permission and opens a transaction."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    before = role_in(person, club.pk)
    if before == role:
        return
    if before == Role.ORGANISER:
        _demote_organiser(club, person)
    if role is None:
        Membership.objects.filter(club=club, user=person).delete()
    else:
        Membership.objects.update_or_create(club=club, user=person, defaults={"role": role})
    AuditRecord.objects.create(
        club=club,
        action=AuditRecord.Action.ROLE_CHANGED,
        actor=actor,
        subject=person,
        detail={"from": before, "to": role},
    )
    close_sockets(person)


def _locked_role(club: Club, person: User, actor: User) -> Role:
    lock_as_organiser(actor, club)
    if role := role_in(person, club.pk):
        return role
    raise Refused("not_member", _("That person is not a member of this club."))


def _demote_organiser(club: Club, person: User) -> None:
    if not club.memberships.filter(role=Role.ORGANISER, user__is_active=True).exclude(user=person).exists():
        raise Refused(
            "last_organiser",
            _("%(club)s would have no organiser. Make someone else an organiser first.") % {"club": club},
        )
    # Delete their invitations, or they could accept one and become an organiser again.
    OneTimeLink.objects.filter(purpose=OneTimeLink.Purpose.INVITATION, club=club, user=person).delete()
