"""Drawing a round while tables of the one before still play, and what their results then do to the draft."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.formats.errors import ResultError
from tournaments.formats.next_round import next_stages
from tournaments.formats.results import EntryId, Result
from tournaments.formats.scoring import score_result
from tournaments.models import Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.results import competition_of
from tournaments.selectors.slow_tables import Scores, needs_score, online_score, scores_drawn_from
from tournaments.services.changes import waiting_round
from tournaments.wording.errors import refusing


def require_open_field(round: Round) -> None:
    """Refuses where the tables that still play decide who is in the next round."""
    tournament = round.tournament
    slow = set(unfinished(round).values_list("stage_number", flat=True))
    if tournament.is_duplicate:
        message = _("In duplicate no score counts until every table has finished, so the draw has to wait.")
        raise Refused("boards_in_play", message)
    if any(tournament.stage_plans[number - 1].is_knockout for number in slow):
        message = _("In a knockout these tables decide who goes through, so the draw has to wait for them.")
        raise Refused("decides_who_plays", message)
    due, _day = next_stages(competition_of(tournament))
    if not due:
        raise Refused("no_more_rounds", _("This is the last round, so there is no other to draw."))
    if any(take.stage in slow for stage in due if not stage.rounds for take in stage.plan.takes):
        message = _("This is a stage's last round, which decides who plays the next. The draw has to wait.")
        raise Refused("decides_who_plays", message)


def present_scores(round: Round, given: Mapping[int, Result | None]) -> Scores:
    """Of every table that has no result. An online table that is not `given` has its running score."""
    require_open_field(round)
    scores = {
        pairing: _checked(pairing, given.get(pairing.pk) or online_score(pairing))
        for pairing in unfinished(round).order_by("table")
        if needs_score(pairing)
    }
    if unknown := [str(pairing.table) for pairing, score in scores.items() if score is None]:
        message = _("Give the present score of these tables: %(tables)s.")
        raise Refused("score_needed", message % {"tables": ", ".join(unknown[:20])})
    playing = dict.fromkeys(unfinished(round).values_list("pk", flat=True))
    return playing | {pairing.pk: score for pairing, score in scores.items()}


def as_stored(scores: Scores) -> dict[str, Any]:
    return {
        str(pk): {"score": score and ResultRecord.columns_for(score), "changed_standing": None}
        for pk, score in scores.items()
    }


def note_result(tournament: Tournament, pairing: Pairing) -> None:
    """Offers a new draw if the result changes an entry's place or score from those that the draft went by."""
    for draft in waiting_round(tournament):
        if pairing.pk not in (scores := scores_drawn_from(draft)):
            continue
        playing = {pk: scores.get(pk) for pk in unfinished(pairing.round).values_list("pk", flat=True)}
        counted = playing | {pairing.pk: scores[pairing.pk]}
        has_changed = scores[pairing.pk] is not None and (
            _standing(tournament, pairing, counted) != _standing(tournament, pairing, playing)
        )
        draft.drawn_from[str(pairing.pk)]["changed_standing"] = has_changed
        draft.is_outdated |= has_changed
        draft.save(update_fields=["drawn_from", "is_outdated"])


def _standing(tournament: Tournament, pairing: Pairing, scores: Scores) -> list[tuple[EntryId, Decimal]]:
    competition = competition_of(tournament, supposing=scores)
    tables = competition.tables(competition.stage(pairing.stage_number))
    return [(line.entry, line.row.score) for table in tables for line in table]


def _checked(pairing: Pairing, score: Result | None) -> Result | None:
    """A match in play may stand level, and may be short of its hands."""
    if score is not None:
        scheme = pairing.settings.scheme
        with refusing():
            for level in score.levels or ():
                if level not in scheme.levels:
                    raise ResultError("bad_level", level=level)
            score_result(scheme, score)
    return score
