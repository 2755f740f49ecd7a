"""A tournament's plain pages of settings, and cancelling it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of, refusal_as_message
from core.errors import Refused
from tournaments.console.forms.group import show_refusal
from tournaments.console.forms.settings import GROUPS, settings_menu
from tournaments.models import Tournament
from tournaments.services.cancelling import cancel_tournament
from tournaments.services.tournaments import update_tournament
from tournaments.shortcuts import for_organisers


@for_organisers
def settings(request: HttpRequest, tournament: Tournament, group: str = "basics") -> HttpResponse:
    groups = settings_menu(tournament)
    if group not in groups:
        raise Http404
    form = GROUPS[group](tournament, request.POST or None)
    form.files = request.FILES
    if form.is_valid():
        try:
            saved = update_tournament(
                tournament, by=person_of(request), revision=tournament.revision, **form.settings()
            )
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("The settings are saved."))
            return redirect("console:settings", saved.slug, group)
    context = {
        "tournament": tournament,
        "form": form,
        "group": group,
        "groups": groups,
    }
    return render(request, form.template, context)


@for_organisers
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return render(request, "console/cancel.html", {"tournament": tournament})
    with refusal_as_message(request):
        cancel_tournament(tournament, by=person_of(request))
    return redirect("console:dashboard", tournament.slug)
