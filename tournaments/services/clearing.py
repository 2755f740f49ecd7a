"""Taking a result away, as when a slip was typed at the wrong table."""

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from games.flow.events import Ruled
from tournaments.models import Pairing, Round, Tournament
from tournaments.selectors.boards import boards_finished
from tournaments.services import _course
from tournaments.services._forfeits import apply_forfeit_limit
from tournaments.services.changes import (
    fresh_pairing,
    locked_tournament,
    log,
    require_not_final,
    require_referee,
    require_uncancelled,
    stale,
    waiting_round,
    write_note,
)
from tournaments.services.voiding import play_again


def clear_result(
    pairing: Pairing,
    *,
    by: Actor,
    reason: str,
    replaces: int,
    confirm_voids: bool = False,
    ruling: Ruled | None = None,
) -> Pairing:
    """The match has no result again, and its round is in play. `replaces` must still be its result.

    It is refused as `voids_matches` until that is confirmed, if it would discard the next round's draw or
    void an online match that has been played. A match that goes on is told of the desk's `ruling`.
    """
    own = Pairing.objects.filter(pk=pairing.pk)
    with locked_tournament(pairing.round.tournament_id, tables=own) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        require_referee(tournament, by, pairing)
        previous, round = pairing.result, pairing.round
        if previous is None or previous.pk != replaces:
            raise stale()
        require_not_final(pairing, by)
        _require_clearable(tournament, pairing)
        note = write_note(tournament, reason, required=True)
        where = {"round": round.number, "table": pairing.table}
        log(tournament, "cleared", by, note, previous=previous.pk, **where)
        shown = boards_finished(round) if tournament.is_duplicate else 0
        own.update(result=None)
        round.pairings.filter(meeting=pairing.meeting).exclude(decider=None).update(decider=None)
        apply_forfeit_limit(tournament, pairing, None, previous.unsealed)
        losses = _put_back_in_play(tournament, round, by)
        if tournament.is_online and play_again(
            tournament, round, [pairing], by=by, boards_shown=shown, ruling=ruling
        ):
            losses.append(_("The match that was played online is voided. It keeps its replay."))
        if losses and not confirm_voids:
            raise Refused("voids_matches", " ".join(losses))
        return fresh_pairing(tournament, pairing)


def later_round(pairing: Pairing) -> Round | None:
    """The next round, if it has started. The match can then no longer be put back in play."""
    later = pairing.round.tournament.rounds.filter(number__gt=pairing.round.number)
    return later.exclude(started_at=None).first()


def _require_clearable(tournament: Tournament, pairing: Pairing) -> None:
    require_uncancelled(tournament)
    if pairing.is_void:
        raise Refused("void", _("This match was voided by a correction."))
    if pairing.second_id is None:
        raise Refused("no_opponent", _("This entry has no opponent, so there is no result to clear."))
    if later := later_round(pairing):
        message = _("Round %(number)s has started since. Correct this result, or undo that start first.")
        raise Refused("round_over", message % {"number": later.number})


def _put_back_in_play(tournament: Tournament, round: Round, by: Actor) -> list[str]:
    """Says what is lost by it."""
    losses = []
    for waiting in waiting_round(tournament):
        losses.append(_("The draw of round %(number)s is discarded.") % {"number": waiting.number})
        _course.discard(tournament, waiting, by)
    round.status, round.completed_at = Round.Status.STARTED, None
    round.save(update_fields=["status", "completed_at"])
    _course.reopen(tournament, by)
    _course.advance_soon(tournament, wanted=False)
    return losses
