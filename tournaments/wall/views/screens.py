"""The organiser's list of everything here, the projector, and the picture for a group chat."""

from dataclasses import asdict, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format

from tournaments.exports import Names
from tournaments.models import Tournament
from tournaments.permissions import may_organise
from tournaments.selectors.fixtures import has_fixtures
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.tournaments import current_round, rounds_of
from tournaments.shortcuts import for_referees, for_viewers
from tournaments.wall.forms import PictureOptionsForm, ProjectorOptionsForm
from tournaments.wall.listings import Listing, join_with_dots, rankings
from tournaments.wall.prizes import award_lists
from tournaments.wall.slides import slides_of
from tournaments.wall.views._shared import names_for
from tournaments.wall.views.files import LISTS

_SECONDS_A_PAGE = 10


@for_referees
def index(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "rounds": rounds_of(tournament, drafts=True).reverse(),
        "has_knockout": any(stage.is_knockout for stage in tournament.stage_plans),
        "has_fixtures": any(map(has_fixtures, tournament.stage_plans)),
        "may_organise": may_organise(request.user, tournament),
        "form": ProjectorOptionsForm(initial={"seconds": _SECONDS_A_PAGE}),
        "lists": {key: label for key, (label, _make) in LISTS.items()},
    }
    return render(request, "wall/index.html", context)


@for_viewers
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = ProjectorOptionsForm(request.GET).chosen()
    round = current_round(tournament)
    context = {
        "tournament": tournament,
        "round": None if tournament.status == Tournament.Status.FINISHED else round,
        "slides": slides_of(tournament, round, names_for(request, tournament), chosen["show"]),
        "seconds": chosen["seconds"] or _SECONDS_A_PAGE,
    }
    return render(request, "wall/projector.html", context)


@for_viewers
def picture(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Names are masked whoever asks, because the picture is made to be passed on."""
    form = PictureOptionsForm(request.GET)
    lists = rankings(tournament, StandingsTables(tournament), Names(masked=True))
    if top := form.chosen()["top"]:
        lists = [_down_to(top, each) for each in lists]
    lists += award_lists(tournament, Names(masked=True))
    content = {
        "title": tournament.name,
        "subtitle": join_with_dots(date_format(tournament.date), tournament.venue, tournament.club.name),
        "lists": [asdict(each) for each in lists if each.rows] or [asdict(lists[0])],
    }
    return render(request, "wall/picture.html", {"tournament": tournament, "form": form, "content": content})


def _down_to(rank: int, listing: Listing) -> Listing:
    return replace(listing, rows=[r for r in listing.rows if r[0].text.isdigit() and int(r[0].text) <= rank])
