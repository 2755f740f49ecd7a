"""The grid into which a round's slips are typed. Each row is a form of its own."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.views.shortcuts import person_of, refusal_on
from core.realtime.live import is_refresh
from tournaments.console.forms.slip import SlipForm, typing_hint
from tournaments.console.views._shared import chosen_round, table_or_404, voided_table
from tournaments.models import Pairing, Round, Tournament
from tournaments.scorekeeping.selectors import SheetState, sheets_of
from tournaments.selectors.pairings import pairings_of, with_people
from tournaments.selectors.tournaments import rounds_of
from tournaments.services.results import record_result
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import step_context


@dataclass(frozen=True, slots=True)
class _Row:
    """Without a `form`, the row has a result, is void or is being played online."""

    pairing: Pairing
    form: SlipForm | None
    sheet: SheetState | None = None


@never_cache
@for_referees
def grid(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    if tournament.is_duplicate:
        return redirect("duplicate:results", tournament.slug, *([] if number is None else [number]))
    started = list(rounds_of(tournament).exclude(started_at=None))
    round = chosen_round(started, number)
    schemes = [tournament.match_settings(number).scheme for number in (round.stage_numbers if round else ())]
    # The page refreshes after every result, so a refresh renders only rows with a result or a scoresheet.
    refreshing = is_refresh(request)
    rows = _rows(tournament, round, only_reported=refreshing) if round else []
    context = step_context(request, tournament, "results") | {
        "rounds": started,
        "round": round,
        "rows": [] if refreshing else rows,
        "reported": rows if refreshing else [],
        "hints": list(dict.fromkeys(map(typing_hint, schemes))),
        "has_open_rows": any(row.form for row in rows),
    }
    return render(request, "console/results.html", context)


@require_POST
@for_referees
def save(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    """Answers with the row as it now is: saved, or with what was typed and why it was not."""
    if voided := voided_table(tournament, pk):
        return render(request, "console/slip_row.html", {"tournament": tournament, "row": _Row(voided, None)})
    pairing = table_or_404(tournament, pk)
    form = SlipForm(tournament, pairing.settings.scheme, pairing, request.POST)
    if form.is_valid():
        with refusal_on(form):
            form.require_no_rival_claim()
            record_result(pairing, form.result, by=person_of(request))
    tournament.refresh_from_db(fields=["version"])
    [pairing] = with_people([table_or_404(tournament, pk)])
    sheet = sheets_of(pairing.round, only=pairing).get(pairing.pk)
    context = {
        "tournament": tournament,
        "row": _Row(pairing, form if form.errors else None, sheet),
        "typed": urlencode({name: request.POST.get(name, "") for name in form.fields}),
    }
    return render(request, "console/slip_row.html", context)


@require_GET
@for_referees
def preview(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    """What the typing so far would be worth."""
    pairing = table_or_404(tournament, pk)
    scheme = pairing.settings.scheme
    form = SlipForm(tournament, scheme, pairing, request.GET)
    form.full_clean()
    return render(request, "console/slip_preview.html", {"form": form, "scheme": scheme})


def _rows(tournament: Tournament, round: Round, *, only_reported: bool) -> list[_Row]:
    sheets = sheets_of(round)
    rows = []
    for pairing in pairings_of(round):
        if only_reported and not (pairing.result or pairing.pk in sheets):
            continue
        is_open = pairing.result is None and pairing.match is None
        form = SlipForm(tournament, pairing.settings.scheme, pairing) if is_open else None
        rows.append(_Row(pairing, form, sheets.get(pairing.pk)))
    return rows
