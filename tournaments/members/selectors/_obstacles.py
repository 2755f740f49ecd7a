"""Why a merge cannot be right, or cannot be undone."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.links import unclaimed_players
from accounts.models import Club, User
from core.errors import Refused
from games.models import Seat as OnlineSeat
from games.selectors import live_matches_of
from tournaments.members.models import Merge
from tournaments.models import Entry, Player, Seat


def obstacle_to_merging(club: Club, duplicate: User, into: User) -> Refused | None:
    if duplicate == into:
        return Refused("same_member", _("Those two are one member already."))
    if club.memberships.filter(user__in=[duplicate, into], user__is_active=True).count() != 2:
        return Refused("not_member", _("Choose two members of this club."))
    return _claimed(club, duplicate, into) or _seen_together(duplicate, into) or _at_a_table(duplicate)


def obstacle_to_undoing(merge: Merge) -> Refused | None:
    if merge.kept.merged_into_id:
        message = _("%(name)s has since been merged into another member. Undo that first.")
        return Refused("merged_again", message % {"name": merge.kept.public_name})
    return _at_a_table(merge.kept)


def taken_up(places: QuerySet[Player]) -> QuerySet[Player]:
    """Without those given up before play. Signing up twice and cancelling once does not make two people."""
    has_left = Q(is_replaced=True) | Q(entry__status=Entry.Status.WITHDRAWN)
    return places.filter(~has_left | Exists(Seat.objects.filter(player=OuterRef("pk"))))


def _claimed(club: Club, duplicate: User, into: User) -> Refused | None:
    """Whoever holds the kept account would get what is this one's."""
    elsewhere = duplicate.places.filter(entry__tournament__is_demo=False).exclude(
        entry__tournament__club=club
    )
    unclaimed = set(unclaimed_players(club).filter(pk__in=[duplicate.pk, into.pk]))
    if duplicate in unclaimed and not elsewhere.exists():
        return None
    if duplicate.has_password:
        reason = _("%(name)s has a password, so that account cannot be merged into another.")
    elif duplicate.memberships.exclude(club=club).exists() or elsewhere.exists():
        reason = _("%(name)s also plays in another club, so that account cannot be merged into another.")
    else:
        reason = _("%(name)s holds an office, so that account cannot be merged into another.")
    advice = [_("Merge them the other way round.")] if into in unclaimed else []
    return Refused("account_in_use", " ".join([reason % {"name": duplicate.public_name}, *advice]))


def _seen_together(duplicate: User, into: User) -> Refused | None:
    places = Player.objects.filter(user__in=[duplicate, into], entry__tournament__is_demo=False)
    entered = defaultdict(set)
    counted = taken_up(places).order_by("pk")
    for user, tournament, name in counted.values_list("user", "entry__tournament", "entry__tournament__name"):
        entered[tournament].add(user)
        if len(entered[tournament]) > 1:
            message = _(
                "Both are in %(event)s, so they are two people. If one was entered by mistake, "
                "delete that entry first."
            )
            return Refused("played_together", message % {"event": name})
    first, second = (
        OnlineSeat.objects.filter(Q(user=each) | Q(user__in=each.duplicates.all()))
        for each in (duplicate, into)
    )
    if first.filter(match__in=second.values("match")).exists():
        return Refused("played_together", _("Both sat in one online match, so they are two people."))
    return None


def _at_a_table(person: User) -> Refused | None:
    """A match in play knows its seats by account."""
    if live_matches_of(person).exists():
        message = _("%(name)s is at an online table. Try again when that match is over.")
        return Refused("at_a_table", message % {"name": person.public_name})
    return None
