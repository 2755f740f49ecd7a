"""Working out a round's draw. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext as _

from core.errors import Refused
from core.subprocesses import run_in_subprocess
from tournaments.formats.errors import CompetitionError
from tournaments.formats.next_round import NextRound, next_round
from tournaments.formats.plan_checks import forecast
from tournaments.formats.results import Result
from tournaments.formats.round_draw import RoundDraw, draw_round
from tournaments.formats.systems.base import Given
from tournaments.models import Tournament
from tournaments.selectors.results import competition_of
from tournaments.wording.errors import refusing

_LONGEST_DRAW_SECONDS = 3600


def prepare_round(
    tournament: Tournament,
    seed: int,
    given: Sequence[Given],
    allow_repeats: bool,
    so_far: Mapping[int, Result | None] = {},
) -> NextRound:
    competition = competition_of(tournament, supposing=so_far)
    with _refusing_by_name(tournament):
        present = Counter(entry.division for entry in competition.entries.values() if entry.is_present)
        # A format makes do with whatever entries there are, as it always has.
        if tournament.has_own_plan and present and not any(stage.rounds for stage in competition.stages):
            forecast(competition.plan, present, allow_repeats=allow_repeats)
        prepared = next_round(competition, seed, given=given, allow_repeats=allow_repeats)
    if prepared is None:
        raise Refused("no_more_rounds", _("Every round has been played."))
    return prepared


def make_draw(tournament: Tournament, prepared: NextRound) -> RoundDraw:
    draw = partial(draw_round, prepared)
    with _refusing_by_name(tournament):
        if prepared.is_slow:
            # The matcher holds the interpreter's lock, and would stall every table.
            return run_in_subprocess(draw, timeout=_LONGEST_DRAW_SECONDS, reraise=(CompetitionError,))
        return draw()


@contextmanager
def _refusing_by_name(tournament: Tournament) -> Iterator[None]:
    """`formats` knows an entry only by its id."""
    with refusing():
        try:
            yield
        except CompetitionError as error:
            if isinstance(pk := error.values.get("entry"), int) and (
                entry := tournament.entries.filter(pk=pk).first()
            ):
                error.values["entry"] = entry.numbered_name
            raise
