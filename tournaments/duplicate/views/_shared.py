from django.http import Http404

from tournaments.models import Round, Tournament


def started_rounds(tournament: Tournament, number: int | None) -> tuple[list[Round], Round | None]:
    """Those of a duplicate event, and the one with that number, or else the last."""
    if not tournament.is_duplicate:
        raise Http404
    rounds = list(tournament.rounds.exclude(started_at=None))
    chosen = [round for round in rounds if number in (None, round.number)]
    if number is not None and not chosen:
        raise Http404
    return rounds, chosen[-1] if chosen else None
