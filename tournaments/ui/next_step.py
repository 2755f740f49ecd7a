"""The panel that offers the next thing to do."""

from typing import Any

from django.http import HttpRequest

from tournaments.models import Round, Tournament
from tournaments.permissions import may_organise
from tournaments.selectors.pairings import with_people
from tournaments.selectors.progress import Step, level_meetings, next_step
from tournaments.selectors.stages import misplaced_in


def step_context(request: HttpRequest, tournament: Tournament, page: str) -> dict[str, Any]:
    """For next_step.html. Its buttons lead back to `page`."""
    step = next_step(tournament)
    is_level = step.step == Step.DECIDE_TIE
    return {
        "tournament": tournament,
        "next": step,
        "page": page,
        "is_organiser": may_organise(request.user, tournament),
        "misplaced": misplaced_in(tournament),
        "level_meetings": with_people(level_meetings(step.round)) if is_level and step.round else [],
    }


def round_fingerprint(round: Round | None) -> str:
    """Changes when another round is drawn, when this one's pairings change, and when it needs a new draw."""
    return f"{round.pk}.{round.revision}.{round.is_outdated:d}" if round else ""
