"""The organiser's list of entries, and the actions on the whole list."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.shortcuts import person_of, refusal_as_message
from core.errors import Refused
from games.remote.entrants import OUTSIDE
from tournaments.models import Entry, Tournament
from tournaments.rosters import selectors, services
from tournaments.rosters.forms import AddForm, BotsForm, SignUpSettingsForm
from tournaments.rosters.models import Single
from tournaments.rosters.views._shared import cleaned
from tournaments.selectors.entries import entries_of, is_over_quota
from tournaments.selectors.identities import notes_on
from tournaments.services import attendance
from tournaments.services.changes import stale
from tournaments.services.entries import set_seeds
from tournaments.services.people import Bot
from tournaments.services.tournaments import update_tournament
from tournaments.shortcuts import for_organisers

_PAGE_SIZE = 200


@for_organisers
def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = AddForm(tournament, request.POST or None)
    if form.is_valid():
        try:
            entry = services.add_by_hand(
                tournament,
                form.new_entry(),
                by=person_of(request),
                who=form.who(),
            )
        except Refused as refusal:
            form.add_refusal(refusal)
        else:
            _report_added(request, entry)
            return redirect(reverse("rosters:entries", args=[tournament.slug]) + "?adding=1")
    all_entries = list(entries_of(tournament).values())
    found = selectors.search(all_entries, request.GET.get("q", ""), request.GET.get("show", ""))
    sign_up_settings = {name: getattr(tournament, name) for name in SignUpSettingsForm.base_fields}
    context = {
        "tournament": tournament,
        "page": Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page")),
        "has_entries": bool(all_entries),
        "entered": sum(entry.is_active for entry in all_entries),
        "present": sum(entry.is_active and entry.checked_in for entry in all_entries),
        "tabs": selectors.group_tabs(all_entries, has_fee=bool(tournament.entry_fee)),
        "singles": selectors.singles_with_details(tournament),
        "group": request.GET.get("show", ""),
        "repeated_seeds": selectors.repeated_seeds(all_entries),
        "takes_sign_ups": selectors.takes_sign_ups(tournament),
        "add_form": form,
        "bots_form": BotsForm(auto_id="bots_%s"),
        "sign_up_settings_form": SignUpSettingsForm(initial=sign_up_settings),
    }
    return render(request, "rosters/entries.html", context)


def _report_added(request: HttpRequest, entry: Entry) -> None:
    params = {"name": entry, "number": entry.number}
    if entry.is_active:
        messages.success(request, _("%(name)s is entered as number %(number)d.") % params)
    elif is_over_quota(entry.tournament, entry.club):
        messages.warning(
            request, _("Its workplace has used its quota, so %(name)s is on the waiting list.") % params
        )
    else:
        messages.warning(request, _("The tournament is full, so %(name)s is on the waiting list.") % params)
    for note in notes_on(entry):
        messages.warning(request, note)


@for_organisers
@require_POST
def check_in_all(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        attendance.check_in_all(tournament, by=person_of(request))
    return redirect("rosters:entries", tournament.slug)


@for_organisers
@require_POST
def seed_all(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    in_order = tournament.entries.filter(status=Entry.Status.ACTIVE)
    with refusal_as_message(request):
        set_seeds(tournament, [] if "clear" in request.POST else list(in_order), by=person_of(request))
    return redirect("rosters:entries", tournament.slug)


@for_organisers
@require_POST
def add_bots(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        wanted = cleaned(BotsForm(request.POST))
        services.add_bots(tournament, Bot(wanted["bot"]), wanted["count"], by=person_of(request))
        if wanted["bot"] == OUTSIDE:
            return redirect("rosters:outside_bots", tournament.slug)
    return redirect("rosters:entries", tournament.slug)


@for_organisers
@require_POST
def set_opening(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        update_tournament(tournament, by=person_of(request), **cleaned(SignUpSettingsForm(request.POST)))
        messages.success(request, _("Saved."))
    return redirect(reverse("rosters:entries", args=[tournament.slug]) + "?sharing=1")


@for_organisers
@require_POST
def change_single(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        if (single := Single.objects.filter(tournament=tournament, pk=pk, entry=None).first()) is None:
            raise stale()
        if "remove" in request.POST:
            services.remove_single(single, by=person_of(request))
        else:
            services.mark_single_paid(single, by=person_of(request), paid="unpay" not in request.POST)
    return redirect("rosters:entries", tournament.slug)


@for_organisers
def singles(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """An earlier address of the page that gives people partners."""
    return redirect("clubs:tick", tournament.slug)
