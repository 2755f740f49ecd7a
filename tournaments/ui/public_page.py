from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Round, Tournament
from tournaments.permissions import may_organise, may_referee
from tournaments.selectors.entries import entry_of
from tournaments.selectors.fixtures import has_fixtures
from tournaments.selectors.tournaments import announcements_of, rounds_of


class PublicPage:
    """The heading and tabs that a tournament's public pages share."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        self._request, self.tournament = request, tournament
        self.rounds: list[Round] = list(rounds_of(tournament))
        self.mine = entry_of(request.user, tournament)
        self.is_official = may_referee(request.user, tournament)

    def render(self, tab: str, template: str, **context: Any) -> HttpResponse:
        tournament = self.tournament
        layout = {
            "tournament": tournament,
            "tab": tab,
            "rounds": self.rounds,
            "round": self.rounds[-1] if self.rounds else None,
            "has_bracket": any(stage.is_knockout for round in self.rounds for stage in round.stages),
            "has_fixtures": tournament.status != Tournament.Status.FINISHED
            and any(has_fixtures(stage) for round in self.rounds for stage in round.stages),
            "announcements": announcements_of(tournament),
            "mine": self.mine,
            "is_official": self.is_official,
            "is_organiser": self.is_official and may_organise(self._request.user, tournament),
        }
        response = render(self._request, template, layout | context)
        if tournament.visibility != Tournament.Visibility.PUBLIC:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response
