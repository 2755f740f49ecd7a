"""A club night: entering those who have come, in a new copy of an event or in one that is there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import details
from accounts.actors import Actor
from accounts.models import User
from core.errors import Refused
from tournaments.clubs.selectors import Attendee, Night, next_name
from tournaments.formats.partners import Partnered
from tournaments.models import Entry, Player, Round, Tournament
from tournaments.rosters.models import Single
from tournaments.rosters.selectors import waiting_singles
from tournaments.rosters.services import wait_for_partner
from tournaments.services.changes import locked_tournament, require_organiser
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.rounds import publish_round
from tournaments.services.templates import copy_tournament

MOST_PEOPLE = 400


@dataclass(frozen=True, slots=True)
class Filled:
    tournament: Tournament
    entries: list[Entry]
    left_over: list[Single]


def check_number(count: int) -> None:
    if not count:
        raise Refused("nobody", _("Tick who has come, or type a newcomer's name."))
    if count > MOST_PEOPLE:
        message = _("At most %(most)s people can be paired at once. For more, import a list.")
        raise Refused("too_many_people", message % {"most": MOST_PEOPLE})


@transaction.atomic
def fill(
    night: Night, people: Sequence[Attendee], paired: Partnered, *, by: Actor, check_in: bool, **settings: Any
) -> Filled:
    """Enters each group, and has the rest wait for a partner. `settings` are a repeat's changes."""
    check_number(len(people))
    if sorted([*paired.left_over, *(p for group in paired.groups for p in group)]) != [*range(len(people))]:
        raise Refused("bad_groups", _("Each person can be in only one pair or team."))
    tournament = night.event
    if night.is_repeat:
        day = settings.setdefault("date", timezone.localdate(timezone=tournament.zone))
        tournament = copy_tournament(tournament, by=by, **{"name": next_name(tournament, day)} | settings)
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        singles = {single.person.pk: single for single in waiting_singles(tournament)}
        groups = [[people[place] for place in group] for group in paired.groups]
        new = [NewEntry([each.person for each in group], **night.details_of(group)) for group in groups]
        entries = add_entries(tournament, new, by=by) if new else []
        workplaces = {}
        for entry, group in zip(entries, groups, strict=True):
            for player, attendee in zip(entry.members, group, strict=True):
                assert player.user_id
                workplaces[player.user_id] = {"workplace": attendee.workplace}
                if single := singles.get(player.user_id):
                    Single.objects.filter(pk=single.pk).update(entry=entry)
                    Player.objects.filter(pk=player.pk).update(has_paid=single.has_paid)
        details.store(tournament.club_id, workplaces, only_blanks=True)
        if check_in:
            Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(checked_in=True)
            for entry in entries:
                entry.checked_in = True
        left_over = [
            singles[each.person.pk]
            if isinstance(each.person, User) and each.person.pk in singles
            else wait_for_partner(
                tournament, each.person, by=by, club=each.workplace, division=night.division_of(each)
            )
            for each in (people[place] for place in paired.left_over)
        ]
        return Filled(tournament, entries, left_over)


def put_up_first_round(tournament: Tournament, *, by: Actor) -> Round:
    """Draws it and publishes it. Its clock waits for the organiser. Call this outside any transaction."""
    if tournament.rounds.exists():
        raise Refused("already_drawn", _("Round 1 has been drawn already."))
    return publish_round(draw_round(tournament, by=by), by=by)
