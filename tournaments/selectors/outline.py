"""The whole rows that a hall's pages are made of, as plain values, which are cheap to read and to compare.

Nobody lists what a page shows, so a new column cannot be forgotten.
"""

from collections.abc import Sequence
from typing import TypeAlias

from django.db.models import Q

from games.selectors import LIVE
from tournaments.models import Pairing, Round, Tournament
from tournaments.models.recorded import columns_of
from tournaments.selectors.tournaments import announcements_of

Outline: TypeAlias = dict[int | None, list[object]]
"""By subject, what bears on it alone. Under None is what can bear on any."""

_DRAW = [name for name in columns_of(Pairing) if name not in ("reasons", "match_id", "result_id")]
# Such a result can change duplicate's scores at every table, and whether another round is due.
_BEARS_ON_ALL = Q(round__completed_at__isnull=False) | Q(result__replaces__isnull=False)


def rounds_outline(tournament: Tournament, rounds: Sequence[Round]) -> Outline:
    """Of those rounds, by pairing. It leaves out the people."""
    pairings = Pairing.objects.filter(round__in=rounds)
    common: list[object] = [
        [[getattr(row, name) for name in columns_of(type(row))] for row in (tournament, *rounds)],
        list(pairings.values_list("pk", *_DRAW)),
        list(announcements_of(tournament).values_list("pk", "note__text")),
        list(pairings.filter(_BEARS_ON_ALL).values_list("result")),
    ]
    rows = pairings.values_list("pk", "match__status", "match", "result", "clock__extra", "clock__paused_at")
    return {None: common, **{pk: [status in LIVE, *rest] for pk, status, *rest in rows}}
