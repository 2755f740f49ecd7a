"""What officials print and hand out. Pages that hold secret links are never cached."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.links import issue_links
from accounts.models import User
from tournaments.models import Entry, Format, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import pairings_of, published_pairings
from tournaments.selectors.prizes import prizes_of
from tournaments.shortcuts import for_organisers, for_referees
from tournaments.wall import prizes
from tournaments.wall.forms import CertificateOptionsForm, TableCardOptionsForm
from tournaments.wall.slips import blank_slips, filled_slips
from tournaments.wall.views._shared import chosen_round


@never_cache
@for_referees
def slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = chosen_round(request, tournament)
    filled = None if "blank" in request.GET else round
    stages = round.stage_numbers if round else [stage.number for stage in tournament.stage_plans]
    context = {
        "tournament": tournament,
        "title": _("Score slips"),
        "slips": filled_slips(tournament, pairings_of(filled)) if filled else blank_slips(tournament, stages),
        "mark": _("Draft: may still change") if filled and filled.status == Round.Status.DRAFT else "",
    }
    return render(request, "wall/print/slips.html", context)


@never_cache
@for_referees
def table_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TableCardOptionsForm(request.GET)
    count = form.chosen()["tables"] or _tables_needed(tournament)
    form.fields["tables"].widget.attrs["placeholder"] = count
    context = {
        "tournament": tournament,
        "title": _("Table cards"),
        "form": form,
        "tables": range(1, count + 1),
    }
    return render(request, "wall/print/table_cards.html", context)


@never_cache
@for_organisers
def personal_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Showing the links is recorded in the audit log, so a GET only asks."""
    context = {"tournament": tournament, "title": _("Personal QR cards")}
    if request.method == "POST" and isinstance(request.user, User):
        entries = [entry for entry in entries_of(tournament).values() if entry.is_active]
        people = [(entry, player.user) for entry in entries for player in entry.members if player.user]
        links = issue_links(tournament.club, [person for _entry, person in people], actor=request.user)
        context |= {
            "shown": True,
            "cards": [(entry, links[person.pk]) for entry, person in people if person.pk in links],
            "left_out": [person for _entry, person in people if person.pk not in links],
        }
    return render(request, "wall/print/personal_cards.html", context)


@for_referees
def certificates(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, found = CertificateOptionsForm(request.GET), prizes_of(tournament)
    context = {
        "tournament": tournament,
        "title": _("Certificates"),
        "form": form,
        "certificates": prizes.certificates(found, **form.chosen()),
        "warnings": found.warnings,
        "day": max([tournament.date, *(day for stage in tournament.stage_plans for day in stage.dates)]),
        "event": prizes.quoted(tournament.name),
        "landscape": True,
    }
    return render(request, "wall/print/certificates.html", context)


def _tables_needed(tournament: Tournament) -> int:
    entered = tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    meetings = entered // (4 if tournament.format == Format.INDIVIDUAL else 2)
    in_use = published_pairings(tournament).aggregate(last=Max("table"))["last"]
    return max(1, meetings * tournament.tables_per_meeting, in_use or 0)
