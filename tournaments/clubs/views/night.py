"""A club night in two pages: who has come, and their pairs. Nothing is stored before the last button."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.names import is_found_by
from core.errors import Refused
from tournaments.clubs import services
from tournaments.clubs.forms import Attendance, RepeatForm
from tournaments.clubs.selectors import Night
from tournaments.formats.partners import Method, Partnered
from tournaments.models import Tournament
from tournaments.shortcuts import for_organisers

_SHOWN_AT_FIRST = 90


@for_organisers
@never_cache
def night(request: HttpRequest, tournament: Tournament, is_repeat: bool) -> HttpResponse:
    night = Night(tournament, is_repeat)
    if search := request.GET.get("q", "")[:60]:
        found = [each.known.user.pk for each in night.regulars if is_found_by(each.known.user.name, search)]
        return JsonResponse({"found": found})
    came = Attendance(night, request.POST)
    if request.method != "POST":
        came.ticked = {str(pk) for pk in night.singles}
    if came.unread:
        try:
            came.read_pasted()
        except Refused as refusal:
            return _ticks(request, came, refusal)
        return _ticks(request, came)
    if request.method != "POST" or "back" in request.POST:
        return _ticks(request, came)
    form = RepeatForm(tournament, request.POST) if is_repeat else None
    if (
        form
        and form.is_valid()
        and tournament.club.tournaments.filter(slug=form.cleaned_data["slug"]).exists()
    ):
        return redirect("console:dashboard", form.cleaned_data["slug"])
    try:
        came.check()
    except Refused as refusal:
        return _ticks(request, came, refusal)
    if any(each.is_open for each in came.newcomers):
        return _ticks(request, came)
    if "enter" in request.POST and not came.was_shown:
        messages.warning(request, _("The people have changed, so look at the pairs again."))
    elif "enter" in request.POST and (form is None or form.is_valid()):
        try:
            return _enter(request, came, form.cleaned_data if form else {})
        except Refused as refusal:
            return _pairs(request, came, form, refusal)
    return _pairs(request, came, form)


def _ticks(request: HttpRequest, came: Attendance, refusal: Refused | None = None) -> HttpResponse:
    rows = [
        (each, is_ticked, is_ticked or place < _SHOWN_AT_FIRST)
        for place, each in enumerate(came.night.regulars)
        for is_ticked in [str(each.known.user.pk) in came.ticked]
    ]
    context = {
        "rows": rows,
        "has_more": len(rows) > _SHOWN_AT_FIRST,
        "typed": [*came.typed, ("", "")],
        "questions": [] if refusal else [each for each in came.newcomers if each.is_open or each.is_answered],
    }
    return render(request, "clubs/ticks.html", _common(came, refusal) | context)


def _pairs(
    request: HttpRequest, came: Attendance, form: RepeatForm | None, refusal: Refused | None = None
) -> HttpResponse:
    night, people = came.night, came.people
    method = next((each for each in Method if each == request.POST.get("method")), Method.LOT)
    paired = night.pair(people, method, request.user)
    numbers = {place: str(number) for number, group in enumerate(paired.groups, 1) for place in group}
    numbers |= dict.fromkeys(paired.left_over, "")
    if method == Method.HAND and night.size > 1:
        numbers = dict(enumerate(came.numbers()))
    groups = [[people[place] for place in group] for group in paired.groups]
    context = {
        "form": form,
        "method": method.value,
        "by_hand": method == Method.HAND and night.size > 1,
        "numbered": [(people[place], number) for place, number in numbers.items()],
        "groups": [(group, night.last_entry_of(group) is None) for group in groups],
        "left_over": [people[place] for place in paired.left_over],
        "has_bye": night.size > 1 and not night.entered and len(groups) % 2 == 1,
        "can_draw": night.is_repeat or not night.event.rounds.exists(),
    }
    return render(request, "clubs/pairs.html", _common(came, refusal) | context)


def _common(came: Attendance, refusal: Refused | None) -> dict[str, Any]:
    event = came.night.event
    return {"came": came, "night": came.night, "tournament": event, "club": event.club, "refusal": refusal}


def _enter(request: HttpRequest, came: Attendance, settings: dict[str, Any]) -> HttpResponse:
    paired, draws = came.as_numbered(), request.POST["enter"] == "draw"
    _require_all_placed(came, paired)
    if came.night.is_repeat and draws:
        settings["signup_open"] = False
    are_here = draws or settings.get("date", came.night.event.date) <= timezone.localdate()
    filled = services.fill(came.night, came.people, paired, by=request.user, check_in=are_here, **settings)
    slug = filled.tournament.slug
    if filled.left_over:
        message = _("Waiting for a partner: %(names)s. When somebody else comes, tick them under Entries.")
        messages.warning(request, message % {"names": " / ".join(map(str, filled.left_over))})
    if waiting := [str(entry) for entry in filled.entries if not entry.is_active]:
        message = _("On the waiting list, for lack of places: %(names)s.")
        messages.warning(request, message % {"names": "; ".join(waiting)})
    if not draws:
        return redirect("rosters:entries", slug)
    try:
        services.put_up_first_round(filled.tournament, by=request.user)
    except Refused as refusal:
        messages.error(
            request, _("They are entered, but round 1 is not drawn. %(cause)s") % {"cause": refusal}
        )
    else:
        link = '{} <a class="button primary" href="{}" target="_blank">{}</a>'
        wall = reverse("wall:projector", args=[slug])
        messages.success(request, format_html(link, _("Round 1 is drawn."), wall, _("Show it on the wall")))
    return redirect("console:dashboard", slug)


def _require_all_placed(came: Attendance, paired: Partnered) -> None:
    """By hand, two who have no number were more likely forgotten than meant to wait."""
    if came.posted.get("method") == Method.HAND and len(paired.left_over) >= came.night.size:
        names = " / ".join(str(came.people[place]) for place in paired.left_over)
        raise Refused("unpaired", _("These have no number yet: %(names)s.") % {"names": names})
