"""Taking back a tournament's latest steps. An undo is a step of its own, which cannot be undone."""

from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor, author_of
from core.errors import Refused
from games.selectors import LIVE
from tournaments.models import Decision, Entry, Pairing, Round, Step, Tournament
from tournaments.permissions import has_boards_to_play
from tournaments.selectors.steps import last_unrecorded_line, standing_steps
from tournaments.services import _course
from tournaments.services._following_tables import OnlineTables
from tournaments.services._reverting import Reversal
from tournaments.services.changes import (
    boards_to_play,
    locked_tournament,
    log,
    require_organiser,
    require_referee,
    stale,
    write_note,
)
from tournaments.wording.history import JUDGEMENTS

__all__ = ["Losses", "Undoing", "losses_of_undo", "steps_to_undo", "undo", "undoing", "undone"]

undoing = Signal()
"""Sent with an `Undoing` while its steps still stand, for an app to refuse it or to name what it loses."""
undone = Signal()
"""Sent with it once the rows are back, for an app to bring in line what no step records."""


@dataclass(frozen=True)
class Undoing:
    tournament: Tournament
    by: Actor
    steps: list[Step]
    reversal: Reversal
    # Sentences on what cannot be put back as it was. The undo goes ahead only once they are confirmed.
    losses: list[str] = field(default_factory=list)
    # The desk's, each with its pairing's id, noted while their cases are still there.
    rulings: list[tuple[Any, int]] = field(default_factory=list)

    @property
    def unstarted_rounds(self) -> set[int]:
        """The ids of those whose start is taken back."""
        return {
            pk
            for step in self.steps
            for pk, before, after in step.rows(Round)
            if after and after.get("started_at") and not (before and before["started_at"])
        }


class Losses(Refused):
    """Show `losses`, and ask again with `confirm_voids`."""

    def __init__(self, losses: list[str]) -> None:
        super().__init__("voids_matches", " ".join(losses))
        self.losses = losses


def undo(
    tournament: Tournament,
    *,
    by: Actor,
    reason: str = "",
    latest: int | None = None,
    back_to: int | None = None,
    confirm_voids: bool = False,
) -> Decision:
    """Takes back the latest step that stands, or every step after the line of the history `back_to`.

    `latest` is the line that named the latest step on the caller's page, and must still do so.
    """
    at_stake = Pairing.objects.filter(
        Q(match__status__in=LIVE) | Q(result__replaces__isnull=False), round__tournament=tournament
    )
    with locked_tournament(tournament.pk, tables=at_stake if tournament.is_online else None) as tournament:
        steps = _allowed_steps(tournament, by, latest, back_to)
        change = Undoing(tournament, by, steps, Reversal(steps))
        _require_impartial(change)
        kind, note = "undone" if len(steps) == 1 else "went_back", write_note(tournament, reason)
        line = log(tournament, kind, by, note, line=steps[-1].line_id, count=len(steps))
        undoing.send(Step, change=change)
        tables = OnlineTables(tournament, change.reversal, by) if tournament.is_online else None
        Step.objects.filter(pk__in=[step.pk for step in steps]).update(undone_by=line)
        _put_back(tournament, change.reversal)
        if tables:
            change.losses.extend(tables.follow(tournament))
        undone.send(Step, change=change)
        if tables:
            change.losses.extend(tables.give_results())
        if change.losses and not confirm_voids:
            raise Losses(change.losses)
        return line


@transaction.atomic
def losses_of_undo(tournament: Tournament, *, by: Actor, latest: int, back_to: int | None) -> list[str]:
    """Undoes for real and rolls it back, so it also refuses whatever `undo` would."""
    try:
        undo(tournament, by=by, latest=latest, back_to=back_to)
    except Losses as question:
        return question.losses
    transaction.set_rollback(True)
    return []


def steps_to_undo(tournament: Tournament, back_to: int | None = None) -> list[Step]:
    """Newest first. It refuses if there are none."""
    standing = standing_steps(tournament)
    if back_to is None:
        steps = list(standing[:1])
    else:
        line = tournament.decisions.filter(pk=back_to).first()
        if line is None:
            raise Refused("no_such_line", _("The history has no such line, or it has been undone."))
        if line.step_id is None and line != last_unrecorded_line(tournament):
            raise _not_recorded()
        steps = list(standing.filter(pk__gt=line.step_id or 0))
    if steps:
        return steps
    if back_to is None and (last := last_unrecorded_line(tournament)) and last.kind != "created":
        raise _not_recorded()
    raise Refused("nothing_to_undo", _("There is nothing to undo."))


def _not_recorded() -> Refused:
    message = _("The earlier steps were stored by version 0.1.0 without their values, and cannot be undone.")
    return Refused("not_recorded", message)


def _allowed_steps(tournament: Tournament, by: Actor, latest: int | None, back_to: int | None) -> list[Step]:
    try:
        steps = steps_to_undo(tournament, back_to)
    except Refused:
        require_referee(tournament, by)
        raise
    (require_referee if all(step.is_for_referees for step in steps) else require_organiser)(tournament, by)
    if by is not SYSTEM and has_boards_to_play(by, tournament):
        raise boards_to_play()
    if latest not in (None, steps[0].line_id):
        raise stale()
    return steps


def _require_impartial(change: Undoing) -> None:
    """Nobody takes back what was decided about their own match or entry, unless a whole round goes."""
    tournament, by = change.tournament, change.by
    if by is SYSTEM or change.unstarted_rounds:
        return
    author = author_of(by)
    others = [
        step
        for step in change.steps
        if not (step.is_for_referees and step.line and author and step.line.author_id == author.pk)
    ]
    if not others:
        return
    reversal = change.reversal if len(others) == len(change.steps) else Reversal(others)
    if tables := reversal.rows_changing(Pairing, "result_id", "decider", "is_void"):
        for pairing in Pairing.objects.filter(pk__in=tables).select_related("round__tournament"):
            require_referee(tournament, by, pairing)
    judged = {step.line.detail["entry"] for step in others if step.line and step.line.kind in JUDGEMENTS}
    for entry in Entry.objects.in_bulk(judged).values():
        require_referee(tournament, by, entry)


def _put_back(tournament: Tournament, reversal: Reversal) -> None:
    try:
        reversal.apply()
    except IntegrityError as error:
        if "slug" not in str(error):
            raise
        message = _("This cannot be undone, because another tournament has taken the old short name.")
        raise Refused("slug_taken", message) from error
    for name, value in reversal.changed[Tournament].get(tournament.pk, {}).items():
        setattr(tournament, name, value)
    # What happened by itself must not happen again a second later. The organiser takes the next step.
    if tournament.advance_at and any(map(reversal.touches, (Tournament, Round, Pairing))):
        _course.advance_soon(tournament, wanted=False)
    if reversal.rows_changing(Round, "starts_at") or reversal.restored[Round]:
        tournament.rounds.filter(starts_at__lte=timezone.now()).update(starts_at=None)
