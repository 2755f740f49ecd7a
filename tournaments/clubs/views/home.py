"""A club's own page: its events, its tables and its ladder."""

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Club, Role
from accounts.roles import role_in
from tournaments.clubs.selectors import played_events
from tournaments.ladder.selectors import ladder_of
from tournaments.models import Tournament
from tournaments.selectors.tournaments import listed_tournaments
from tournaments.series.selectors import table_of, visible_series

_EVENTS_A_PAGE = 20
# Partners mostly share a rank, and an odd number would show one without the other.
_TOP = 6
_TABLES_SHOWN = 2


@require_safe
@never_cache
def home(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    role = role_in(request.user, club.pk)
    is_over = Case(When(status=Tournament.Status.FINISHED, then=1), default=0)
    events = listed_tournaments(request.user).filter(club=club).order_by(is_over, "-date", "-pk")
    series = list(visible_series(club, request.user))
    finals = [each.final_id for each in series if each.final_id]
    context = {
        "club": club,
        "is_organiser": role == Role.ORGANISER,
        "is_referee": role == Role.REFEREE,
        "page": Paginator(events, _EVENTS_A_PAGE).get_page(request.GET.get("page")),
        "latest": played_events(club).exclude(pk__in=finals).first() if role == Role.ORGANISER else None,
        "tables": [(each, table_of(each, request.user)[:_TOP]) for each in series[:_TABLES_SHOWN]],
        "other_series": series[_TABLES_SHOWN:],
        "ladder": ladder_of(club, request.user).rows[:_TOP],
    }
    return render(request, "clubs/home.html", context)
