from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.errors import Refused
from tournaments.console.forms.penalty import PenaltyForm
from tournaments.console.views._shared import actor
from tournaments.models import Penalty, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.tournaments import penalties_of
from tournaments.services.penalties import lift_penalty, penalise
from tournaments.shortcuts import for_referees
from tournaments.wording.labels import penalty_text


@for_referees
def penalties(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    entries, scheme = entries_of(tournament), tournament.scheme
    form = PenaltyForm(scheme, entries, request.POST or None)
    if form.is_valid():
        try:
            penalise(by=actor(request), **form.arguments())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The penalty is recorded."))
            return redirect("console:penalties", tournament.slug)
    in_force = [
        (penalty, entries[penalty.entry_id], penalty_text(scheme, penalty.match_points, penalty.level_points))
        for penalty in penalties_of(tournament).reverse()
    ]
    return render(
        request, "console/penalties.html", {"tournament": tournament, "form": form, "in_force": in_force}
    )


@require_POST
@for_referees
def lift(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    penalty = get_object_or_404(Penalty, stage__tournament=tournament, pk=pk)
    try:
        lift_penalty(penalty, by=actor(request), reason=request.POST.get("reason", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("The penalty is lifted."))
    return redirect("console:penalties", tournament.slug)
