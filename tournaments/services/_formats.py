"""Keeping a tournament's plan in step with its format and the settings that go with one."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tournaments.formats.errors import PlanError
from tournaments.formats.plan import Apart, FirstRound, Plan, StagePlan, System
from tournaments.formats.plan_checks import can_keep_apart, check_plan
from tournaments.formats.plan_json import read_plan, write_plan
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Format, Tournament
from tournaments.models.tournament import FORMAT_SETTINGS
from tournaments.wording.errors import error_text

_TWO_STAGES = {Format.SWISS_KNOCKOUT: System.SWISS, Format.GROUPS_KNOCKOUT: System.ROUND_ROBIN}


def settle_plan(before: Tournament | None, tournament: Tournament, given: Collection[str]) -> None:
    """Writes the plan in full: the one that was given, or else the one that the format's settings mean."""
    changed = {
        name for name in FORMAT_SETTINGS if before and getattr(before, name) != getattr(tournament, name)
    }
    try:
        # A program that sends back what it read has not chosen the plan.
        if "plan" in given and (before is None or tournament.plan != before.plan):
            plan = _given_plan(tournament, set(given) if before is None else changed)
            _describe(tournament, plan, is_kind_given="format" in given)
            tournament.has_own_plan = True
        elif (
            before is None or changed & {"format", "team_format"} or (changed and not tournament.has_own_plan)
        ):
            plan, tournament.has_own_plan = _plan_of_format(tournament), False
        elif changed:
            plan = tuple(_with_settings(stage, tournament, changed) for stage in tournament.stage_plans)
        else:
            return
        check_plan(plan)
    except PlanError as error:
        raise ValidationError({"plan": error_text(error)}) from None
    tournament.plan = write_plan(plan)


def _plan_of_format(tournament: Tournament) -> Plan:
    system = tournament.system
    stages: list[dict[str, Any]] = [{"system": _TWO_STAGES.get(system, system).value}]
    if system in _TWO_STAGES:
        stages.append({"system": "knockout", "takes": {"stage": 1}})
    plan = tuple(_with_settings(stage, tournament, FORMAT_SETTINGS) for stage in read_plan(stages))
    return tuple(stage if stage.system == System.SWISS else replace(stage, apart=Apart.NO) for stage in plan)


def _given_plan(tournament: Tournament, also_given: set[str]) -> Plan:
    """The tournament's settings stand for the keys that a stage leaves out."""
    names = also_given & {"round_count", "double_round_robin", "third_place"} | {
        "first_round",
        "keep_clubs_apart",
    }
    plan = []
    for stage, keys in zip(read_plan(tournament.plan), tournament.plan, strict=True):
        own = {key: getattr(stage, key) for key, value in keys.items() if value is not None}
        with_defaults = replace(_with_settings(stage, tournament, names - {"keep_clubs_apart"}), **own)
        plan.append(replace(_with_settings(with_defaults, tournament, {"keep_clubs_apart"}), **own))
    return tuple(plan)


def _with_settings(stage: StagePlan, tournament: Tournament, names: Collection[str]) -> StagePlan:
    system = SYSTEMS[stage.system]
    values: dict[str, Mapping[str, Any]] = {}
    if stage.is_opening and system.is_open_ended:
        values["round_count"] = {"rounds": tournament.round_count}
    if stage.is_opening and "first_round" in system.options:
        values["first_round"] = {"first_round": FirstRound(tournament.first_round)}
    if can_keep_apart(stage):
        values["keep_clubs_apart"] = {"apart": Apart.PREFER if tournament.keep_clubs_apart else Apart.NO}
    if "double" in system.options:
        values["double_round_robin"] = {"double": tournament.double_round_robin}
    if "third_place" in system.options:
        values["third_place"] = {"third_place": tournament.third_place}
    if tournament.system == Format.GROUPS_KNOCKOUT and stage.number == 1:
        values["group_count"] = {"groups": tournament.group_count, "group_size": None}
    if tournament.system in _TWO_STAGES and stage.is_knockout and len(stage.takes) == 1:
        take = replace(stage.takes[0], first=1, last=tournament.knockout_size, per_group=False)
        values["knockout_size"] = {"takes": (take,)}
    return replace(stage, **{key: value for name in names for key, value in values.get(name, {}).items()})


def _describe(tournament: Tournament, plan: Plan, *, is_kind_given: bool) -> None:
    """Sets the format, and its settings, that come nearest to the plan."""
    first = plan[0]
    final = next((stage for stage in plan[1:] if stage.is_knockout and stage.takes), None)
    system = Format(System.ROUND_ROBIN if first.system == System.CLUB_MATCH else first.system)
    if final and not first.is_knockout and system != Format.INDIVIDUAL:
        system = Format.SWISS_KNOCKOUT if system == Format.SWISS else Format.GROUPS_KNOCKOUT
    if tournament.format == Format.TEAM:
        if system == Format.INDIVIDUAL:
            raise ValidationError({"plan": _("Teams cannot play an individual event.")})
        tournament.team_format = system.value
    elif is_kind_given and tournament.format == Format.INDIVIDUAL != system:
        raise ValidationError({"plan": _("Every stage of an individual event is an individual one.")})
    else:
        tournament.format = system.value
    tournament.round_count = first.rounds if SYSTEMS[first.system].is_open_ended else None
    tournament.first_round = first.first_round.value
    tournament.keep_clubs_apart = any(stage.apart != Apart.NO for stage in plan)
    tournament.double_round_robin = any(stage.double for stage in plan)
    tournament.third_place = any(stage.third_place for stage in plan)
    if system == Format.GROUPS_KNOCKOUT:
        tournament.group_count = min(first.groups, 256)
    if final and (take := final.takes[0]).last:
        size = (take.last - take.first + 1) * (plan[take.stage - 1].groups if take.per_group else 1)
        tournament.knockout_size = max(2, min(size, 1024))
