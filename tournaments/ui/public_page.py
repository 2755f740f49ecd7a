from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.permissions import may_organise, may_referee
from tournaments.selectors.entries import entry_of
from tournaments.selectors.fixtures import has_fixtures
from tournaments.selectors.tournaments import announcements_of, rounds_of


class PublicPage:
    """The heading and tabs that a tournament's public pages share."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        self._request, self.tournament = request, tournament
        self.mine = entry_of(request.user, tournament)
        self.is_official = may_referee(request.user, tournament)

    def render(self, tab: str, template: str, **context: Any) -> HttpResponse:
        """A `pushed` rendering in the context brings its own heading."""
        tournament = self.tournament
        layout = {} if "pushed" in context else heading_context(tournament, tab)
        layout |= {
            "tournament": tournament,
            "mine": self.mine,
            "is_official": self.is_official,
            "is_organiser": self.is_official and may_organise(self._request.user, tournament),
        }
        response = render(self._request, template, layout | context)
        if tournament.visibility != Tournament.Visibility.PUBLIC:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response


def heading_context(tournament: Tournament, tab: str) -> dict[str, Any]:
    """The part that is the same for every visitor."""
    rounds = list(rounds_of(tournament))
    stages = [stage for round in rounds for stage in round.stages]
    return {
        "tournament": tournament,
        "tab": tab,
        "round": rounds[-1] if rounds else None,
        "has_bracket": any(stage.is_knockout for stage in stages),
        "has_fixtures": tournament.status != Tournament.Status.FINISHED and any(map(has_fixtures, stages)),
        "announcements": announcements_of(tournament),
    }
