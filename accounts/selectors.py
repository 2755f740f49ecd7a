"""What the club's pages list."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import AuditRecord, Club, Membership, PersonalLink, Role
from accounts.names import is_found_by, pinyin_order


def members_of(club: Club, search: str = "", *, masked: bool = False) -> QuerySet[Membership]:
    """Each row has `has_link`.

    `search` is a member's number, part of a workplace, or part of a name, also in pinyin.
    With `masked` it goes by the name that the public sees.
    """
    links = PersonalLink.objects.filter(club=club, is_revoked=False)
    has_link = Exists(links.filter(user=OuterRef("user"))) | Exists(
        links.filter(user__merged_into=OuterRef("user"))
    )
    members = club.memberships.select_related("user", "workplace").annotate(has_link=has_link)
    if search:
        rows = club.memberships.values_list(
            "pk", "user__name", "user__is_masked", "workplace__name", "number"
        )
        found = [
            pk
            for pk, name, is_masked, workplace, number in rows
            if search == number
            or is_found_by(name[:1] if masked and is_masked else name, search)
            or search.casefold() in (workplace or "").casefold()
        ]
        members = members.filter(pk__in=found)
    return members


def in_pinyin_order(members: QuerySet[Membership]) -> list[Membership]:
    """Organisers, referees, then players. A database would sort Chinese names by their code points."""
    return sorted(members, key=lambda m: (m.role == Role.PLAYER, m.role, pinyin_order(m.user.name), m.pk))


def audit_log(club: Club, action: str = "") -> QuerySet[AuditRecord]:
    records = club.audit_records.select_related("actor", "subject").order_by("-pk")
    return records.filter(action=action) if action else records
