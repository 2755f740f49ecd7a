"""Decorators for views whose address has a tournament's `slug`.

    @for_organisers
    def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse: ...

The view gets the tournament in place of the slug, and runs in its time zone. A stranger is sent to log in.
Someone logged in gets 404 for a tournament that they may not see, and 403 for one that they may only see.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.template.response import SimpleTemplateResponse
from django.utils import timezone

from accounts.actors import Visitor
from tournaments.models import Tournament
from tournaments.permissions import has_boards_to_play, may_organise, may_referee, may_view

_View = Callable[..., HttpResponseBase]


def for_viewers(view: _View) -> _View:
    return _guarded(view, may_view)


def for_referees(view: _View) -> _View:
    """Referees and organisers."""
    return _guarded(view, may_referee)


def for_referees_not_at_boards(view: _View) -> _View:
    """For a page that tells what happens at the tables: not while the visitor has boards to play."""

    @wraps(view)
    def checked(request: HttpRequest, tournament: Tournament, **kwargs: Any) -> HttpResponseBase:
        if has_boards_to_play(request.user, tournament):
            return render(request, "ui/finish_boards_first.html", {"tournament": tournament}, status=403)
        return view(request, tournament, **kwargs)

    return for_referees(checked)


def for_organisers(view: _View) -> _View:
    return _guarded(view, may_organise)


def _guarded(view: _View, allows: Callable[[Visitor, Tournament], bool]) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        tournament = get_object_or_404(Tournament.objects.select_related("club"), slug=slug)
        if not allows(request.user, tournament):
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            raise PermissionDenied if may_view(request.user, tournament) else Http404
        with timezone.override(tournament.zone):
            response = view(request, tournament, **kwargs)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return guarded
