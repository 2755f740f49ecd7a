"""The organiser's pages: settings and adjustments."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.addresses import absolute_url
from accounts.models import Club
from accounts.views.shortcuts import organiser_page, person_of, posted, refusal_as_message, refusal_on
from tournaments.series import services
from tournaments.series.forms import AdjustmentForm, SeriesForm
from tournaments.series.models import Series
from tournaments.series.views.showing import row_page
from tournaments.services.tournaments import InvalidSettings


@organiser_page
def settings(request: HttpRequest, club: Club, series: str | None = None) -> HttpResponse:
    shown = get_object_or_404(club.series, slug=series) if series else Series(club=club)
    by = person_of(request)
    if shown.pk and "delete" in request.POST:
        services.delete_series(shown, by=by)
        return redirect("series:index", club.slug)
    if shown.pk and "remove" in request.POST:
        with refusal_as_message(request):
            services.remove_past_event(shown, _number(request, "remove"), by=by)
        return redirect("series:settings", club.slug, shown.slug)
    form = SeriesForm(posted(request), shown)
    if form.is_valid():
        with refusal_on(form):
            try:
                if shown.pk:
                    return redirect(services.update_series(shown, by=by, **form.cleaned_data))
                return redirect(services.create_series(club, by=by, **form.cleaned_data))
            except InvalidSettings as refusal:
                for name, errors in refusal.errors.items():
                    form.add_error(name if name in form.fields else None, " ".join(errors))
    context = {"club": club, "series": shown, "form": form}
    if shown.pk:
        address = absolute_url(request, reverse("series:embed", args=[club.slug, shown.slug]))
        line = format_html('<iframe src="{}" title="{}" width="100%" height="600"></iframe>', address, shown)
        context |= {"past": shown.legs.filter(tournament=None).order_by("-date"), "embedding": f"{line}"}
    return render(request, "series/settings.html", context)


@organiser_page
@require_POST
def adjust(request: HttpRequest, club: Club, series: str, row: str) -> HttpResponse:
    shown, by = get_object_or_404(club.series, slug=series), person_of(request)
    if "remove" in request.POST:
        with refusal_as_message(request):
            services.remove_adjustment(shown, _number(request, "remove"), by=by)
        return redirect(shown)
    form = AdjustmentForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            services.adjust(shown, row, **form.cleaned_data, by=by)
            messages.success(request, _("Saved."))
            return redirect("series:row", club.slug, shown.slug, row)
    return row_page(request, shown, row, form)


def _number(request: HttpRequest, name: str) -> int:
    text = request.POST[name]
    return int(text) if text.isdecimal() and len(text) < 10 else 0
