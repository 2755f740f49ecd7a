"""A tournament as anyone may see it. The heavy part of each page is cached."""

from collections.abc import Callable
from typing import Any

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from tournaments.models import Entry, Tournament
from tournaments.public.page import CachedPage
from tournaments.public.selectors import place_of, stage_places_of
from tournaments.regulations import regulations_of
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.entries import places_left, with_members
from tournaments.selectors.fixtures import fixtures_of
from tournaments.selectors.pairings import pairings_of, pairings_of_entry
from tournaments.selectors.prizes import prizes_of
from tournaments.selectors.progress import planned_rounds
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.services.logos import logo_file
from tournaments.shortcuts import for_viewers
from tournaments.wording.plans import stage_name
from tournaments.wording.prizes import club_rule_text, club_table


def _public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Compressed, because a whole hall fetches the page over one wireless network after every result."""
    return gzip_page(require_safe(for_viewers(view)))


@_public
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    played = [round.number for round in page.rounds if round.has_started]
    after = next((number for number in played if str(number) == request.GET.get("after")), None)

    def context() -> dict[str, Any]:
        tables = StandingsTables(tournament, after)
        return {"tables": tables.all, "has_results": tables.standings.after_round > 0}

    return page.render(
        "standings",
        "public/standings.html",
        board=page.cached_content("standings", context, after),
        played=played,
        after=after,
        place=place_of(tournament, page.mine.pk) if page.mine and not after else None,
    )


@_public
def pairings(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    """With no number, the page shows the latest round."""
    page = CachedPage(request, tournament)
    rounds = [round for round in page.rounds if number in (None, round.number)]
    if not rounds:
        return (
            redirect("public:pairings", tournament.slug)
            if number is not None
            else page.render("pairings", "public/pairings.html")
        )
    shown, is_official = rounds[-1], page.is_official

    def context() -> dict[str, Any]:
        return {"pairings": pairings_of(shown), "is_official": is_official}

    return page.render(
        "pairings",
        "public/pairings.html",
        shown=shown,
        board=page.cached_content("pairings", context, shown.number, is_official),
    )


@_public
def entry(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    found = with_members(tournament.entries.filter(number=number).exclude(status=Entry.Status.WAITING))
    if not found:
        raise Http404
    page, shown = CachedPage(request, tournament), found[0]
    return page.render(
        "entry",
        "public/entry.html",
        entry=shown,
        place=place_of(tournament, shown.pk),
        stage_places=stage_places_of(tournament, shown.pk),
        pairings=pairings_of_entry(shown),
        may_replay=page.is_official or shown == page.mine,
    )


@_public
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    return page.render("bracket", "public/bracket.html", board=page.cached_content("bracket"))


@_public
def fixtures(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    board = page.cached_content("fixtures", lambda: {"fixtures": fixtures_of(tournament)})
    return page.render("fixtures", "public/fixtures.html", board=board)


@_public
def cross_table(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    return page.render("cross_table", "public/cross_table.html", board=page.cached_content("cross_table"))


@_public
def chart(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    return page.render("chart", "public/chart.html", board=page.cached_content("chart"))


@_public
def clubs(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> dict[str, Any]:
        headings, rows = club_table(tournament.club_rule, club_totals_of(tournament))
        return {"headings": headings, "rows": rows, "method": club_rule_text(tournament.club_rule)}

    page = CachedPage(request, tournament)
    return page.render("clubs", "public/summary.html", board=page.cached_content("clubs", context))


@_public
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = CachedPage(request, tournament)
    board = page.cached_content("prizes", lambda: {"found": prizes_of(tournament)})
    return page.render("prizes", "public/summary.html", board=board)


@_public
def about(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page, lengths = CachedPage(request, tournament), planned_rounds(tournament)
    return page.render(
        "about",
        "public/about.html",
        board=page.cached_content("regulations", lambda: {"sheet": regulations_of(tournament)}),
        stages=[(stage_name(stage), lengths[stage.number]) for stage in tournament.stage_plans],
        entry_count=tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        places_left=places_left(tournament),
    )


@require_safe
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    """The address is the permission: only a page that the visitor may see gives it away."""
    try:
        with default_storage.open(logo_file(digest)) as file:
            response = HttpResponse(file.read(), content_type="image/png")
    except FileNotFoundError as error:
        raise Http404 from error
    patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
    return response
