from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.views.shortcuts import person_of, refusal_on
from core.forms import BoundedForm
from tournaments.duplicate.diagrams import diagram_of
from tournaments.duplicate.views._shared import started_rounds
from tournaments.models import Tournament
from tournaments.services.boards import open_hand_records
from tournaments.shortcuts import for_referees


class _RoundForm(BoundedForm):
    round = forms.IntegerField(label=gettext_lazy("Which round?"), min_value=1, max_value=999)


@never_cache
@for_referees
def hand_records(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Needs a POST, because whoever has seen the cards may not play that round."""
    over = sum(round.completed_at is not None for round in started_rounds(tournament, None)[0])
    form = _RoundForm(request.POST or None, initial={"round": over + 1})
    if form.is_valid():
        number = form.cleaned_data["round"]
        with refusal_on(form):
            boards = open_hand_records(tournament, number, by=person_of(request))
            title = _("Round %(number)s: hand records") % {"number": number}
            context = {"tournament": tournament, "title": title, "diagrams": map(diagram_of, boards)}
            return render(request, "duplicate/hand_records.html", context)
    return render(request, "duplicate/choose_round.html", {"tournament": tournament, "form": form})
