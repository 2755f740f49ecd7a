"""Warnings, and points taken off an entry's stage total."""

from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.actors import Actor, author_of
from core.errors import Refused
from tournaments.models import Entry, Pairing, Penalty, Round, Tournament
from tournaments.selectors.pairings import involving
from tournaments.services.changes import (
    fresh_entry,
    fresh_pairing,
    locked_tournament,
    log,
    outdate_draw,
    require_not_final,
    require_referee,
    stale,
    write_note,
)
from tournaments.wording.labels import points_text

_MOST = 1000


def penalise(
    entry: Entry,
    *,
    by: Actor,
    reason: str,
    match_points: Decimal | int = 0,
    level_points: Decimal | int = 0,
    pairing: Pairing | None = None,
) -> Penalty:
    """With no points it is a warning. It counts from the round of `pairing`, or else the latest started."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = fresh_entry(tournament, entry)
        pairing = pairing and fresh_pairing(tournament, pairing)
        _require_impartial(tournament, by, entry, pairing)
        round = pairing.round if pairing else tournament.rounds.exclude(started_at=None).last()
        if round is None or not round.has_started:
            raise Refused("not_started", _("No round has been played."))
        if entry.status == Entry.Status.WAITING or (
            pairing and all(entry.pk not in s for s in pairing.side_ids)
        ):
            raise Refused("not_in_match", _("This entry does not play in that match."))
        points = {"match_points": _checked(match_points), "level_points": _checked(level_points)}
        if pairing and any(points.values()):
            require_not_final(pairing, by)
        note = write_note(tournament, reason, required=True)
        penalty = Penalty.objects.create(
            entry=entry,
            stage=tournament.stages.get(number=_stage_number(entry, round, pairing)),
            round_number=round.number,
            pairing=pairing,
            author=author_of(by),
            note=note,
            **points,
        )
        if penalty.is_warning:
            log(tournament, "warned", by, note, entry=entry.pk)
        else:
            log(
                tournament,
                "penalised",
                by,
                note,
                entry=entry.pk,
                **{k: points_text(v) for k, v in points.items()},
            )
            outdate_draw(tournament)
        return penalty


def lift_penalty(penalty: Penalty, *, by: Actor, reason: str) -> Penalty:
    """Undoes a penalty or a warning, by a new record."""
    with locked_tournament(penalty.entry.tournament_id) as tournament:
        _require_impartial(tournament, by, penalty.entry, penalty.pairing)
        if penalty.lifts_id or Penalty.objects.filter(lifts=penalty).exists():
            raise stale()
        if penalty.pairing:
            require_not_final(penalty.pairing, by, penalty)
        note = write_note(tournament, reason, required=True)
        log(tournament, "penalty_lifted", by, note, entry=penalty.entry_id)
        if not penalty.is_warning:
            outdate_draw(tournament)
        return Penalty.objects.create(
            entry=penalty.entry,
            stage_id=penalty.stage_id,
            round_number=penalty.round_number,
            pairing=penalty.pairing,
            lifts=penalty,
            author=author_of(by),
            note=note,
        )


def _stage_number(entry: Entry, round: Round, pairing: Pairing | None) -> int:
    """That of the match, or else the latest stage that the entry has played in."""
    played = Pairing.objects.filter(involving(entry.pk), is_void=False).exclude(round__started_at=None)
    latest = pairing or played.last()
    return latest.stage_number if latest else int(round.stage_numbers[0])


def _require_impartial(tournament: Tournament, by: Actor, entry: Entry, pairing: Pairing | None) -> None:
    require_referee(tournament, by, entry)
    require_referee(tournament, by, pairing)


def _checked(points: Decimal | int) -> Decimal:
    points = Decimal(points)
    if not (points.is_finite() and 0 <= points <= _MOST and points == round(points, 2)):
        raise Refused("bad_points", _("A penalty is from 0 to 1000 points, with at most two decimals."))
    return points
