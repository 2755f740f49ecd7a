from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Club
from accounts.views.shortcuts import organiser_page, person_of, posted
from core.errors import Refused
from tournaments.rosters.reading import MAX_BYTES
from tournaments.selectors.identities import answers_in, questions_among
from tournaments.series.forms import PastEventForm
from tournaments.series.services import import_history, plan_history


@organiser_page
def history(request: HttpRequest, club: Club, series: str) -> HttpResponse:
    """The browser uploads the sheet again with each answer, so the server never keeps it."""
    shown, form = get_object_or_404(club.series, slug=series), PastEventForm(posted(request))
    if not form.is_bound:
        return render(request, "series/import.html", {"series": shown, "form": form})
    if not form.is_valid():
        return render(request, "series/preview.html", {"refusal": form.errors.as_text()})
    upload = request.FILES.get("sheet")
    data = upload.read(MAX_BYTES + 1) if upload else request.POST.get("text", "").encode()
    answers = answers_in(request.POST)
    try:
        plan = plan_history(shown, data, answers, **form.cleaned_data)
        if "confirm" in request.POST and not (plan.history.problems or plan.questions):
            import_history(shown, data, answers, **form.cleaned_data, by=person_of(request))
            messages.success(request, _("Events imported: %(count)s.") % {"count": len(plan.history.events)})
            return HttpResponseClientRedirect(shown.get_absolute_url())
    except Refused as refusal:
        return render(request, "series/preview.html", {"refusal": refusal})
    return render(request, "series/preview.html", {"plan": plan, "asked": questions_among(plan.identities)})
