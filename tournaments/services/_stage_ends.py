"""Ending a stage before its plan does. The caller holds the tournament's lock."""

from dataclasses import replace

from tournaments.formats.competition import Competition
from tournaments.formats.plan import takes_from
from tournaments.formats.plan_json import write_plan
from tournaments.formats.state import StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Round, Tournament
from tournaments.selectors.results import competition_of


def end_stages_of(tournament: Tournament, round: Round) -> bool:
    """Makes this round the last of its stages. False if they are knockouts that lead nowhere."""
    competition = competition_of(tournament)
    stages = list(map(competition.stage, round.stage_numbers))
    if all(stage.plan.is_knockout and not takes_from(competition.plan, stage.number) for stage in stages):
        return False
    plan = list(competition.plan)
    for stage in stages:
        played = _rounds_played(competition, stage)
        tournament.stages.filter(number=stage.number).update(round_count=played)
        if SYSTEMS[stage.plan.system].is_open_ended:
            plan[stage.number - 1] = replace(stage.plan, rounds=played)
            tournament.round_count = played if stage.number == 1 else tournament.round_count
    if tuple(plan) != competition.plan:
        tournament.plan, tournament.revision = write_plan(tuple(plan)), tournament.revision + 1
        tournament.save(update_fields=["plan", "round_count", "revision"])
    return True


def _rounds_played(competition: Competition, stage: StageState) -> int:
    groups = competition.groups(stage)
    if not stage.plan.is_knockout:
        return max(group.rounds_played for group in groups)
    # A match that was played again after a correction took a round of the tournament, but not of the bracket.
    return max(
        (competition.knockout(stage, group).matches[node].node.round for group, node in stage.nodes),
        default=1,
    )
