"""Seasons and seeding."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.models import Club, User
from accounts.roles import is_organiser
from core.errors import Refused
from tournaments.ladder.forms import SeasonForm
from tournaments.ladder.seasons import delete_season, save_season
from tournaments.ladder.seeding import propose_seeds, seed_by_rating
from tournaments.ladder.selectors import ladder_of
from tournaments.ladder.views import chosen_season
from tournaments.models import Tournament
from tournaments.shortcuts import for_organisers


@login_required
def seasons(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    """Lists the seasons, with a form for a new one or for the one that `pk` names."""
    club = get_object_or_404(Club, slug=slug)
    if not isinstance(request.user, User) or not is_organiser(request.user, club.pk):
        raise PermissionDenied
    season = None if pk is None else get_object_or_404(club.seasons, pk=pk)
    if season and "delete" in request.POST:
        delete_season(season, by=request.user)
        return redirect("ladder:seasons", slug)
    form = SeasonForm(request.POST or None, initial=model_to_dict(season) if season else None)
    if form.is_valid():
        try:
            save_season(club, **form.cleaned_data, by=request.user, replacing=season)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("ladder:seasons", slug)
    context = {"club": club, "form": form, "season": season, "seasons": club.seasons.order_by("-first_day")}
    return render(request, "ladder/seasons.html", context)


@for_organisers
def seed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    assert isinstance(request.user, User)
    with chosen_season(request) as season:
        ladder = ladder_of(tournament.club, request.user, season)
    if request.method == "POST":
        try:
            seed_by_rating(tournament, season, fingerprint=request.POST.get("order", ""), by=request.user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("The seeds now follow the ratings."))
        return redirect(request.get_full_path())
    context = {"tournament": tournament, "ladder": ladder, "seeding": propose_seeds(tournament, ladder)}
    return render(request, "ladder/seed.html", context)
