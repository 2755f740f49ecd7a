"""What a club records about a member: a workplace, and in private a number, a sex and a contact."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import workplaces
from accounts.actors import Actor
from accounts.models import Club, Membership, User
from accounts.roles import lock_as_organiser
from core.errors import Refused

PRIVATE_FIELDS = ("number", "sex", "contact")
FIELDS = ("workplace", *PRIVATE_FIELDS)

Details = Mapping[str, str]
"""Text for any of `FIELDS`."""


def details_of(membership: Membership) -> dict[str, str]:
    return {field: str(getattr(membership, field) or "") for field in FIELDS}


@transaction.atomic
def change(club: Club, person: User, details: Details, *, actor: Actor) -> None:
    """Fields that are not given keep their values, and an empty one is cleared."""
    lock_as_organiser(actor, club)
    if not club.memberships.filter(user=person).exists():
        raise Refused("not_member", _("That person is not a member of this club."))
    store(club.pk, {person.pk: details})


def store(club_id: int, by_person: Mapping[int, Details], *, only_blanks: bool = False) -> None:
    """The caller checks permission. People who are not members are passed over.

    With `only_blanks`, nothing that the club has recorded changes, and a number that is taken is not given.
    """
    if not by_person:
        return
    places = workplaces.find_or_add(club_id, (each.get("workplace", "") for each in by_person.values()))
    members = Membership.objects.filter(club=club_id)
    numbered = members.exclude(number="")
    has_numbers = any(each.get("number") for each in by_person.values())
    holders = dict(numbered.values_list("number", "user")) if has_numbers else {}
    changed, fields = set(), set()
    for membership in members.filter(user__in=by_person).select_related("workplace"):
        for field, text in by_person[membership.user_id].items():
            value, stored = places.get(text) if field == "workplace" else text, getattr(membership, field)
            if value == stored or (only_blanks and stored):
                continue
            if (
                field == "number"
                and text
                and holders.setdefault(text, membership.user_id) != membership.user_id
            ):
                if only_blanks:
                    continue
                message = _("%(name)s already has the member's number %(number)s.")
                holder = User.objects.get(pk=holders[text])
                raise Refused("number_taken", message % {"name": holder.public_name, "number": text})
            setattr(membership, field, value)
            changed.add(membership)
            fields.add(field)
    if changed:
        Membership.objects.bulk_update(changed, fields, batch_size=200)
