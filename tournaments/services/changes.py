"""What every change to a tournament goes through: the lock, the version, the role and the history."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import randint
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor, author_of
from core import sql
from core.errors import Refused
from core.late_transaction import begin_writing
from core.realtime.live import refresh_pages
from core.text import checked_text
from games.services.matches import lock_matches
from tournaments.models import Decision, Entry, Note, Pairing, Penalty, Round, Tournament
from tournaments.permissions import is_own_match, is_sealed_from, may_organise, may_referee
from tournaments.services.online_tables import open_batch
from tournaments.services.steps import note_role, recording
from tournaments.wording.errors import refusing

_LONGEST_NOTE = 2000

# The referee's desk, which is built on these services, raises `Refused` from its receiver.
changing_result = Signal()


@contextmanager
def locked_tournament(tournament_id: int, *, tables: QuerySet[Pairing] | None = None) -> Iterator[Tournament]:
    """A transaction that holds the tournament's lock, gives it a new version and refreshes its pages.

    All that it writes is recorded as one step, which can be undone if it adds a line to the history.
    A move locks its match and then the tournament. To keep that order, name as `tables` the pairings
    whose online matches the change may touch.
    """
    begin_writing()
    with transaction.atomic(), refusing():
        if tables is not None:
            lock_matches(tables.exclude(match=None).values_list("match", flat=True))
        touch(tournament_id)
        tournament = Tournament.objects.get(pk=tournament_id)
        # No step comes between a round's start and its last table, so no service meets half a round.
        while tournament.opening_step:
            open_batch(tournament)
        with recording(tournament_id):
            yield tournament


def touch(tournament_id: int, *, running_score_only: bool = False) -> None:
    """Marks that something shown has changed. Inside a transaction, this also takes the lock."""
    # Going by the clock, a change that was rolled back never shares its version with a later one.
    # While that is behind, as after it is set back, a random stride does the same.
    now = time.time_ns() // 1000
    version, values = (
        "CASE WHEN version < %s THEN %s ELSE version + %s END",
        [now, now, randint(1, 1_000_000)],
    )
    columns = ["version"] if running_score_only else ["version", "settled_version"]
    changes = ", ".join(f"{column} = {version}" for column in columns)
    # Every table comes here when it starts, and after each hand.
    update = f"UPDATE tournaments_tournament SET {changes} WHERE id = %s"
    sql.execute(update, [*values * len(columns), tournament_id])
    refresh_pages(f"tournament.{tournament_id}")


def log(tournament: Tournament, kind: str, by: Actor, note: Note | None = None, **detail: Any) -> Decision:
    """Adds a line to the history. `kind` is a key of `wording.history.SENTENCES`."""
    return Decision.objects.create(
        tournament=tournament, kind=kind, author=author_of(by), note=note, detail=detail
    )


def write_note(tournament: Tournament, text: str, *, required: bool = False) -> Note | None:
    text = checked_text(text, _LONGEST_NOTE)
    if required and not text:
        raise Refused("reason_required", _("Give a reason."))
    return Note.objects.create(tournament=tournament, text=text) if text else None


def require_organiser(tournament: Tournament, by: Actor) -> None:
    note_role("organiser")
    if by is not SYSTEM and not may_organise(by, tournament):
        raise Refused("forbidden", _("Only an organiser of this club can do that."))


def require_referee(tournament: Tournament, by: Actor, ruling_on: Pairing | Entry | None = None) -> None:
    note_role("referee")
    if by is SYSTEM:
        return
    if not may_referee(by, tournament):
        raise Refused("forbidden", _("Only a referee or an organiser of this club can do that."))
    if isinstance(ruling_on, Entry):
        own = ruling_on.players.filter(user=by.pk).exists()
    else:
        own = ruling_on is not None and is_own_match(by, ruling_on)
    if own:
        raise Refused("own_match", _("Nobody can rule on their own match. Ask another referee."))
    if isinstance(ruling_on, Pairing) and is_sealed_from(by, ruling_on):
        raise boards_to_play()


def require_not_final(pairing: Pairing, by: Actor, penalty: Penalty | None = None) -> None:
    """Refuses a referee's change to a match's result or points, if an appeal has settled them."""
    changing_result.send(Pairing, pairing=pairing, by=by, penalty=penalty)


def boards_to_play() -> Refused:
    return Refused(
        "boards_to_play", _("The other tables play the same cards as you. Finish your own boards first.")
    )


def require_uncancelled(tournament: Tournament) -> None:
    if tournament.is_cancelled:
        raise Refused("cancelled", _("The tournament has been cancelled."))


def require_unfinished(tournament: Tournament) -> None:
    require_uncancelled(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        raise Refused("finished", _("The tournament has finished."))


def stale() -> Refused:
    return Refused("stale", _("Somebody else has just changed this. Look at it again before you change it."))


def fresh_round(tournament: Tournament, round: Round, revision: int | None = None) -> Round:
    found = tournament.rounds.filter(pk=round.pk).first()
    if found is None or revision not in (None, found.revision):
        raise stale()
    return found


def revise(tournament: Tournament, round: Round) -> None:
    """Its pairings have changed, so a form that showed them is stale."""
    round.revision = tournament.version
    round.save(update_fields=["revision"])


def fresh_entry(tournament: Tournament, entry: Entry) -> Entry:
    found = tournament.entries.filter(pk=entry.pk).first()
    if found is None:
        raise stale()
    return found


def fresh_pairing(tournament: Tournament, pairing: Pairing) -> Pairing:
    found = Pairing.objects.select_related("round", "result", "match").filter(pk=pairing.pk).first()
    if found is None:
        raise stale()
    found.round.tournament = tournament
    return found


def waiting_round(tournament: Tournament) -> QuerySet[Round]:
    """The round that is drawn but has not started, if there is one."""
    return tournament.rounds.filter(status__in=[Round.Status.DRAFT, Round.Status.PUBLISHED])


def outdate_draw(tournament: Tournament) -> None:
    """Offers the organiser a new draw, if a round is waiting to start."""
    waiting_round(tournament).update(is_outdated=True)
