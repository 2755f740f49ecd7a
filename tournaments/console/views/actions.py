"""The buttons that advance a tournament. Each is refused if the round has changed since its page loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.views._shared import table_or_404, whole_number
from tournaments.models import Round, Tournament
from tournaments.selectors.tournaments import current_round
from tournaments.services import cancelling, clock, draws, lots, paper, results, rounds, swaps
from tournaments.services.changes import stale
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import round_fingerprint

_PAGES = ("dashboard", "rounds", "results")
_NO_DRAW = ("no_pairing_without_rematch", "no_new_partners", "no_pairing_apart")


@dataclass(frozen=True, slots=True)
class _ActionRequest:
    tournament: Tournament
    latest: Round | None
    by: User
    data: QueryDict

    @property
    def round(self) -> Round:
        if self.latest is None:
            raise stale()
        return self.latest

    @property
    def playing(self) -> Round:
        """The latest round may be a draft that was drawn while this one plays."""
        return current_round(self.tournament) or self.round

    @property
    def is_confirmed(self) -> bool:
        return "confirmed" in self.data

    def number(self, name: str) -> int:
        return whole_number(self.data.get(name, ""))


def _redraw(action: _ActionRequest, *, new_lots: bool) -> None:
    """Tables that were drawn on paper stay as they are."""
    if written := paper.written_draw(action.round):
        paper.draw_as_written(
            action.tournament,
            written,
            by=action.by,
            replacing=action.round,
            revision=action.round.revision,
            new_lots=new_lots,
            allow_repeats=action.is_confirmed,
        )
        return
    draws.redraw_round(
        action.round,
        by=action.by,
        revision=action.round.revision,
        new_lots=new_lots,
        allow_repeats=action.is_confirmed,
    )


def _swap(action: _ActionRequest) -> None:
    ticked = list(action.tournament.entries.filter(pk__in=map(whole_number, action.data.getlist("entry"))))
    if len(ticked) != 2:
        raise Refused("not_two", _("Tick exactly two entries to swap them."))
    swaps.swap_entries(
        action.round, *ticked, by=action.by, revision=action.round.revision, allow_repeats=action.is_confirmed
    )


def _schedule(action: _ActionRequest) -> None:
    try:
        at: datetime = forms.DateTimeField().clean(action.data.get("at"))
    except forms.ValidationError as error:
        raise Refused("bad_time", error.messages[0]) from None
    if at <= timezone.now():
        raise Refused("bad_time", _("That time has already passed."))
    rounds.schedule_round(action.round, at, by=action.by, revision=action.round.revision)


def _decide_tie(action: _ActionRequest) -> None:
    pairing = table_or_404(action.tournament, action.number("pairing"))
    if action.data.get("decider") != str(pairing.decider):
        raise stale()
    results.decide_tie(pairing, action.number("side"), by=action.by, confirm_voids=action.is_confirmed)


_ACTIONS: dict[str, Callable[[_ActionRequest], object]] = {
    "draw": lambda p: draws.draw_round(p.tournament, by=p.by, allow_repeats=p.is_confirmed),
    "lot": lambda p: lots.start_lot(p.tournament, by=p.by, allow_repeats=p.is_confirmed),
    "redraw": lambda p: _redraw(p, new_lots=False),
    "new-lots": lambda p: _redraw(p, new_lots=True),
    "keep": lambda p: draws.keep_draw(p.round, by=p.by, revision=p.round.revision),
    "discard": lambda p: draws.discard_round(p.round, by=p.by, revision=p.round.revision),
    "swap": _swap,
    "publish": lambda p: rounds.publish_round(p.round, by=p.by, revision=p.round.revision),
    "schedule": _schedule,
    "unschedule": lambda p: rounds.schedule_round(p.round, None, by=p.by, revision=p.round.revision),
    "start": lambda p: rounds.start_round(p.round, by=p.by, revision=p.round.revision),
    "add-time": lambda p: clock.add_time(p.playing, p.number("minutes"), by=p.by),
    "pause": lambda p: clock.pause_round(p.playing, by=p.by),
    "resume": lambda p: clock.resume_round(p.playing, by=p.by),
    "decide-tie": _decide_tie,
    "close": lambda p: rounds.close_round(p.round, by=p.by),
    "end-stage": lambda p: rounds.end_stage(p.tournament, by=p.by),
    "finish": lambda p: rounds.finish_tournament(p.tournament, by=p.by),
    "restore": lambda p: cancelling.restore_tournament(p.tournament, by=p.by),
}
# The page to show after an action. Other actions return to the page that they came from.
_REDIRECTS = {"draw": "rounds", "lot": "lot", "redraw": "rounds", "start": "dashboard"}


@require_POST
@for_referees
def act(request: HttpRequest, tournament: Tournament, action: str) -> HttpResponse:
    """Open to referees, because the services themselves refuse them the organisers' actions."""
    if action not in _ACTIONS:
        raise Http404
    page = request.POST["page"] if request.POST.get("page") in _PAGES else "dashboard"
    back = reverse(f"console:{page}", args=[tournament.slug])
    latest = current_round(tournament, drafts=True)
    try:
        if request.POST.get("seen") != round_fingerprint(latest):
            raise stale()
        _ACTIONS[action](_ActionRequest(tournament, latest, person_of(request), request.POST))
    except Refused as refusal:
        if refusal.code in (*draws.REPEATS, "voids_matches"):
            return _ask_to_confirm(request, tournament, latest, refusal, back)
        if isinstance(refusal, paper.Misread):
            messages.error(request, _("The paper draw no longer fits. %(mistakes)s") % {"mistakes": refusal})
            return redirect("console:paper_draw", tournament.slug)
        messages.error(request, str(refusal))
        typed = {"at": request.POST["at"]} if "at" in request.POST else {}
        return redirect(reverse(f"console:{page}", args=[tournament.slug], query=typed))
    return redirect(f"console:{_REDIRECTS.get(action, page)}", tournament.slug)


def _ask_to_confirm(
    request: HttpRequest, tournament: Tournament, latest: Round | None, refusal: Refused, back: str
) -> HttpResponse:
    """Asks the organiser to confirm, with a button that sends the same form again."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "tournament": tournament,
        "refusal": refusal,
        "sent": sent,
        "back": back,
        "latest": latest,
        "has_no_draw": refusal.code in _NO_DRAW,
    }
    return render(request, "console/question.html", context)
