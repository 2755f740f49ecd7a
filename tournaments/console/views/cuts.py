"""Entering the order in which level entries cut the cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of, refusal_as_message
from core.errors import Refused
from tournaments.console.views._shared import whole_number
from tournaments.models import Entry, Tournament
from tournaments.selectors.stages import Cut, cuts_of
from tournaments.services.changes import stale
from tournaments.services.stages import record_cut
from tournaments.shortcuts import for_referees
from tournaments.wording.labels import group_name
from tournaments.wording.plans import stage_name


@for_referees
def cuts(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    found = {_key(cut): cut for cut in cuts_of(tournament)}
    sent = request.POST.get("cut")
    if request.method == "POST":
        with refusal_as_message(request):
            if (cut := found.get(sent or "")) is None:
                raise stale()
            record_cut(tournament, cut.stage.number, _best_first(cut, request.POST), by=person_of(request))
            messages.success(request, _("The cut is saved."))
            is_last = all(each.is_made or each is cut for each in found.values())
            return redirect("console:dashboard" if is_last else "console:cuts", tournament.slug)
    panels = [
        {
            "key": key,
            "cut": cut,
            "title": " · ".join([stage_name(cut.stage), *([group_name(cut.group)] if cut.group else [])]),
            "last": cut.rank + len(cut.entries) - 1,
            "rows": [
                (entry, request.POST.get(f"place{entry.pk}") if key == sent else place * cut.is_made or "")
                for place, entry in enumerate(cut.entries, 1)
            ],
        }
        for key, cut in found.items()
    ]
    return render(request, "console/cuts.html", {"tournament": tournament, "panels": panels})


def _key(cut: Cut) -> str:
    """A form is refused if its cut has been entered, or its entries have changed, since its page loaded."""
    return f"{cut.stage.number}.{cut.is_made:d}." + ".".join(str(entry.pk) for entry in cut.entries)


def _best_first(cut: Cut, data: QueryDict) -> list[Entry]:
    places = {whole_number(data.get(f"place{entry.pk}")): entry for entry in cut.entries}
    if sorted(places) != list(range(1, len(cut.entries) + 1)):
        message = _(
            "Give each entry another number from 1 to %(count)s. Those who cut equal cards cut again."
        )
        raise Refused("bad_number", message % {"count": len(cut.entries)})
    return [places[place] for place in sorted(places)]
