from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Club
from accounts.views.shortcuts import organiser_page, person_of, posted, refusal_on
from tournaments.series.forms import FinalForm
from tournaments.series.selectors import table_of
from tournaments.series.services import start_final


@organiser_page
def final(request: HttpRequest, club: Club, series: str) -> HttpResponse:
    shown = get_object_or_404(club.series, slug=series)
    form = FinalForm(posted(request), table_of(shown, request.user))
    if form.is_valid():
        with refusal_on(form):
            return redirect(
                "console:dashboard", start_final(shown, by=person_of(request), **form.cleaned_data).slug
            )
    return render(request, "series/final.html", {"series": shown, "form": form})
