"""The referee's side of an undo."""

from uuid import uuid4

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.actors import author_of
from games import store
from games.flow import revoking
from games.flow.events import Ruled
from games.models import Match
from games.players import player_id
from games.services import control
from tournaments.models import Announcement, Pairing
from tournaments.referee import selectors
from tournaments.referee.models import Case, Ruling
from tournaments.referee.pauses import resume_table
from tournaments.referee.services import _cases
from tournaments.referee.services.auto_cases import refresh_tables_in_play
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import sheet_of
from tournaments.services.changes import require_organiser, require_referee
from tournaments.services.table_results import UNDO
from tournaments.services.undoing import Undoing


def prepare(change: Undoing) -> None:
    for ruling in _rulings_in(change):
        case = ruling.case
        change.rulings.append((ruling, case.pairing_id))
        _cases.refresh_table(case.pairing_id)
        if not change.unstarted_rounds:
            require_referee(change.tournament, change.by, case.pairing)
        if case.appeal_of_id:
            require_organiser(change.tournament, change.by)
            change.losses.append(_("The decision on the appeal in %(case)s is taken back.") % {"case": case})
        # A finished match gets its hands back first, as they decide whether it can go on.
        if (match := selectors.match_of(case)) and match.is_over:
            _restore_table(change, ruling, match)


def follow(change: Undoing) -> None:
    tables = selectors.tables().in_bulk({table for _ruling, table in change.rulings})
    for ruling, table in change.rulings:
        if (pairing := tables.get(table)) is None:
            continue
        if pairing.match is None:
            _restore_sheet(ruling, pairing)
        elif not pairing.match.is_over and pairing.match.created_at <= ruling.at:
            _restore_table(change, ruling, pairing.match)
    if rounds := change.unstarted_rounds:
        # A table that has not begun has no cases.
        Case.objects.filter(pairing__round__in=rounds).delete()
    if change.reversal.touches(Announcement):
        refresh_tables_in_play(change.tournament.pk)


def _rulings_in(change: Undoing) -> QuerySet[Ruling]:
    found = Ruling.with_undone.filter(step__in=change.steps).order_by("-pk")
    return found.select_related("case__pairing__round__tournament", "case__pairing__match", "revokes")


def _restore_table(change: Undoing, ruling: Ruling, match: Match) -> None:
    """Takes back, by new events, what the ruling did to the hands and the clock. Once is enough."""
    key, author, records = ruling.key.hex, author_of(change.by), store.records_of(match.pk)
    if any(isinstance(r.event, Ruled) and (r.event.kind, r.event.revokes) == (UNDO, key) for r in records):
        return
    ruled = Ruled(uuid4().hex, UNDO, player_id(author) if author else "", revokes=key)
    original, state = ruling.revokes or ruling, store.load(match.pk)
    if original.kind in ("void", "award") and state.status != "closed":
        control.restore_hands(match, ruled)
    elif ruling.kind == "rewind" and revoking.can_make_again(state, records, key):
        control.make_moves_again(match, ruled)
    elif ruling.kind == "add_time" and not state.is_over:
        control.take_time_back(match, ruling.detail["minutes"] * 60, ruled)
    elif original.kind == "add_time" and "variant" not in ruling.detail:
        control.add_time(match, original.detail["minutes"] * 60, ruled)
    elif ruling.kind == "pause" and (pairing := selectors.table_of(match)):
        resume_table(pairing, "referee")


def _restore_sheet(ruling: Ruling, pairing: Pairing) -> None:
    """Taps are no steps, so the undo itself has left the table's phone alone."""
    if sheet_of(pairing).pk is None:
        return
    if "edit" in ruling.detail:
        scoresheets.restore_hand(pairing, *ruling.detail["edit"])
    elif "had" in ruling.detail:
        is_ruled = selectors.standing(selectors.rulings_at(pairing)).filter(kind="head_start").exists()
        scoresheets.restore_head_start(pairing, *ruling.detail["had"], is_ruled=is_ruled)
