"""Changing a draw by hand."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.brackets import Section
from tournaments.formats.draws import History, Reason, ReasonCode
from tournaments.formats.plan import Deal, System
from tournaments.formats.state import StageState
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.selectors.pairings import ENTRY_FIELDS, involving
from tournaments.selectors.results import competition_of
from tournaments.services._seats import seat_players
from tournaments.services.changes import fresh_round, locked_tournament, log, require_organiser, revise
from tournaments.services.rounds import require_unstarted
from tournaments.wording.reasons import warnings_among


def swap_entries(
    round: Round,
    one: Entry,
    other: Entry,
    *,
    by: Actor,
    revision: int | None = None,
    allow_repeats: bool = False,
) -> Round:
    """Exchanges two entries' places in a round that has not started.

    Refuses with `repeat` if that makes a rematch, a repeated partner or a second bye, unless `allow_repeats`.
    In a stage's first round they exchange their groups and their whole schedule. After it they must be in
    one group, and a schedule or a bracket cannot change.
    """
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        exchange = {one.pk: other.pk, other.pk: one.pk}
        pairings = list(round.pairings.filter(involving(one.pk) | involving(other.pk), is_rest=False))
        stage = stage_of_both(tournament, round, pairings, exchange)
        if stage.rounds and stage.plan.has_fixed_schedule:
            raise Refused("fixed_schedule", _("This round follows from the schedule, and cannot be changed."))
        require_exchangeable(stage, pairings, one, other)
        history = History(() if stage.plan.is_knockout else stage.fixtures)
        for pairing in pairings:
            exchange_places(pairing, exchange, history, allow_repeats=allow_repeats)
        seat_players(pairings)
        if not stage.rounds:
            tournament.stages.filter(number=stage.number).update(
                lineup=_exchanged(stage.settled.lineup, exchange),
                schedules=_exchanged(stage.settled.schedules, exchange),
            )
        revise(tournament, round)
        log(tournament, "swapped", by, round=round.number, entry=one.pk, other=other.pk)
        return fresh_round(tournament, round)


def stage_of_both(
    tournament: Tournament, round: Round, pairings: list[Pairing], exchange: dict[int, int]
) -> StageState:
    for stage in map(competition_of(tournament).stage, round.stage_numbers):
        sides = [side for each in pairings if each.stage_number == stage.number for side in each.side_ids]
        # In a bracket's first round an entry with a bye has no pairing.
        lineup = stage.settled.lineup if stage.plan.has_fixed_schedule else []
        if len(exchange.keys() & {entry for entries in (*sides, *lineup) for entry in entries}) == 2:
            return stage
    raise Refused("not_drawn", _("Choose two different entries that play in this round."))


def require_exchangeable(stage: StageState, pairings: list[Pairing], one: Entry, other: Entry) -> None:
    if not _can_exchange(stage, pairings, one, other):
        raise Refused("different_groups", _("These two cannot change places: their groups differ."))


def _can_exchange(stage: StageState, pairings: list[Pairing], one: Entry, other: Entry) -> bool:
    if stage.plan.system == System.CLUB_MATCH and one.club != other.club:
        return False
    if stage.plan.deal == Deal.DIVISION and one.division != other.division:
        return False
    if not stage.rounds:
        return True
    return len({(pairing.group, pairing.node.startswith(Section.THIRD_PLACE)) for pairing in pairings}) == 1


def exchange_places(
    pairing: Pairing, exchange: dict[int, int], history: History, *, allow_repeats: bool
) -> None:
    for field in ENTRY_FIELDS:
        entry = getattr(pairing, f"{field}_id")
        setattr(pairing, f"{field}_id", exchange.get(entry, entry))
    reasons = (Reason(ReasonCode.SWAPPED), *history.repeats(pairing.side_ids))
    pairing.reasons = [reason.to_json() for reason in reasons]
    pairing.save()
    if (warnings := warnings_among(pairing.reasons)) and not allow_repeats:
        raise Refused("repeat", f"{pairing}: {warnings[0]}")


def _exchanged(entries: Any, exchange: dict[int, int]) -> Any:
    if isinstance(entries, int):
        return exchange.get(entries, entries)
    return [_exchanged(each, exchange) for each in entries]
