from games.flow.events import PauseCause
from games.services import control
from tournaments.models import Pairing
from tournaments.scorekeeping import clocks


def resume_table(pairing: Pairing, only: PauseCause | None) -> None:
    """Ends the table's own pause. If the whole round was paused meanwhile, the table stays paused."""
    if pairing.match:
        control.resume(pairing.match, only)
        if pairing.round.paused_at:
            control.pause(pairing.match, "round")
    elif only in (None, "referee"):
        clocks.resume(pairing)
