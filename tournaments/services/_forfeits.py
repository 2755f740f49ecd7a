"""Removing an entry that has forfeited too often. The caller holds the tournament's lock."""

from collections import Counter

from django.db.models import Count, Q

from accounts.actors import SYSTEM
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scoring import is_removed
from tournaments.models import Entry, Format, Pairing, ResultRecord, Tournament
from tournaments.services.changes import log, outdate_draw


def apply_forfeit_limit(
    tournament: Tournament, pairing: Pairing, result: Result | None, previous: Result | None
) -> None:
    """Removes an entry at the limit, and brings back one whose forfeit is corrected away or cleared."""
    # An individual's forfeit may be the fault of that round's partner.
    if tournament.format == Format.INDIVIDUAL:
        return
    for side, entry_id in enumerate((pairing.first_id, pairing.second_id)):
        forfeited = bool(result and result.is_forfeited_by(side))
        if entry_id is None or forfeited == bool(previous and previous.is_forfeited_by(side)):
            continue
        rounds = _rounds_forfeited(tournament, entry_id)
        out = is_removed(pairing.settings.scheme, len(rounds), _longest_run(rounds))
        old, new = (
            (Entry.Status.ACTIVE, Entry.Status.REMOVED)
            if out
            else (Entry.Status.REMOVED, Entry.Status.ACTIVE)
        )
        if out == forfeited and Entry.objects.filter(pk=entry_id, status=old).update(status=new):
            log(tournament, "removed" if out else "returned", SYSTEM, entry=entry_id)
            outdate_draw(tournament)


def _rounds_forfeited(tournament: Tournament, entry_id: int) -> list[int]:
    """Walkovers with notice do not count. A team forfeits a round at every table, or in either room."""
    absent = Q(result__outcome__in=[Outcome.BOTH_ABSENT.value, Outcome.ABSENT.value])
    left = Q(result__outcome=Outcome.FORFEIT.value)
    forfeits = Pairing.objects.filter(
        Q(first=entry_id) & (absent | left & Q(result__winner=1))
        | Q(second=entry_id) & (absent | left & Q(result__winner=0)),
        is_void=False,
    )
    by_round = (
        forfeits.order_by()
        .values("round__number")
        .annotate(
            tables=Count("pk"), unexcused=Count("pk", filter=~Q(result__source=ResultRecord.Source.AUTOMATIC))
        )
    )
    needed = 1 if tournament.has_rooms else tournament.tables_per_meeting
    return sorted(row["round__number"] for row in by_round.filter(tables__gte=needed, unexcused__gt=0))


def _longest_run(rounds: list[int]) -> int:
    return max(Counter(number - index for index, number in enumerate(rounds)).values(), default=0)
