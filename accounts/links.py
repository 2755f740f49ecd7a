"""Personal links: how a player with no password gets in."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import _secrets
from accounts.models import AuditRecord, Club, Membership, PersonalLink, Role, User
from accounts.roles import lock_as_organiser
from accounts.sockets import close_sockets
from core import sql
from core.errors import Refused


def unprivileged_players() -> QuerySet[User]:
    """Active users who are not staff, and not a referee or an organiser of any club."""
    official_roles = Membership.objects.filter(user=OuterRef("pk")).exclude(role=Role.PLAYER)
    return User.objects.filter(~Exists(official_roles), is_active=True, is_staff=False, is_superuser=False)


def managed_players(club: Club) -> QuerySet[User]:
    """Unprivileged players who are in this club and no other. Its organisers may act for them."""
    elsewhere = Membership.objects.exclude(club=club).values("user_id")
    return unprivileged_players().filter(memberships__club=club).exclude(pk__in=elsewhere)


def passwordless_players() -> QuerySet[User]:
    return unprivileged_players().filter(Q(password="") | Q(password__startswith="!"))


def unclaimed_players(club: Club) -> QuerySet[User]:
    """Managed players with no password: accounts that are nothing but this club's record of a person."""
    return managed_players(club) & passwordless_players()


def link_eligible_players(club: Club) -> QuerySet[User]:
    """Players with no password whose first club this is.

    The issuer of a link can use it, so a club that a player joins later never gets one.
    """
    earlier = Membership.objects.filter(user=OuterRef("user"), pk__lt=OuterRef("pk"))
    return passwordless_players().filter(pk__in=club.memberships.filter(~Exists(earlier)).values("user"))


@transaction.atomic
def issue_links(club: Club, people: Iterable[User], *, actor: User) -> dict[int, PersonalLink]:
    """Each person's link by their pk, the same one as before if they have one. Every showing is logged.

    People who may not have a link are left out. A link has `.path`, `.code` and `.user`.
    """
    lock_as_organiser(actor, club)
    holders = list(link_eligible_players(club).filter(pk__in=[person.pk for person in people]))
    links = {}
    for link in PersonalLink.objects.filter(user__in=holders, is_revoked=False).select_related("user"):
        if link.club_id == club.pk and link.code_digest == _code_digest(link.nonce):
            links[link.user_id] = link
        else:
            # Another club's, or made under a secret key that has since been replaced.
            revoke_active_link(link.user, actor=actor)
    shown_before = set(links)
    links |= {link.user_id: link for link in _create(club, [p for p in holders if p.pk not in links])}
    AuditRecord.objects.bulk_create(
        AuditRecord(
            club=club,
            action=AuditRecord.Action.LINK_ISSUED,
            actor=actor,
            subject_id=person_id,
            detail={"link": link.pk, "again": person_id in shown_before},
        )
        for person_id, link in links.items()
    )
    return links


def issue_link(club: Club, person: User, *, actor: User) -> PersonalLink:
    if link := issue_links(club, [person], actor=actor).get(person.pk):
        return link
    raise Refused(
        "link_not_allowed",
        _("Personal links are only for players with no password, from the first club that they joined."),
    )


@transaction.atomic
def revoke_link(club: Club, person: User, *, actor: User) -> None:
    lock_as_organiser(actor, club)
    if active_links(person).filter(club=club).exists():
        revoke_active_link(person, actor=actor)


def active_links(person: User) -> QuerySet[PersonalLink]:
    """Their own, and those of the duplicates that were merged into them."""
    return PersonalLink.objects.filter(Q(user=person) | Q(user__in=person.duplicates.all()), is_revoked=False)


def revoke_active_link(person: User, *, actor: User) -> None:
    """Revokes the link, its code and the sessions made from them. The caller checks permission."""
    for link in active_links(person).select_for_update():
        link.is_revoked = True
        link.save(update_fields=["is_revoked"])
        AuditRecord.objects.create(
            club_id=link.club_id,
            action=AuditRecord.Action.LINK_REVOKED,
            actor=actor,
            subject=person,
            detail={"link": link.pk},
        )
        close_sockets(person)


def link_for_token(token: str) -> PersonalLink:
    """A whole hall asks at once, so it is plain SQL."""
    nonce = _secrets.nonce_in(token)
    found = sql.instances(PersonalLink, "WHERE nonce = %s", [nonce])
    link = next(iter(found), None)
    if link is None:
        raise Refused(
            "unknown_link", _("This link is incomplete or unknown. Ask the organiser for it again.")
        )
    link.user = sql.instances(User, "WHERE id = %s", [link.user_id])[0]
    return still_valid(link)


def person_opened_by(link: PersonalLink) -> User | None:
    """A duplicate's link opens the member that it was merged into, but only an unclaimed one."""
    if link.is_revoked:
        return None
    if link.user.merged_into_id:
        return unclaimed_players(link.club).filter(pk=link.user.merged_into_id).first()
    return link.user if _is_link_eligible(link.user_id, link.club_id) else None


def _is_link_eligible(user_id: int, club_id: int) -> bool:
    """Whether they are among `link_eligible_players`. A whole hall asks at once, so it is plain SQL."""
    first_club = sql.fetch(
        "SELECT club_id FROM accounts_membership JOIN accounts_user person ON person.id = user_id"
        " WHERE user_id = %s AND is_active AND NOT is_staff AND NOT is_superuser"
        " AND substr(password, 1, 1) IN ('', '!')"
        " AND NOT EXISTS (SELECT 1 FROM accounts_membership WHERE user_id = person.id AND role <> %s)"
        " ORDER BY accounts_membership.id LIMIT 1",
        [user_id, Role.PLAYER.value],
    )
    return first_club == [(club_id,)]


def still_valid(link: PersonalLink) -> PersonalLink:
    """Checked at every use, because the person may since have gained a password or a role."""
    if person_opened_by(link) is None:
        raise Refused(
            "link_ended",
            _("This link and its code no longer work. Sign in with your password, or ask the organiser."),
        )
    return link


def _code_digest(nonce: str) -> str:
    return _secrets.digest("code-lookup", _secrets.code_for(nonce))


def _create(club: Club, people: list[User]) -> list[PersonalLink]:
    nonces: dict[str, str] = {}
    # Codes are short enough to collide, and a revoked one must never be given to someone else.
    while missing := len(people) - len(nonces):
        candidates = {
            _code_digest(nonce): nonce for nonce in (_secrets.new_nonce() for _person in range(missing))
        }
        taken = set(
            PersonalLink.objects.filter(code_digest__in=candidates).values_list("code_digest", flat=True)
        )
        nonces |= {digest: nonce for digest, nonce in candidates.items() if digest not in taken}
    return PersonalLink.objects.bulk_create(
        PersonalLink(user=person, club=club, nonce=nonce, code_digest=digest)
        for person, (digest, nonce) in zip(people, nonces.items(), strict=True)
    )
