"""Printed lists, which anyone who may see the tournament may have."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names
from tournaments.models import Pairing, Round, Tournament
from tournaments.regulations import regulations_of
from tournaments.selectors.fixtures import fixtures_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.prizes import prizes_of
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.shortcuts import for_viewers
from tournaments.wall import listings
from tournaments.wall.bracket_sheets import bracket_sheets
from tournaments.wall.cross_sheet import cross_sheets
from tournaments.wall.listings import Listing
from tournaments.wall.prizes import club_list, prize_list
from tournaments.wall.views._shared import chosen_round, names_for
from tournaments.wording.labels import point_names
from tournaments.wording.prizes import club_rule_text


@for_viewers
def pairings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _round_list(request, tournament, _("Pairings by table"), listings.by_table)


@for_viewers
def names(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _round_list(request, tournament, _("Pairings by name"), listings.by_name)


@for_viewers
def fixtures(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown = names_for(request, tournament)
    lists = [listings.fixture_list(coming, shown) for coming in fixtures_of(tournament)]
    return _page(request, tournament, _("Fixtures"), lists)


@for_viewers
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    lists = listings.rankings(tournament, StandingsTables(tournament), names_for(request, tournament))
    return _page(request, tournament, pgettext("sheet", "Standings"), lists, signed=True)


@for_viewers
def cross_table(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    first, second = point_names(tournament.scheme)
    note = _("Each round shows %(first)s / %(second)s, above the opponent's number.")
    notes = [note % {"first": first, "second": second}]
    if tournament.players_per_entry == 1:
        notes.append(_("The number after + is the partner's."))
    lists = cross_sheets(tournament, names_for(request, tournament))
    title = pgettext("sheet", "Cross-table")
    return _page(request, tournament, title, lists, notes=notes, signed=True, landscape=True)


@for_viewers
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    found, clubs = prizes_of(tournament), club_list(tournament)
    context = {
        "tournament": tournament,
        "title": _("Prize list"),
        "lists": [prize_list(found.prizes, names_for(request, tournament)), clubs],
        "notes": [club_rule_text(tournament.club_rule)] if clubs.rows else [],
        "warnings": found.warnings,
        "signed": True,
        "mark": "" if tournament.finished_at else _("Provisional"),
    }
    return _render(request, "wall/print/prizes.html", context)


@for_viewers
def regulations(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "title": _("Regulations"), "sheet": regulations_of(tournament)}
    return render(request, "wall/print/regulations.html", context)


@for_viewers
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    sheets = bracket_sheets(tournament, names_for(request, tournament), depth=4)
    context = {"tournament": tournament, "title": _("Knockout bracket"), "sheets": sheets, "landscape": True}
    return render(request, "wall/print/bracket.html", context)


def _round_list(
    request: HttpRequest,
    tournament: Tournament,
    title: str,
    make: Callable[[Round, Sequence[Pairing], Names], Listing],
) -> HttpResponse:
    round = chosen_round(request, tournament)
    lists = [make(round, pairings_of(round), names_for(request, tournament))] if round else []
    is_draft = round and round.status == Round.Status.DRAFT
    return _page(request, tournament, title, lists, mark=_("Draft: may still change") if is_draft else "")


def _page(
    request: HttpRequest, tournament: Tournament, title: str, lists: list[Listing], **more: Any
) -> HttpResponse:
    return _render(
        request, "wall/print/lists.html", {"tournament": tournament, "title": title, "lists": lists, **more}
    )


def _render(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, context | {"lists": [each for each in context["lists"] if each.rows]})
