from django.utils.translation import gettext as _

from accounts import details
from accounts.models import AuditRecord, Club, User
from accounts.roles import is_organiser
from accounts.selectors import in_pinyin_order, members_of
from core.errors import Refused
from tournaments.exports import Table, Value


def export_members(club: Club, *, by: User, masked: bool = False) -> Table:
    """It holds everybody's contact, so each export is logged. The import reads it back."""
    if not is_organiser(by, club.pk):
        raise Refused("forbidden", _("Only an organiser of this club can do that."))
    AuditRecord.objects.create(club=club, action=AuditRecord.Action.MEMBERS_EXPORTED, actor=by)
    headings = [_("Member's name"), _("Workplace"), _("Member's number"), _("Sex"), _("Contact"), "ID"]
    rows: list[list[Value]] = [
        [
            member.user.public_name if masked else str(member.user),
            *(details.details_of(member) | {"sex": str(member.get_sex_display())}).values(),
            str(member.user.public_id),
        ]
        for member in in_pinyin_order(members_of(club))
    ]
    return Table(_("Members"), headings, rows)
