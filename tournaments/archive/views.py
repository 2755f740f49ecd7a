from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.models import Club
from accounts.roles import is_organiser
from core.errors import Refused
from tournaments.archive import services
from tournaments.models import Tournament
from tournaments.shortcuts import for_organisers


@require_GET
@never_cache
@for_organisers
def tournament(
    request: HttpRequest, tournament: Tournament, save: Callable[[Tournament], services.Archive]
) -> HttpResponse:
    try:
        return save(tournament).as_download()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("wall:index", tournament.slug)


@require_GET
@never_cache
@login_required
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=slug)
    if not is_organiser(request.user, found.pk):
        raise PermissionDenied
    try:
        return services.club_site(found).as_download()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("clubs:home", slug)
