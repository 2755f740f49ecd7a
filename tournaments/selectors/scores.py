"""What each side took from a table."""

from functools import cached_property

from core.caching import cached_by_version
from tournaments.formats.results import EntryId, Score
from tournaments.formats.scoring import score_result
from tournaments.models import Pairing, Tournament
from tournaments.selectors.results import competition_of
from tournaments.selectors.tournaments import settled_version_of


class TableScores:
    """In duplicate they depend on the other tables, and both of two teams' rooms show the whole match's."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._schemes = [tournament.match_settings(stage.number).scheme for stage in tournament.stage_plans]

    def at(self, pairing: Pairing) -> tuple[Score, Score] | None:
        """None until it has a result, and in duplicate until every table of its round has."""
        if pairing.result is None:
            return None
        if not self._tournament.is_duplicate:
            return score_result(self._schemes[pairing.stage_number - 1], pairing.result.value)
        number = pairing.round.number
        first = self._by_round.get((number, pairing.first_id))
        return (first, self._by_round.get((number, pairing.second_id or 0), Score())) if first else None

    @cached_property
    def _by_round(self) -> dict[tuple[int, EntryId], Score]:
        pk = self._tournament.pk
        return _duplicate_scores(settled_version_of(pk), pk)


@cached_by_version(maxsize=8)
def _duplicate_scores(pk: int) -> dict[tuple[int, EntryId], Score]:
    return {
        (fixture.round, entry): score
        for stage in competition_of(Tournament.objects.get(pk=pk)).stages
        for fixture in stage.fixtures
        if fixture.scores
        for side, score in zip(fixture.sides, fixture.scores, strict=True)
        for entry in side
    }
