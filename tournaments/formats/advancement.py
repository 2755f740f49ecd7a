"""Going from stage to stage: who qualifies, and which stages have a round to draw."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from tournaments.formats.competition import Competition
from tournaments.formats.plan import Overall, Take
from tournaments.formats.results import EntryId
from tournaments.formats.seeding import Tier
from tournaments.formats.stage_order import Line, overall_order
from tournaments.formats.state import StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.tie_breaks import TieBreak


def stages_to_draw(competition: Competition) -> list[StageState]:
    """Those that can play in the round after the ones that have started. Empty when these were the last."""
    over: set[int] = set()
    due = []
    for stage in competition.stages:
        if stage.rounds:
            if _is_over(competition, stage):
                over.add(stage.number)
            else:
                due.append(stage)
        elif all(take.stage in over or _are_out(competition, stage, take) for take in stage.plan.takes):
            # Withdrawals can leave a later stage with too few entries for a table.
            least = SYSTEMS[stage.plan.system].entries_a_table
            if stage.plan.is_opening or sum(map(len, qualifiers(competition, stage))) >= least:
                due.append(stage)
            else:
                over.add(stage.number)
    return due


def qualifiers(competition: Competition, stage: StageState) -> list[Tier]:
    """The entries that a later stage takes, best first, in tiers of those who took the same place.

    An entry that two stages would take goes to the first.
    """
    sources = {take.stage for take in stage.plan.takes}
    taken: set[EntryId] = set()
    for other in competition.stages:
        if other is not stage and sources.intersection(take.stage for take in other.plan.takes):
            if other.rounds:
                taken.update(entry for group in other.settled.lineup for entry in group)
            elif other.number < stage.number:
                taken.update(entry for tier in qualifiers(competition, other) for entry, _ in tier)
    tiers = []
    for level in zip_longest(*(_tiers(competition, stage, take) for take in stage.plan.takes), fillvalue=[]):
        tier: list[tuple[EntryId, Hashable]] = []
        for line in (line for lines in level for line in lines):
            if line.entry not in taken:
                taken.add(line.entry)
                tier.append((line.entry, (line.stage, line.group)))
        tiers.append(tier)
    return [tier for tier in tiers if tier]


def misplaced(competition: Competition, stage: StageState) -> tuple[list[EntryId], list[EntryId]]:
    """After a correction: those who should be in a stage that has begun, and those who should not."""
    if stage.plan.is_opening or not stage.rounds:
        return [], []
    playing = {entry for group in stage.settled.lineup for entry in group}
    everyone = {
        entry
        for other in competition.stages[stage.number - 1 :]
        if other.rounds
        for group in other.settled.lineup
        for entry in group
    }
    due = {
        line.entry
        for take in stage.plan.takes
        for tier in _tiers(competition, stage, take, everyone)
        for line in tier
    }
    return sorted(due - playing), sorted(playing - due)


def cuts_needed(competition: Competition) -> Iterator[tuple[StageState, list[EntryId]]]:
    """In the stages that are over, each set of level entries that has yet to cut the cards."""
    for stage in competition.stages:
        if stage.plan.is_knockout or not stage.rounds or not _is_over(competition, stage):
            continue
        if any(len(fixture.results) < fixture.tables for fixture in stage.fixtures):
            continue
        for table in competition.tables(stage):
            if table and TieBreak.CUT in table[0].row.tie_breaks:
                for _, lines in groupby(table, lambda line: line.group_rank):
                    if len(level := [line.entry for line in lines]) > 1:
                        yield stage, level


def _is_over(competition: Competition, stage: StageState) -> bool:
    has_handed_on = any(
        later.rounds and take.stage == stage.number and take.first == 1
        for later in competition.stages
        for take in later.plan.takes
    )
    return has_handed_on or all(competition.is_group_over(stage, g) for g in competition.groups(stage))


def _are_out(competition: Competition, stage: StageState, take: Take) -> bool:
    """Whether a knockout that goes on has already put out the entries in these places, as for a plate."""
    source = competition.stage(take.stage)
    if not (source.plan.is_knockout and source.rounds) or stage.plan.division:
        return False
    left = [sum(line.still_in for line in table) for table in competition.tables(source)]
    return take.first > (max(left) if take.per_group else sum(left))


def _tiers(
    competition: Competition, stage: StageState, take: Take, present: Collection[EntryId] = ()
) -> list[list[Line]]:
    """The `present` count as there even if they have since left."""
    source, entries = competition.stage(take.stage), competition.entries

    def is_there(line: Line) -> bool:
        return entries[line.entry].is_present or line.entry in present

    def holds_a_place(line: Line) -> bool:
        if stage.plan.division and entries[line.entry].division != stage.plan.division:
            return False
        # In a knockout an absent entry keeps its place, or the losers would move up among the winners.
        is_replaced = source.scheme.replace_qualifiers and not source.plan.is_knockout
        return is_there(line) or not is_replaced

    tables = []
    for table in competition.tables(source):
        kept = [replace(line, group_rank=place) for place, line in enumerate(filter(holds_a_place, table), 1)]
        tables.append(kept[take.places] if take.per_group else kept)
    order = overall_order(source, tables, competition.seed) if tables else []
    chosen = filter(is_there, order if take.per_group else order[take.places])
    if take.per_group or source.plan.overall == Overall.PLACES:
        by_place = sorted(chosen, key=lambda line: line.group_rank)
        return [list(tier) for _, tier in groupby(by_place, lambda line: line.group_rank)]
    return [[line] for line in chosen]
