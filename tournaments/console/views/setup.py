"""Creating a tournament, and its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Club, Membership, Role
from core.errors import Refused
from tournaments.console.forms.group import show_refusal
from tournaments.console.forms.new import NewTournamentForm
from tournaments.console.forms.scoring import ScoringForm
from tournaments.console.forms.settings import GROUPS
from tournaments.console.views._shared import actor
from tournaments.models import Tournament
from tournaments.services.cancelling import cancel_tournament
from tournaments.services.tournaments import create_tournament, update_tournament
from tournaments.shortcuts import for_organisers


@login_required
def new(request: HttpRequest) -> HttpResponse:
    memberships = Membership.objects.filter(user=actor(request), role=Role.ORGANISER)
    clubs = list(Club.objects.filter(pk__in=memberships.values("club")).order_by("pk"))
    if not clubs:
        raise PermissionDenied
    form = NewTournamentForm(request.POST or None, clubs, request.GET.get("club", ""))
    if form.is_valid():
        try:
            tournament = create_tournament(form.chosen_club(), by=actor(request), **form.settings())
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("console:dashboard", tournament.slug)
    return render(request, "console/new.html", {"form": form})


@for_organisers
def settings(request: HttpRequest, tournament: Tournament, group: str = "basics") -> HttpResponse:
    # Duplicate has its own scoring.
    groups = {
        key: each for key, each in GROUPS.items() if not (tournament.is_duplicate and each is ScoringForm)
    }
    if group not in groups:
        raise Http404
    form = GROUPS[group](tournament, request.POST or None)
    form.files = request.FILES
    if form.is_valid():
        try:
            saved = update_tournament(
                tournament, by=actor(request), revision=tournament.revision, **form.settings()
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
        "groups": {key: each.title for key, each in groups.items()},
    }
    return render(request, form.template, context)


@for_organisers
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return render(request, "console/cancel.html", {"tournament": tournament})
    try:
        cancel_tournament(tournament, by=actor(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("console:dashboard", tournament.slug)
