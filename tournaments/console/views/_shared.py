from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from tournaments.models import Pairing, Round, Tournament
from tournaments.permissions import may_organise
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.progress import Step, level_meetings, next_step


def actor(request: HttpRequest) -> User:
    """Every view here is behind a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def step_context(request: HttpRequest, tournament: Tournament, page: str) -> dict[str, Any]:
    """For next_step.html. Its buttons lead back to `page`."""
    step = next_step(tournament)
    is_level = step.step == Step.DECIDE_TIE
    return {
        "tournament": tournament,
        "next": step,
        "page": page,
        "is_organiser": may_organise(request.user, tournament),
        "level_meetings": with_people(level_meetings(step.round)) if is_level and step.round else [],
    }


def chosen_round(rounds: list[Round], number: int | None) -> Round | None:
    """The round of that number, or else the last."""
    if number is None:
        return rounds[-1] if rounds else None
    for round in rounds:
        if round.number == number:
            return round
    raise Http404


def table_or_404(tournament: Tournament, pk: int) -> Pairing:
    """A published pairing that has two sides."""
    pairing = get_object_or_404(published_pairings(tournament).exclude(second=None), pk=pk)
    pairing.round.tournament = tournament
    return pairing
