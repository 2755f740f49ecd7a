"""Giving partners, by lot, to people who came without one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.lots import in_drawn_order
from tournaments.models import Entry, Tournament
from tournaments.services.changes import locked_tournament, log, require_organiser
from tournaments.services.entries import NewEntry, add_entries, require_within_limit
from tournaments.services.people import Person


class PairedByLot(NamedTuple):
    """`left_over` are the places (from 0), among the people given, of those for whom no partner was left."""

    entries: list[Entry]
    left_over: list[int]


def pair_by_lot(tournament: Tournament, people: Sequence[Person], *, by: Actor) -> PairedByLot:
    """Enters the people in pairs, or in a team event in teams. The lot also picks any who are left over."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        size = tournament.players_per_entry
        if size == 1:
            raise Refused("no_partners", _("In an individual event everybody enters alone."))
        if len(people) < size:
            message = _("Players in each entry: %(needed)s are needed, and %(count)s were given.")
            raise Refused("wrong_size", message % {"needed": size, "count": len(people)})
        entered, count = tournament.entries.count(), len(people) // size
        require_within_limit(tournament, entered + count)
        order = in_drawn_order(range(len(people)), tournament.seed, f"partners/{entered}")
        new = [NewEntry([people[place] for place in order[n * size : (n + 1) * size]]) for n in range(count)]
        entries = add_entries(tournament, new, by=by)
        log(tournament, "paired_by_lot", by, count=count * size)
        return PairedByLot(entries, sorted(order[count * size :]))
