"""What officials settle about a stage by hand, and what a correction has unsettled."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.formats.advancement import cuts_needed, misplaced
from tournaments.formats.competition import Competition
from tournaments.formats.groups import group_count
from tournaments.formats.lineups import stage_entries
from tournaments.formats.plan import StagePlan
from tournaments.formats.state import StageState
from tournaments.formats.tie_breaks import TieBreak
from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entries_of, with_members
from tournaments.selectors.results import competition_of


@dataclass(frozen=True, slots=True)
class Dealing:
    """The entries that a stage is to have, by number, and the groups that they have been given by hand."""

    stage: StagePlan
    entries: list[Entry]
    groups: list[list[Entry]]

    @property
    def undealt(self) -> list[Entry]:
        dealt = {entry for group in self.groups for entry in group}
        return [entry for entry in self.entries if entry not in dealt]


@dataclass(frozen=True, slots=True)
class Cut:
    """Entries that only a cut of the cards parts, best first once it `is_made`. `rank` is the best place."""

    stage: StagePlan
    group: int | None
    rank: int
    entries: list[Entry]
    is_made: bool


@dataclass(frozen=True, slots=True)
class Misplaced:
    """A stage that began before a correction changed who qualifies for it."""

    stage: StagePlan
    missing: list[Entry]
    extra: list[Entry]


def numbered_stage(competition: Competition, number: int) -> StageState:
    if not 1 <= number <= len(competition.stages):
        raise Refused("no_such_stage", _("The plan has no stage %(number)s.") % {"number": number})
    return competition.stage(number)


def stage_to_deal(competition: Competition, number: int) -> StageState:
    stage = numbered_stage(competition, number)
    if stage.rounds:
        raise Refused("stage_started", _("This stage has started, so its groups stand."))
    if not stage.plan.can_be_dealt:
        raise Refused("no_groups", _("This stage has no groups to deal."))
    return stage


def dealing_of(tournament: Tournament, number: int) -> Dealing:
    """Those who have yet to check in can be given a group too."""
    competition, entries = competition_of(tournament), entries_of(tournament)
    stage = stage_to_deal(competition, number)
    if stage.plan.is_opening:
        ids = {entry.id for entry in competition.field(stage) if entry.is_active}
    else:
        ids = set(stage_entries(competition, stage))
    groups = [[entries[pk] for pk in group if pk in ids] for group in stage.hand_groups]
    groups += [[] for _group in range(group_count(stage.plan, len(ids)) - len(groups))]
    return Dealing(stage.plan, [entry for pk, entry in entries.items() if pk in ids], groups)


def cuts_of(tournament: Tournament) -> list[Cut]:
    """Those that are needed, then those that have been made and still decide places."""
    competition, entries = competition_of(tournament), entries_of(tournament)
    found = [(stage, level, False) for stage, level in cuts_needed(competition)]
    waiting = {(stage.number, entry) for stage, level, _is_made in found for entry in level}
    for stage in competition.stages:
        for cut in {frozenset(cut): cut for cut in stage.cuts}.values():
            if (stage.number, cut[0]) not in waiting and sorted(cut) == level_with(
                competition, stage, cut[0]
            ):
                found.append((stage, cut, True))
    lines = {
        (stage.number, line.entry): line
        for stage in {stage for stage, _level, _is_made in found}
        for line in competition.order(stage)
    }
    cuts = []
    for stage, level, is_made in found:
        best = lines[stage.number, level[0]]
        group = best.group + 1 if stage.plan.has_groups else None
        cuts.append(Cut(stage.plan, group, best.group_rank, [entries[pk] for pk in level], is_made))
    return cuts


def level_with(competition: Competition, stage: StageState, entry: int) -> list[int]:
    """Those whom only the cut, which ends the order, can part from this entry."""
    for table in competition.tables(stage) if stage.rounds else ():
        for own in (
            line.row for line in table if line.entry == entry and TieBreak.CUT in line.row.tie_breaks
        ):
            return sorted(line.entry for line in table if line.row.key[:-1] == own.key[:-1])
    return []


def misplaced_in(tournament: Tournament) -> list[Misplaced]:
    later = {stage.number for stage in tournament.stage_plans if stage.takes}
    started = tournament.rounds.exclude(started_at=None).values_list("stage_numbers", flat=True)
    if not later or later.isdisjoint(number for numbers in started for number in numbers):
        return []
    competition, found = competition_of(tournament), []
    for stage in competition.stages:
        if any(sides := misplaced(competition, stage)):
            missing, extra = (with_members(tournament.entries.filter(pk__in=ids)) for ids in sides)
            found.append(Misplaced(stage.plan, missing, extra))
    return found
