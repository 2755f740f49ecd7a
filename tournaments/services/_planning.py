"""Working out a round's meetings. Nothing here writes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Refused
from core.subprocesses import run_in_subprocess
from tournaments.formats import draws
from tournaments.formats.errors import CompetitionError
from tournaments.formats.individual import draw_individual
from tournaments.formats.lots import in_drawn_order
from tournaments.formats.results import EntryId, Side
from tournaments.formats.round_robin import round_robin
from tournaments.formats.stages import qualifiers, snake_groups
from tournaments.formats.swiss import FirstRound, draw_swiss
from tournaments.models import Entry, Stage, Tournament
from tournaments.selectors.entries import entries_to_draw
from tournaments.selectors.progress import planned_rounds, stage_to_draw, suggested_rounds
from tournaments.selectors.results import StageResults, TournamentResults

# From these sizes on, a draw takes longer than a player should wait for a move.
_LARGE = {draw_swiss: 200, draw_individual: 16}


@dataclass(frozen=True, slots=True)
class Meeting:
    sides: tuple[Side, Side]
    reasons: list[dict[str, Any]]
    group: int | None = None
    node: str = ""
    is_rest: bool = False


@dataclass(slots=True)
class Plan:
    """All that a draw depends on: two plans that are equal give the same round."""

    stage_id: int
    number: int
    lineup: list[list[EntryId]] = field(default_factory=list)
    round_count: int | None = None
    settled: list[Meeting] = field(default_factory=list)
    # The matching still to be done, if any: a function of `formats`, its entries, and its other arguments.
    matcher: Callable[..., list[draws.Pairing]] | None = None
    entrants: list[Any] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)

    def meetings(self) -> list[Meeting]:
        """The slow part. Tables come first, then byes and rests."""
        drawn = []
        if self.matcher:
            draw = partial(self.matcher, self.entrants, **self.arguments)
            if len(self.entrants) >= _LARGE[self.matcher]:
                # The matcher holds the GIL, and would stall every table.
                drawn = run_in_subprocess(draw, timeout=3600, reraise=(CompetitionError,))
            else:
                drawn = draw()
        return sorted([*map(_meeting, drawn), *self.settled], key=lambda meeting: not meeting.sides[1])


def plan_round(tournament: Tournament, seed: int, *, allow_repeats: bool) -> Plan:
    """The plan of the round after those that have started."""
    ledger = TournamentResults(tournament)
    part = stage_to_draw(ledger)
    if part is None:
        raise Refused("no_more_rounds", _("Every round has been played."))
    plan = Plan(part.stage.pk, 1 + sum(len(each.rounds) for each in ledger.stages))
    present = list(entries_to_draw(tournament))
    if not part.stage.has_fixed_schedule:
        _plan_by_standings(plan, ledger, part, present, seed, allow_repeats)
        return plan
    ids = [entry.pk for entry in present]
    plan.lineup = part.stage.lineup if part.rounds else _opening_lineup(ledger, part, ids, seed)
    if part.stage.is_knockout:
        _plan_knockout(plan, ledger, part)
    else:
        _plan_round_robin(plan, tournament, part, ids)
    return plan


def _meeting(pairing: draws.Pairing, group: int | None = None) -> Meeting:
    return Meeting(pairing.sides, [reason.to_json() for reason in pairing.reasons], group)


def _plan_by_standings(
    plan: Plan,
    ledger: TournamentResults,
    part: StageResults,
    present: list[Entry],
    seed: int,
    allow_repeats: bool,
) -> None:
    tournament = ledger.tournament
    clubs = {entry.pk: entry.club for entry in present if plan.number not in entry.sits_out}
    rows = [row for row in ledger.tables(part)[0] if row.entry in clubs]
    plan.round_count = planned_rounds(tournament, part.stage) or suggested_rounds(tournament, len(present))
    plan.settled = [
        Meeting(((entry.pk,), ()), [{"code": "sits_out"}], is_rest=True)
        for entry in present
        if entry.pk not in clubs
    ]
    plan.arguments = {"fixtures": part.fixtures, "seed": seed}
    if part.stage.kind == Stage.Kind.INDIVIDUAL:
        plan.matcher, plan.entrants = draw_individual, [row.entry for row in rows]
        plan.arguments |= {"rounds_left": plan.round_count - plan.number, "allow_repeats": allow_repeats}
    else:
        plan.matcher, plan.entrants = (
            draw_swiss,
            [draws.Entrant(row.entry, row.score, clubs[row.entry]) for row in rows],
        )
        plan.arguments |= {
            "first_round": FirstRound(tournament.first_round),
            "keep_clubs_apart": tournament.keep_clubs_apart,
            "allow_rematches": allow_repeats,
        }


def _opening_lineup(
    ledger: TournamentResults, part: StageResults, present: list[EntryId], seed: int
) -> list[list[EntryId]]:
    tournament = ledger.tournament
    draws.check_entries(present, needed=2)
    if part is not ledger.stages[0]:
        tables = ledger.tables(ledger.stages[0])
        ranked = {row.entry for table in tables for row in table}
        count = min(tournament.knockout_size, len(ranked.intersection(present)))
        return [qualifiers(tables, count, withdrawn=ranked.difference(present))]
    if tournament.first_round == Tournament.FirstRound.DRAWN:
        present = in_drawn_order(present, seed, "line-up")
    return (
        snake_groups(present, tournament.group_count) if part.stage.kind == Stage.Kind.GROUPS else [present]
    )


def _plan_knockout(plan: Plan, ledger: TournamentResults, part: StageResults) -> None:
    playable = ledger.knockout(part, entries=plan.lineup[0]).playable()
    for match in playable:
        first, second = match.entries
        if first and second and match.node.round == playable[0].node.round:
            plan.settled.append(Meeting(((first,), (second,)), [{"code": "bracket"}], node=match.node.id))
    # The final, which is last in the bracket, goes on table 1.
    plan.settled.sort(key=lambda meeting: meeting.node.startswith("third_place"))


def _plan_round_robin(plan: Plan, tournament: Tournament, part: StageResults, present: list[EntryId]) -> None:
    placed = {entry for group in plan.lineup for entry in group}
    late = [entry for entry in present if entry not in placed]
    # A latecomer takes the number that stood for the bye, so the others' schedule stays as it was.
    plan.lineup = [[*group, late.pop(0)] if late and len(group) % 2 else group for group in plan.lineup]
    for number, group in enumerate(plan.lineup, 1):
        label = number if part.stage.kind == Stage.Kind.GROUPS else None
        for pairings in round_robin(group, double=tournament.double_round_robin)[len(part.rounds) :][:1]:
            plan.settled += [_meeting(pairing, label) for pairing in pairings]
