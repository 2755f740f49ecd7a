"""A tournament as anyone may see it."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games import clock
from tournaments.models import Tournament
from tournaments.public.boards import Board, listed_entry, played_rounds
from tournaments.public.shared import SharedPage, SharedPageConsumer
from tournaments.selectors.tournaments import rounds_of
from tournaments.services.logos import logo_file
from tournaments.shortcuts import for_viewers
from tournaments.ui.public_page import PublicPage


def _public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Compressed, because a whole hall fetches the page over one wireless network.

    A copy that the browser kept for Back would set the round's clock by an old time.
    """
    return gzip_page(never_cache(require_safe(for_viewers(view))))


def _show(
    page: PublicPage, board: Board, template: str = "ui/public_page.html", **context: Any
) -> HttpResponse:
    """Officials see more than the public, and are few: their pages fetch themselves again."""
    tournament = page.tournament
    shared = SharedPage(tournament.pk, tournament.slug, get_language() or "", board)
    rendering = shared.rendering(tournament)
    if not page.is_official:
        path = SharedPageConsumer.path_for(*astuple(shared))
        context |= {"pushed": rendering, "socket_path": path, "now_ms": clock.now()}
    return page.render(board.tab, template, board=mark_safe(rendering.regions[1]), **context)


@_public
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page, asked = PublicPage(request, tournament), request.GET.get("after")
    after = next((each for each in played_rounds(tournament) if str(each) == asked), None) if asked else None
    return _show(page, Board("standings", after), "public/standings.html", after=after)


@_public
def pairings(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    """With no number, the page shows the latest round."""
    if number is not None and all(round.number != number for round in rounds_of(tournament)):
        return redirect("public:pairings", tournament.slug)
    page = PublicPage(request, tournament)
    return _show(page, Board("pairings", number, page.is_official))


@_public
def entry(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    shown, page = listed_entry(tournament, number), PublicPage(request, tournament)
    board = Board("entry", number, may_replay=page.is_official or shown == page.mine)
    return _show(page, board, "public/entry.html", entry=shown)


@_public
def tab(
    request: HttpRequest, tournament: Tournament, name: str, template: str = "ui/public_page.html"
) -> HttpResponse:
    return _show(PublicPage(request, tournament), Board(name), template)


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
