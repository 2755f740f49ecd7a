"""The front page."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Case, Prefetch, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import Membership, Role, User
from accounts.roles import may_create_club
from core.errors import Refused
from games.casual.selectors import open_rooms_of
from games.models import Match
from tournaments.demo import latest_demo, take_demo_seat
from tournaments.models import Tournament
from tournaments.selectors.tournaments import current_tournament_ids, listed_tournaments

_WANTS_SEAT = "wants_demo_seat"
_PAGE_SIZE = 12
_TOURNAMENTS_A_CLUB = 6
_LIVE_FIRST = (
    Case(
        When(status=Tournament.Status.RUNNING, then=0),
        When(status=Tournament.Status.UPCOMING, then=1),
        default=2,
    ),
    "-date",
    "-pk",
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    listed = listed_tournaments(user).order_by(*_LIVE_FIRST)
    page = Paginator(listed, _PAGE_SIZE).get_page(request.GET.get("page"))
    clubs = dict.fromkeys(tournament.club for tournament in page if not tournament.is_demo)
    context: dict[str, object] = {"page": page, "clubs": list(clubs)}
    if demo := latest_demo():
        context |= {"demo": demo, "demo_match": _match_to_watch(demo)}
    if isinstance(user, User):
        context |= {
            "entered": Tournament.objects.filter(pk__in=current_tournament_ids(user)).order_by(*_LIVE_FIRST),
            "rooms": open_rooms_of(user),
            "official_memberships": _official_memberships(user),
            "may_create_club": may_create_club(user),
        }
    return render(request, "public/home.html", context)


def demo_seat(request: HttpRequest) -> HttpResponse:
    """An anonymous visitor gives a name first. The session records their POST, so a bare GET seats nobody."""
    if not (request.session.pop(_WANTS_SEAT, False) or request.method == "POST"):
        return redirect("home")
    if not isinstance(request.user, User):
        request.session[_WANTS_SEAT] = True
        return redirect_to_login(request.path, "accounts:guest")
    try:
        return redirect(take_demo_seat(request.user))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("home")


def _match_to_watch(demo: Tournament) -> Match | None:
    return Match.objects.filter(pairing__round__tournament=demo, status=Match.Status.PLAYING).first()


def _official_memberships(user: User) -> list[Membership]:
    latest = Tournament.objects.filter(is_cancelled=False).order_by(*_LIVE_FIRST)[:_TOURNAMENTS_A_CLUB]
    memberships = user.memberships.exclude(role=Role.PLAYER).select_related("club").order_by("club__name")
    return list(
        memberships.prefetch_related(
            Prefetch("club__tournaments", latest, to_attr="latest"),
            Prefetch("club__tournaments", Tournament.objects.filter(is_cancelled=True), to_attr="cancelled"),
        )
    )
