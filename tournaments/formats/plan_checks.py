"""Whether a plan can be played: whatever the entries, and with so many of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, zip_longest

from tournaments.formats.errors import PlanError
from tournaments.formats.groups import group_count, group_sizes
from tournaments.formats.plan import (
    Apart,
    Deal,
    Draw,
    FirstRound,
    PartBy,
    Plan,
    StagePlan,
    System,
    Take,
    survivors_of,
    takes_from,
)
from tournaments.formats.systems import SYSTEMS


@dataclass(frozen=True, slots=True)
class StageForecast:
    """How a stage will go if everybody comes: the size of each group, and the meetings in each round.

    `first_round` is the number that its first round will have in the tournament.
    """

    stage: StagePlan
    groups: list[int]
    meetings: list[int]
    first_round: int

    @property
    def entries(self) -> int:
        return sum(self.groups)


def check_plan(plan: Plan) -> None:
    """Raises `PlanError` for stages that no number of entries could play, or a key that would do nothing."""
    for stage in plan:
        for code in _faults(plan, stage):
            raise PlanError(code, stage=stage.number)
    for one, other in combinations([(stage, take) for stage in plan for take in stage.takes], 2):
        if _overlap(*one, *other):
            raise PlanError("places_taken_twice", stage=other[0].number, other=one[0].number)
    for first, second in combinations([stage for stage in plan if stage.is_opening], 2):
        if first.division == second.division:
            raise PlanError("division_twice", stage=second.number, other=first.number)


def most_entries(plan: Plan) -> int:
    return sum(SYSTEMS[stage.system].most_entries for stage in plan if stage.is_opening)


def opening_stage(plan: Plan, division: str) -> StagePlan | None:
    """Where an entry of this division starts: in a stage that names it, or else in one that names none."""
    by_division = {stage.division: stage for stage in plan if stage.is_opening}
    return by_division.get(division) or by_division.get("")


def forecast(plan: Plan, entries: Mapping[str, int], *, allow_repeats: bool = False) -> list[StageForecast]:
    """How the plan goes with so many entries of each division ("" for none).

    Raises `PlanError` if it cannot be played with them.
    """
    divisions: dict[int, Counter[str]] = {stage.number: Counter() for stage in plan}
    for division, count in entries.items():
        if (opening := opening_stage(plan, division)) is None:
            raise PlanError("no_stage_for_division" if division else "division_required", division=division)
        divisions[opening.number][division] = count
    stages: list[StageForecast] = []
    for stage in plan:
        sources = [stages[take.stage - 1] for take in stage.takes]
        if stage.is_opening:
            size = divisions[stage.number].total()
        else:
            size = sum(_taken(stage, take, stages[take.stage - 1], entries) for take in stage.takes)
        by_division = list(divisions[stage.number].values()) or _even_shares(size, len(entries))
        groups = by_division if stage.deal == Deal.DIVISION else _groups(stage, size)
        meetings = _meetings(plan, stage, groups, allow_repeats=allow_repeats)
        start = max((source.first_round + len(source.meetings) for source in sources), default=1)
        stages.append(StageForecast(stage, groups, meetings, start))
    return stages


def _faults(plan: Plan, stage: StagePlan) -> Iterator[str]:
    if any(take.stage >= stage.number for take in stage.takes):
        yield "takes_later_stage"
    if any(take.per_group and not plan[take.stage - 1].has_groups for take in stage.takes):
        yield "source_has_no_groups"
    if (stage.system == System.INDIVIDUAL) != (plan[0].system == System.INDIVIDUAL):
        yield "individuals_and_pairs"
    if (stage.groups > 1) + (stage.group_size is not None) + (stage.deal == Deal.DIVISION) > 1:
        yield "groups_given_twice"
    if not stage.has_groups and (stage.deal != Deal.SEED or stage.in_turn):
        yield "needs_groups"
    if stage.in_advance and stage.draw != Draw.LOT:
        yield "advance_needs_lot"
    if stage.apart != Apart.NO and not can_keep_apart(stage):
        yield "cannot_keep_apart"
    if stage.is_knockout:
        yield from _knockout_faults(plan, stage)
    elif any(take.carry for take in stage.takes) and stage.scoring.get("basis") not in (
        plan[take.stage - 1].scoring.get("basis") for take in stage.takes
    ):
        yield "carry_between_bases"


def _knockout_faults(plan: Plan, stage: StagePlan) -> Iterator[str]:
    survivors = stage.survivors or 1
    if stage.third_place and survivors_of(plan, stage) > 1:
        yield "third_place_without_final"
    if stage.draw == Draw.BRACKET and stage.system == System.KNOCKOUT and survivors & (survivors - 1):
        yield "survivors_not_halved"
    if any(take.carry for take in stage.takes) and stage.part_by != PartBy.TIE_BREAKS:
        yield "carry_into_knockout"
    if any(
        take.first == 1 and (take.last or survivors) < survivors for _, take in takes_from(plan, stage.number)
    ):
        yield "survivors_not_parted"


def can_keep_apart(stage: StagePlan) -> bool:
    """Whether its groups or its draws leave any choice of who meets whom."""
    if stage.system == System.CLUB_MATCH:
        return False
    if stage.has_groups and stage.deal in (Deal.SEED, Deal.LOT, Deal.POTS):
        return True
    if stage.is_knockout:
        return stage.draw == Draw.LOT or stage.first_round == FirstRound.DRAWN
    return stage.system == System.SWISS


def _overlap(stage: StagePlan, take: Take, other_stage: StagePlan, other: Take) -> bool:
    if (take.stage, take.per_group) != (other.stage, other.per_group):
        return False
    if stage.division != other_stage.division:
        return False
    return take.first <= (other.last or take.first) and other.first <= (take.last or other.first)


def _taken(stage: StagePlan, take: Take, source: StageForecast, entries: Mapping[str, int]) -> int:
    tables = source.groups if take.per_group else [source.entries]
    if stage.division and not take.per_group:
        tables = [min(source.entries, entries.get(stage.division, 0))]
    if (place := take.last or take.first) > max(tables):
        code = "too_few_places_in_groups" if take.per_group else "too_few_places"
        raise PlanError(code, stage=stage.number, place=place, source=take.stage, count=max(tables))
    return sum(len(range(size)[take.places]) for size in tables)


def _even_shares(size: int, parts: int) -> list[int]:
    return [len(range(part, size, parts)) for part in range(parts)]


def _groups(stage: StagePlan, size: int) -> list[int]:
    count = group_count(stage, size)
    least = SYSTEMS[stage.system].entries_a_table
    if size < least * count:
        code = "stage_groups_too_small" if count > 1 else "stage_too_small"
        raise PlanError(code, stage=stage.number, count=size, groups=count, needed=least)
    return group_sizes(size, count)


def _meetings(plan: Plan, stage: StagePlan, groups: list[int], *, allow_repeats: bool) -> list[int]:
    system, smallest = SYSTEMS[stage.system], min(groups, default=0)
    if smallest < system.entries_a_table:
        raise PlanError("stage_too_small", stage=stage.number, count=smallest, needed=system.entries_a_table)
    if sum(groups) > system.most_entries:
        raise PlanError("stage_too_large", stage=stage.number, count=sum(groups), most=system.most_entries)
    size = smallest if system.is_open_ended else max(groups)
    most = system.most_rounds(stage, size)
    if (
        stage.rounds
        and most is not None
        and stage.rounds > most
        and not (allow_repeats and system.is_open_ended)
    ):
        raise PlanError("too_many_rounds", stage=stage.number, count=size, most=most, rounds=stage.rounds)
    survivors = survivors_of(plan, stage, len(groups)) if stage.is_knockout else 1
    if survivors >= max(groups):
        raise PlanError("nobody_goes_out", stage=stage.number, count=max(groups), survivors=survivors)
    by_size = {each: system.tables_by_round(stage, each, survivors) for each in set(groups)}
    by_group = [by_size[each] for each in groups]
    if system.is_open_ended:
        by_group = [rounds[:1] * len(by_size[smallest]) for rounds in by_group]
    if stage.in_turn:
        return [tables for rounds in by_group for tables in rounds]
    return [sum(tables) for tables in zip_longest(*by_group, fillvalue=0)]
