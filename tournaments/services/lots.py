"""Drawing a lot in front of the hall. The round stays a draft, and only what has been revealed is shown."""

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.models import Round, Tournament
from tournaments.selectors.lots import picks_of
from tournaments.selectors.progress import round_to_draw
from tournaments.services import draws
from tournaments.services.changes import (
    fresh_round,
    locked_tournament,
    log,
    require_organiser,
    waiting_round,
)
from tournaments.services.rounds import require_complete


def start_lot(tournament: Tournament, *, by: Actor, allow_repeats: bool = False) -> Round:
    """Draws the next round unseen. A draft, which the organiser has seen, is drawn again by new lots."""
    require_organiser(tournament, by)
    for playing in tournament.rounds.filter(status=Round.Status.STARTED):
        require_complete(playing)
    coming = round_to_draw(tournament)
    if coming and not coming.uses_lots:
        raise Refused("no_lot", _("Nothing in this round is drawn by lot."))
    if draft := waiting_round(tournament).filter(status=Round.Status.DRAFT).first():
        round = draws.redraw_round(draft, by=by, new_lots=True, allow_repeats=allow_repeats)
    else:
        round = draws.draw_round(tournament, by=by, allow_repeats=allow_repeats)
    with locked_tournament(tournament.pk) as tournament:
        round = fresh_round(tournament, round, round.revision)
        round.revealed = 0
        round.save(update_fields=["revealed"])
        log(tournament, "lot_started", by, round=round.number)
        return round


def reveal(round: Round, count: int, *, by: Actor) -> Round:
    """Shows the first `count` picks. None is ever hidden again, so a repeat does no harm."""
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, round.revision)
        if round.revealed is None or round.status != Round.Status.DRAFT:
            raise no_lot()
        round.revealed = max(round.revealed, min(count, len(picks_of(round))))
        round.save(update_fields=["revealed"])
        return round


def no_lot() -> Refused:
    return Refused("no_lot", _("No lot is being drawn on the projector."))
