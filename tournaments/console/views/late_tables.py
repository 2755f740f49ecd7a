"""Seating those who have no opponent in a round that has started."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.views._shared import whole_number
from tournaments.models import Tournament
from tournaments.selectors.tournaments import current_round
from tournaments.services.changes import stale
from tournaments.services.late_tables import seat_sides, without_opponent
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import round_fingerprint


@for_referees
def late_tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round, ticked, question = current_round(tournament), request.POST.getlist("entry"), None
    if request.method == "POST":
        try:
            if round is None or request.POST.get("seen") != round_fingerprint(round):
                raise stale()
            entries = list(tournament.entries.filter(pk__in=list(map(whole_number, ticked))))
            if len(entries) != 2:
                raise Refused("not_two", _("Tick exactly two entries to seat them."))
            pairing = seat_sides(
                round, *entries, by=person_of(request), allow_repeats="confirmed" in request.POST
            )
            message = _("Table %(table)s: %(first)s sit East-West, and %(second)s North-South.")
            messages.success(
                request, message % {"table": pairing.table, "first": entries[0], "second": entries[1]}
            )
            return redirect(request.path)
        except Refused as refusal:
            if refusal.code == "repeat":
                question = refusal
            else:
                messages.error(request, str(refusal))
    context = {
        "tournament": tournament,
        "shown": round,
        "free": [(*each, str(each[0].pk) in ticked) for each in without_opponent(round)] if round else [],
        "question": question,
    }
    return render(request, "console/late_tables.html", context)
