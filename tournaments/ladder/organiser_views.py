"""Seasons and seeding."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.views.shortcuts import organiser_page, person_of, refusal_as_message, refusal_on
from tournaments.ladder.forms import SeasonForm
from tournaments.ladder.seasons import delete_season, save_season
from tournaments.ladder.seeding import propose_seeds, seed_by_rating
from tournaments.ladder.selectors import ladder_of
from tournaments.ladder.views import chosen_season
from tournaments.models import Tournament
from tournaments.shortcuts import for_organisers


@organiser_page
def seasons(request: HttpRequest, club: Club, pk: int | None = None) -> HttpResponse:
    """Lists the seasons, with a form for a new one or for the one that `pk` names."""
    season = None if pk is None else get_object_or_404(club.seasons, pk=pk)
    if season and "delete" in request.POST:
        delete_season(season, by=person_of(request))
        return redirect("ladder:seasons", club.slug)
    form = SeasonForm(request.POST or None, initial=model_to_dict(season) if season else None)
    if form.is_valid():
        with refusal_on(form):
            save_season(club, **form.cleaned_data, by=person_of(request), replacing=season)
            return redirect("ladder:seasons", club.slug)
    context = {"club": club, "form": form, "season": season, "seasons": club.seasons.order_by("-first_day")}
    return render(request, "ladder/seasons.html", context)


@for_organisers
def seed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with chosen_season(request) as season:
        ladder = ladder_of(tournament.club, request.user, season)
    if request.method == "POST":
        with refusal_as_message(request):
            seed_by_rating(
                tournament, season, fingerprint=request.POST.get("order", ""), by=person_of(request)
            )
            messages.success(request, _("The seeds now follow the ratings."))
        return redirect(request.get_full_path())
    context = {"tournament": tournament, "ladder": ladder, "seeding": propose_seeds(tournament, ladder)}
    return render(request, "ladder/seed.html", context)
