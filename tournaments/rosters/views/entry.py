"""One entry: its page, and the buttons there and in its row of the list."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts import links
from accounts.models import User
from accounts.views.shortcuts import person_of, refusal_as_message, refusal_on
from core.errors import Refused
from tournaments.models import Entry, Tournament
from tournaments.rosters import selectors, services
from tournaments.rosters.forms import EditForm, ReserveForm, RoundForm, SeedForm, SubstituteForm
from tournaments.rosters.views._shared import cleaned
from tournaments.services import attendance, entries, lineups
from tournaments.services.changes import stale
from tournaments.shortcuts import for_organisers


@for_organisers
def entry(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=pk)
    edit_form = EditForm(entry, _renamable_players(tournament, entry), _posted_with(request, "seen"))
    substitute_form = SubstituteForm(tournament, entry, _posted_with(request, "outgoing"))
    reserve_form = ReserveForm(_posted_with(request, "reserve"))
    if (
        _edit(request, entry, edit_form)
        or _substitute(request, entry, substitute_form)
        or _add_reserve(request, entry, reserve_form)
    ):
        messages.success(request, _("Saved."))
        return redirect("rosters:entry", tournament.slug, pk)
    context = {
        "tournament": tournament,
        "entry": entry,
        "lineup": [(player, place // 2 + 1) for place, player in enumerate(entry.members)],
        "private": selectors.players_with_details(tournament, entry),
        "edit_form": edit_form,
        "substitute_form": substitute_form,
        "reserve_form": reserve_form,
        "round_form": RoundForm(initial={"round": (next_round := selectors.next_round_number(tournament))}),
        "next_round": next_round,
        "has_been_drawn": selectors.has_been_drawn(entry),
        "replaced": entry.players.filter(is_replaced=True).select_related("user"),
    }
    return render(request, "rosters/entry.html", context)


def _posted_with(request: HttpRequest, field: str) -> QueryDict | None:
    """The page's forms share an address, and are told apart by a field of their own."""
    return request.POST if field in request.POST else None


def _renamable_players(tournament: Tournament, entry: Entry) -> list[User]:
    people = [player.user for player in entry.members if player.user]
    allowed = set(links.unclaimed_players(tournament.club).filter(pk__in=[person.pk for person in people]))
    return [person for person in people if person in allowed]


def _edit(request: HttpRequest, entry: Entry, form: EditForm) -> bool:
    if not form.is_valid():
        return False
    with refusal_on(form):
        services.edit_entry(entry, by=person_of(request), **form.changes())
    return form.is_valid()


def _substitute(request: HttpRequest, entry: Entry, form: SubstituteForm) -> bool:
    if not form.is_valid():
        return False
    data = form.cleaned_data
    outgoing = next(player for player in entry.members if player.pk == data["outgoing"])
    try:
        services.substitute(
            outgoing,
            form.person(),
            by=person_of(request),
            reason=data["reason"],
            who=form.who(),
        )
    except Refused as refusal:
        form.add_refusal(refusal)
    return form.is_valid()


def _add_reserve(request: HttpRequest, entry: Entry, form: ReserveForm) -> bool:
    if not form.is_valid():
        return False
    data = form.cleaned_data
    try:
        services.add_to_team(entry, data["reserve"], by=person_of(request), who=form.who())
    except Refused as refusal:
        form.add_refusal(refusal)
    return form.is_valid()


def _set_seed(entry: Entry, posted: QueryDict, by: User) -> None:
    services.change_seed(entry, **cleaned(SeedForm(posted)), by=by)


def _sit_out(entry: Entry, posted: QueryDict, by: User) -> None:
    attendance.sit_out(entry, cleaned(RoundForm(posted))["round"], by=by, out="undo" not in posted)


def _mark_paid(entry: Entry, posted: QueryDict, by: User, *, paid: bool = True) -> None:
    players = [player for player in entry.members if posted.get("player") in (None, str(player.pk))]
    entries.mark_paid(entry, by=by, paid=paid, players=players)


def _move_up(entry: Entry, posted: QueryDict, by: User) -> None:
    order = list(entry.members)
    ids = [str(player.pk) for player in order]
    if posted.get("player") not in ids[1:]:
        raise stale()
    place = ids.index(str(posted["player"]))
    order.insert(place - 1, order.pop(place))
    lineups.set_lineup(entry, order, by=by)


_ACTIONS: dict[str, Callable[[Entry, QueryDict, User], object]] = {
    "check-in": lambda entry, posted, by: attendance.check_in(entry, by=by),
    "check-out": lambda entry, posted, by: attendance.check_in(entry, by=by, present=False),
    "pay": _mark_paid,
    "unpay": lambda entry, posted, by: _mark_paid(entry, posted, by, paid=False),
    "promote": lambda entry, posted, by: entries.promote(entry, by=by),
    "withdraw": lambda entry, posted, by: attendance.withdraw(entry, by=by, reason=posted.get("reason", "")),
    "return": lambda entry, posted, by: attendance.bring_back(entry, by=by),
    "delete": lambda entry, posted, by: entries.delete_entry(entry, by=by),
    "seed": _set_seed,
    "sit-out": _sit_out,
    "move-up": _move_up,
}


@for_organisers
@require_POST
def act(request: HttpRequest, tournament: Tournament, pk: int, action: str) -> HttpResponse:
    """Returns the updated row to an htmx request from the list, and otherwise redirects to the entry."""
    if action not in _ACTIONS:
        raise Http404
    this_entry = tournament.entries.filter(pk=pk)
    is_from_list = "HX-Request" in request.headers
    with refusal_as_message(request):
        if (entry := this_entry.first()) is None:
            raise Refused("gone", _("This entry has been deleted."))
        _ACTIONS[action](entry, request.POST, person_of(request))
        if is_from_list and (entry := this_entry.first()):
            return render(request, "rosters/row.html", {"tournament": tournament, "entry": entry})
    if is_from_list:
        return HttpResponseClientRefresh()
    if this_entry.exists():
        return redirect("rosters:entry", tournament.slug, pk)
    return redirect("rosters:entries", tournament.slug)


@for_organisers
@never_cache
def personal_links(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    """A POST, because each showing of a link is logged."""
    entry = get_object_or_404(tournament.entries, pk=pk)
    if request.method != "POST":
        return redirect("rosters:entry", tournament.slug, pk)
    people = [player.user for player in entry.members if player.user]
    issued = links.issue_links(tournament.club, people, actor=person_of(request))
    cards = [(person, issued.get(person.pk)) for person in people]
    return render(request, "rosters/links.html", {"tournament": tournament, "entry": entry, "cards": cards})
