"""One order over all the stages."""

from dataclasses import dataclass

from tournaments.formats.competition import Competition
from tournaments.formats.results import EntryId
from tournaments.formats.stage_order import Line
from tournaments.formats.state import StageState


@dataclass(slots=True)
class Placed:
    """`lines` are its places in the stages that it reached, in order. With none, it has no rank."""

    entry: EntryId
    lines: list[Line]
    rank: int | None = None


def final_order(competition: Competition, after_round: int | None = None) -> list[Placed]:
    """Every entry, best first: now, or as things stood after a round.

    The opening stages follow each other. A later stage orders its own entries, which stand together: at
    the head of the stage that they came from if it takes first place, or else where the best of them stood.
    The disqualified come after the rest, and those who never took part come last.
    """
    placed = {entry: Placed(entry, []) for entry in competition.entries}
    order: list[Placed] = []
    as_listed: dict[EntryId, int] = {}
    for stage in competition.stages:
        if not (stage.plan.is_opening or stage.has_begun(after_round)):
            continue
        lines = competition.order(stage, after_round)
        if stage.plan.is_opening:
            listed = (line.entry for table in competition.tables(stage, after_round) for line in table)
            as_listed |= {entry: place for place, entry in enumerate(listed)}
        else:
            lines = sorted(lines, key=lambda line: (line.rank, as_listed.get(line.entry, 0)))
        order = _with_stage(order, stage, [placed[line.entry] for line in lines])
        for line in lines:
            placed[line.entry].lines.append(line)
    order.sort(key=lambda each: competition.entries[each.entry].is_disqualified)
    first_places: dict[tuple[bool, int, int], int] = {}
    for place, each in enumerate(order, 1):
        last = each.lines[-1]
        key = (competition.entries[each.entry].is_disqualified, last.stage, last.rank)
        each.rank = first_places.setdefault(key, place)
    return order + [each for each in placed.values() if not each.lines]


def _with_stage(order: list[Placed], stage: StageState, members: list[Placed]) -> list[Placed]:
    entries = {each.entry for each in members}
    leads = {take.stage for take in stage.plan.takes if take.first == 1 and not stage.plan.division}
    starts = (
        position
        for position, each in enumerate(order)
        if each.entry in entries or (leads and each.lines[-1].stage in leads)
    )
    start = len(order) if stage.plan.is_opening else next(starts, len(order))
    before, after = (
        [each for each in part if each.entry not in entries] for part in (order[:start], order[start:])
    )
    return before + members + after
