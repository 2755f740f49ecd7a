from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from tournaments.models import Round, Tournament
from tournaments.permissions import may_organise, may_referee
from tournaments.public.caching import cached
from tournaments.selectors.entries import entry_of
from tournaments.selectors.tournaments import announcements_of, rounds_of

_OF_RESULTS_ALONE = ("standings", "cross_table", "chart")


class Page:
    """The frame that a tournament's public pages share."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        self._request, self._tournament = request, tournament
        self.rounds: list[Round] = list(rounds_of(tournament))
        self.mine = entry_of(request.user, tournament)
        self.is_official = may_referee(request.user, tournament)

    def board(self, name: str, context: Callable[[], dict[str, Any]] = dict, *variant: object) -> str:
        """Rendered without the request, so that nothing of one visitor can reach the next."""

        def draw() -> str:
            return render_to_string(
                f"public/cached/{name}.html", {"tournament": self._tournament, **context()}
            )

        key = ":".join(map(str, (name, *variant)))
        return cached(self._tournament, key, draw, has_running_scores=name not in _OF_RESULTS_ALONE)

    def render(self, tab: str, template: str = "", **context: Any) -> HttpResponse:
        tournament = self._tournament
        frame = {
            "tournament": tournament,
            "tab": tab,
            "rounds": self.rounds,
            "round": self.rounds[-1] if self.rounds else None,
            "has_bracket": any(round.stage.is_knockout for round in self.rounds),
            "announcements": announcements_of(tournament),
            "mine": self.mine,
            "is_official": self.is_official,
            "is_organiser": self.is_official and may_organise(self._request.user, tournament),
        }
        response = render(self._request, template or f"public/{tab}.html", frame | context)
        if tournament.visibility != Tournament.Visibility.PUBLIC:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response
