"""What the club's pages list."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import AuditRecord, Club, Membership, PersonalLink, Role


def members_of(club: Club, search: str = "") -> QuerySet[Membership]:
    """Organisers, referees, then players. Each row has `has_link`."""
    active_link = PersonalLink.objects.filter(club=club, user=OuterRef("user"), is_revoked=False)
    members = club.memberships.select_related("user").annotate(has_link=Exists(active_link))
    if search:
        members = members.filter(user__name__icontains=search)
    players_last = members.alias(is_player=Q(role=Role.PLAYER))
    return players_last.order_by("is_player", "role", "user__name", "pk")


def audit_log(club: Club, action: str = "") -> QuerySet[AuditRecord]:
    records = club.audit_records.select_related("actor", "subject").order_by("-pk")
    return records.filter(action=action) if action else records
