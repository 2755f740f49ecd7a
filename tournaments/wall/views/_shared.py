from django.http import Http404, HttpRequest

from tournaments.exports import Names
from tournaments.models import Round, Tournament
from tournaments.permissions import is_insider, may_referee
from tournaments.selectors.tournaments import rounds_of


def names_for(request: HttpRequest, tournament: Tournament) -> Names:
    return Names(masked=not is_insider(request.user, tournament))


def chosen_round(request: HttpRequest, tournament: Tournament) -> Round | None:
    """The round in `?round=`, or else the latest. Only officials see a draft."""
    rounds = list(rounds_of(tournament, drafts=may_referee(request.user, tournament)))
    wanted = request.GET.get("round")
    if not wanted:
        return rounds[-1] if rounds else None
    for round in rounds:
        if str(round.number) == wanted:
            return round
    raise Http404
