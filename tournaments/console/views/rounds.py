from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from tournaments.console.views._shared import chosen_round
from tournaments.formats.plan import Deal, Draw, FirstRound, StagePlan
from tournaments.models import Pairing, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import planned_rounds
from tournaments.selectors.tournaments import rounds_of
from tournaments.shortcuts import for_organisers
from tournaments.ui.next_step import step_context
from tournaments.wording.labels import group_name
from tournaments.wording.plans import stage_name
from tournaments.wording.reasons import explain, warnings_among

# Prefills the starting time, so that the organiser need not type the date.
_SUGGESTED_WAIT = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class _Line:
    pairing: Pairing
    reasons: list[str]
    warnings: list[str]


@for_organisers
def rounds(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    drawn = list(rounds_of(tournament, drafts=True))
    round = chosen_round(drawn, number)
    context = step_context(request, tournament, "rounds") | {"rounds": drawn, "round": round}
    if round:
        lines = _lines(tournament, round)
        opens_stage = {
            stage.number
            for stage in round.stages
            if round == next(each for each in drawn if stage.number in each.stage_numbers)
        }
        context |= {
            "lines": lines,
            "warned": [line for line in lines if line.warnings],
            "planned": planned_rounds(tournament, drafts=True)[round.stage_numbers[0]],
            "stage_names": [stage_name(stage) for stage in round.stages],
            "suggested_start": timezone.now() + _SUGGESTED_WAIT,
            "may_swap": not round.has_started
            and any(stage.number in opens_stage or not stage.has_fixed_schedule for stage in round.stages),
            "may_draw_lots": any(
                _uses_lots(stage, is_first=stage.number in opens_stage) for stage in round.stages
            ),
            "may_end_early": drawn[0].has_started and tournament.status != Tournament.Status.FINISHED,
            "knockout_follows": max(drawn[-1].stage_numbers) < len(tournament.stage_plans),
        }
    return render(request, "console/rounds.html", context)


def _lines(tournament: Tournament, round: Round) -> list[_Line]:
    entries = entries_of(tournament)
    lines = []
    for pairing in pairings_of(round):
        warnings = warnings_among(pairing.reasons)
        reasons = [reason for reason in explain(pairing.reasons, entries) if reason not in warnings]
        if pairing.group:
            reasons.insert(0, group_name(pairing.group))
        lines.append(_Line(pairing, reasons, warnings))
    return lines


def _uses_lots(stage: StagePlan, *, is_first: bool) -> bool:
    if is_first and (stage.first_round == FirstRound.DRAWN or stage.deal in (Deal.LOT, Deal.POTS)):
        return True
    return stage.draw in (Draw.LOT, Draw.LOT_WITHIN_SCORE) and (is_first or not stage.in_advance)
