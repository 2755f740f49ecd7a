"""Changing who sits where in a round that has started, at tables that have no result."""

from collections.abc import Sequence

from django.db.models import Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from games import store
from games.engine.events import CardsPlayed
from tournaments.formats.draws import History
from tournaments.formats.results import Outcome
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.selectors.pairings import involving, with_people
from tournaments.services import _course
from tournaments.services._seats import seat_players
from tournaments.services.changes import (
    fresh_entry,
    fresh_pairing,
    fresh_round,
    locked_tournament,
    log,
    require_referee,
    require_uncancelled,
    revise,
    waiting_round,
)
from tournaments.services.late_tables import begin_play
from tournaments.services.rounds import require_in_play
from tournaments.services.swaps import exchange_places, require_exchangeable, stage_of_both
from tournaments.services.voiding import void_matches

HIGHEST_TABLE = 9999

reseated = Signal()
"""Sent with the `pairings` that now seat other people, and `losses`, to which an app adds what it drops."""


def swap_in_play(
    round: Round,
    one: Entry,
    other: Entry,
    *,
    by: Actor,
    revision: int | None = None,
    allow_repeats: bool = False,
    confirm_voids: bool = False,
) -> Round:
    """Exchanges two entries' places, one of which may be a bye. The tables keep their numbers and QR codes.

    A rematch is refused as `repeat` until `allow_repeats`. Dropping a score that was kept on a phone, or the
    next round's draft, is refused as `voids_matches` until `confirm_voids`. Online tables open afresh.
    """
    theirs = Pairing.objects.filter(
        involving(one.pk) | involving(other.pk), round=round, is_void=False, is_rest=False
    )
    with locked_tournament(round.tournament_id, tables=theirs) as tournament:
        for entry in (fresh_entry(tournament, one), fresh_entry(tournament, other)):
            require_referee(tournament, by, entry)
            if not entry.is_active:
                message = _("%(entry)s is out of the tournament.")
                raise Refused("not_active", message % {"entry": entry.numbered_name})
        round = fresh_round(tournament, round, revision)
        require_uncancelled(tournament)
        require_in_play(round)
        pairings = list(theirs.select_related("round", "result", "match"))
        exchange = {one.pk: other.pk, other.pk: one.pk}
        stage = stage_of_both(tournament, round, pairings, exchange)
        if stage.plan.has_fixed_schedule:
            message = _("A schedule or a bracket has settled who meets whom, so entries cannot be swapped.")
            raise Refused("fixed_schedule", message)
        require_exchangeable(stage, pairings, one, other)
        _require_unplayed(pairings)
        if not (tables := [pairing for pairing in pairings if pairing.table]):
            raise Refused("unchanged", _("Both have a bye, so a swap would change nothing."))
        log(tournament, "swapped", by, round=round.number, entry=one.pk, other=other.pk)
        void_matches(tournament, tables)
        earlier = () if stage.plan.is_knockout else stage.fixtures
        history = History(fixture for fixture in earlier if fixture.round != round.number)
        for pairing in pairings:
            pairing.match = None
            exchange_places(pairing, exchange, history, allow_repeats=allow_repeats)
        seat_players(pairings)
        revise(tournament, round)
        losses: list[str] = []
        reseated.send(Pairing, pairings=tables, losses=losses)
        for waiting in waiting_round(tournament):
            losses.append(_("The draw of round %(number)s is discarded.") % {"number": waiting.number})
            _course.discard(tournament, waiting, by)
        if losses and not confirm_voids:
            raise Refused("voids_matches", " ".join(losses))
        begin_play(tournament, round, with_people(theirs.exclude(table=None).select_related("round")))
        return fresh_round(tournament, round)


def move_table(pairing: Pairing, table: int, *, by: Actor, exchange: bool = False) -> Pairing:
    """Gives a match another table's number. Its score, its clock and its slip's QR code go with it.

    If a match is being played there, it is refused as `table_taken` until `exchange` has the two change
    places. Two teams' tables move together, and `table` is then the first of them.
    """
    at_stake = Pairing.objects.filter(Q(meeting=pairing.meeting) | Q(table=table), round=pairing.round_id)
    with locked_tournament(pairing.round.tournament_id, tables=at_stake) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        require_referee(tournament, by)
        require_uncancelled(tournament)
        require_in_play(round := pairing.round)
        if pairing.is_void or pairing.table is None:
            raise Refused("no_table", _("This match has no table."))
        _require_table_number(tournament, table)
        if (old := pairing.table - pairing.slot) == table:
            raise Refused("unchanged", _("The match is at that table already."))
        seated = round.pairings.filter(is_void=False).select_related("result", "match")
        moving = list(seated.filter(meeting=pairing.meeting))
        there = list(seated.filter(table__range=(table, table + tournament.tables_per_meeting - 1)))
        _require_unplayed(moving + there)
        if there and not exchange:
            message = _("Table %(table)s is taken. The two matches would change places.")
            raise Refused("table_taken", message % {"table": table})
        for first, pairings in ((table, moving), (old, there)):
            for each in pairings:
                each.table = first + each.slot
        Pairing.objects.bulk_update(moving + there, ["table"])
        revise(tournament, round)
        log(tournament, "tables_exchanged" if there else "moved", by, round=round.number, table=old, to=table)
        return fresh_pairing(tournament, pairing)


def _require_table_number(tournament: Tournament, table: int) -> None:
    width = tournament.tables_per_meeting
    if not 1 <= table <= HIGHEST_TABLE:
        message = _("A table's number is from 1 to %(highest)s.")
        raise Refused("bad_number", message % {"highest": HIGHEST_TABLE})
    if (table - 1) % width:
        message = _("Two teams play at %(count)s tables in a row. Give the first, such as %(table)s.")
        raise Refused("bad_number", message % {"count": width, "table": table - (table - 1) % width})


def _require_unplayed(pairings: Sequence[Pairing]) -> None:
    for pairing in pairings:
        if pairing.result and pairing.result.outcome != Outcome.BYE:
            message = _("%(pairing)s already has a result. If that is a mistake, clear it first.")
            raise Refused("has_result", message % {"pairing": pairing})
        if pairing.match_id is None:
            continue
        table = store.load(pairing.match_id)
        if table.closed or any(isinstance(event, CardsPlayed) for _number, event in table.hand_log):
            message = _("%(pairing)s: a card has been played online, so the table cannot change.")
            raise Refused("has_begun", message % {"pairing": pairing})
        if table.boards and table.deal:
            message = _("%(pairing)s: the players have seen their first board, so the table cannot change.")
            raise Refused("has_begun", message % {"pairing": pairing})
