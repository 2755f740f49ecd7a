from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.console.views._shared import chosen_round
from tournaments.models import Pairing, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import planned_rounds
from tournaments.selectors.slow_tables import slow_tables
from tournaments.selectors.tournaments import rounds_of
from tournaments.shortcuts import for_organisers
from tournaments.ui.next_step import step_context
from tournaments.wording.plans import stage_name
from tournaments.wording.reasons import explain, warnings_among

# Prefills the starting time, so that the organiser need not type the date.
_SUGGESTED_WAIT = timedelta(minutes=15)
_SUGGESTED_HOUR = time(9)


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
        lines, planned = _lines(tournament, round), planned_rounds(tournament, drafts=True)
        opens_stage = {
            stage.number
            for stage in round.stages
            if round == next(each for each in drawn if stage.number in each.stage_numbers)
        }
        context |= {
            "lines": lines,
            "slow_tables": slow_tables(round),
            "warned": [line for line in lines if line.warnings],
            "stages": [(stage_name(stage), planned[stage.number]) for stage in round.stages],
            "suggested_start": _suggested_start(round),
            "may_swap": not round.has_started
            and any(stage.number in opens_stage or not stage.has_fixed_schedule for stage in round.stages),
            "may_draw_lots": any(
                stage.uses_lots(is_first=stage.number in opens_stage) for stage in round.stages
            ),
            "to_deal": [
                stage for stage in round.stages if stage.number in opens_stage and stage.can_be_dealt
            ],
            "is_early": any(each.status == Round.Status.STARTED and not each.completed_at for each in drawn),
            "has_cuts": any(tournament.stages.values_list("cuts", flat=True)),
            "may_end_early": drawn[0].has_started and tournament.status != Tournament.Status.FINISHED,
            "following": tournament.stage_plans[max(drawn[-1].stage_numbers) :],
        }
    return render(request, "console/rounds.html", context)


def _lines(tournament: Tournament, round: Round) -> list[_Line]:
    entries, plan = entries_of(tournament), tournament.stage_plans
    has_seeds = any(entry.seed for entry in entries.values())
    lines = []
    for pairing in pairings_of(round):
        warnings = warnings_among(pairing.reasons)
        order = "ranks" if plan[pairing.stage_number - 1].takes else "seeded" if has_seeds else "listed"
        reasons = [each for each in explain(pairing.reasons, entries, opening=order) if each not in warnings]
        for entry in (*pairing.sides[0], *pairing.sides[1]) if pairing.table and not pairing.slot else ():
            if held := entry.fixed_table:
                names = {"entry": entry, "table": held}
                if 0 <= held - (pairing.table or 0) < tournament.tables_per_meeting:
                    reasons.append(_("%(entry)s stays at table %(table)s") % names)
                else:
                    warnings.append(_("%(entry)s could not stay at table %(table)s") % names)
        lines.append(_Line(pairing, reasons, warnings))
    return lines


def _suggested_start(round: Round) -> datetime:
    if round.date and round.date > timezone.localdate():
        return datetime.combine(round.date, _SUGGESTED_HOUR, round.tournament.zone)
    return timezone.now() + _SUGGESTED_WAIT
