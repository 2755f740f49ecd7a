"""The public sign-up page, and the page where a person sees their place."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import SYSTEM, Actor
from accounts.models import User
from accounts.views.shortcuts import refusal_as_message
from core.errors import Refused
from tournaments.models import Entry, Tournament
from tournaments.rosters import selectors, services
from tournaments.rosters.forms import SignUpForm
from tournaments.rosters.models import SignUp, Single
from tournaments.selectors.entries import entry_of, is_over_quota, places_by_workplace, places_left
from tournaments.selectors.identities import notes_on
from tournaments.shortcuts import for_viewers

_SESSION_KEY = "sign_ups"
_MAX_REMEMBERED_TOKENS = 30


@for_viewers
@never_cache
def sign_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Someone who is signed in enters as themselves, unless they ask to enter others."""
    user = request.user if isinstance(request.user, User) else None
    is_for_others = "others" in request.GET
    takes_singles = tournament.signup_alone and tournament.players_per_entry > 1
    is_alone = takes_singles and "alone" in request.GET
    form = SignUpForm(
        tournament, request.POST or None, first=None if is_for_others else user, is_alone=is_alone
    )
    if form.is_valid():
        data = form.cleaned_data
        try:
            made = (services.sign_up_alone if is_alone else services.sign_up_once)(
                tournament,
                form.new_entry(),
                data["token"],
                by=request.user,
                who=form.who(),
                private=form.private_details(),
            )
        except Refused as refusal:
            form.add_refusal(refusal)
        else:
            for note in notes_on(made.entry, public=True) if made.entry else ():
                messages.warning(request, note)
            return redirect("rosters:place", tournament.slug, data["token"])
    places = _places_of(request, tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "places": places,
        "shows_form": not places or is_for_others or form.is_bound,
        "is_open": selectors.takes_sign_ups(tournament),
        "entered": tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        "places_left": None if is_alone else places_left(tournament),
        "takes_singles": takes_singles,
        "is_alone": is_alone,
        "is_for_others": is_for_others,
        "workplaces": sorted(places_by_workplace(tournament)) if tournament.workplace_quota else [],
    }
    return render(request, "rosters/sign_up.html", context)


@for_viewers
@never_cache
def place(request: HttpRequest, tournament: Tournament, token: UUID) -> HttpResponse:
    single = Single.objects.filter(tournament=tournament, token=token).first()
    sign_up = single or get_object_or_404(SignUp, tournament=tournament, token=token)
    if request.method == "POST" and single:
        _cancel_single(request, single)
        return redirect("rosters:sign_up", tournament.slug)
    if request.method == "POST":
        # The token in the URL authorises this, so no user's permission is checked.
        _cancel(request, sign_up.entry, by=SYSTEM)
        return redirect("rosters:place", tournament.slug, token)
    remembered = request.session.get(_SESSION_KEY, [])
    if str(token) not in remembered:
        request.session[_SESSION_KEY] = [*remembered, str(token)][-_MAX_REMEMBERED_TOKENS:]
    context = {
        "tournament": tournament,
        "place": _place_of_single(single, tournament) if single else _place(sign_up.entry, token),
        "is_open": selectors.takes_sign_ups(tournament),
    }
    return render(request, "rosters/place.html", context)


@for_viewers
@require_POST
def cancel_own(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if isinstance(request.user, User):
        _cancel(request, entry_of(request.user, tournament), by=request.user)
    return redirect("rosters:sign_up", tournament.slug)


def _cancel(request: HttpRequest, entry: Entry | None, by: Actor) -> None:
    if entry and entry.status != Entry.Status.WITHDRAWN:
        with refusal_as_message(request):
            services.cancel_sign_up(entry, by=by)


def _cancel_single(request: HttpRequest, single: Single) -> None:
    with refusal_as_message(request):
        services.remove_single(single, by=SYSTEM)
        messages.success(request, _("This sign-up is cancelled."))


def _place_of_single(single: Single, tournament: Tournament) -> dict[str, Any]:
    """They may also have found a partner themselves, and then that sign-up is the one to cancel."""
    entry = entry_of(single.person, tournament)
    if single.entry is None and (entry is None or entry.status == Entry.Status.WITHDRAWN):
        return {"single": single, "token": single.token}
    return _place(entry, single.token) | {"is_theirs_to_keep": entry != single.entry}


def _places_of(request: HttpRequest, tournament: Tournament) -> list[dict[str, Any]]:
    """The visitor's own entry, and those that were signed up from this browser."""
    tokens: dict[Entry | None, UUID | None] = {entry_of(request.user, tournament): None}
    made_here = SignUp.objects.filter(tournament=tournament, token__in=request.session.get(_SESSION_KEY, []))
    tokens |= {sign_up.entry: sign_up.token for sign_up in made_here.select_related("entry").order_by("pk")}
    own = Q(token__in=request.session.get(_SESSION_KEY, []))
    if isinstance(request.user, User):
        own |= Q(user=request.user)
    singles = []
    for single in Single.objects.filter(own, tournament=tournament):
        if "single" in (found := _place_of_single(single, tournament)):
            singles.append(found)
        elif single.entry:
            tokens[single.entry] = single.token
    return singles + [
        _place(e, token) for e, token in tokens.items() if e and e.status != Entry.Status.WITHDRAWN
    ]


def _place(entry: Entry | None, token: UUID | None) -> dict[str, Any]:
    is_waiting = entry is not None and entry.status == Entry.Status.WAITING
    return {
        "entry": entry,
        "token": token,
        "in_queue": selectors.place_in_queue(entry) if entry and is_waiting else 0,
        "is_over_quota": entry and is_waiting and is_over_quota(entry.tournament, entry.club),
    }
