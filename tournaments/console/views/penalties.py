from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.shortcuts import person_of, refusal_as_message, refusal_on
from tournaments.console.forms.penalty import PenaltyForm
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
        with refusal_on(form):
            penalise(by=person_of(request), **form.arguments())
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
    with refusal_as_message(request):
        lift_penalty(penalty, by=person_of(request), reason=request.POST.get("reason", ""))
        messages.success(request, _("The penalty is lifted."))
    return redirect("console:penalties", tournament.slug)
