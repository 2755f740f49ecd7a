"""How far each stage has got in a round, which gives the round its title."""

from enum import StrEnum
from typing import NamedTuple

from tournaments.formats.brackets import Section
from tournaments.formats.competition import Competition
from tournaments.formats.lineups import qualified_count
from tournaments.formats.plan import Draw, System
from tournaments.formats.state import StageState


class Finals(StrEnum):
    """The rounds of a knockout that have names."""

    FINAL = "final"
    SEMI_FINALS = "semi_finals"
    QUARTER_FINALS = "quarter_finals"
    THIRD_PLACE = "third_place"
    GRAND_FINAL = "grand_final"
    RESET = "reset"


_BY_ROUNDS_LEFT = {1: Finals.FINAL, 2: Finals.SEMI_FINALS, 3: Finals.QUARTER_FINALS}


class Phase(NamedTuple):
    """`nth` counts the stage's own rounds. Where groups play in turn, it counts those of `group` (from 1)."""

    stage: int
    nth: int
    finals: str = ""
    group: int | None = None


def next_phase(competition: Competition, stage: StageState) -> Phase:
    """That of the stage's round after those that have started."""
    plan = stage.plan
    if plan.in_turn:
        waiting = (
            group for group in competition.groups(stage) if not competition.is_group_over(stage, group)
        )
        if stage.rounds and (group := next(waiting, None)):
            return Phase(plan.number, group.rounds_played + 1, group=group.number + 1)
        return Phase(plan.number, 1, group=1)
    has_one_winner = plan.is_knockout and not plan.has_groups and competition.survivors(stage) == 1
    return Phase(plan.number, len(stage.rounds) + 1, _finals(competition, stage) if has_one_winner else "")


def _finals(competition: Competition, stage: StageState) -> str:
    is_double = stage.plan.system == System.DOUBLE_KNOCKOUT
    if not stage.rounds:
        return "" if is_double else _with_entries_left(qualified_count(competition, stage))
    knockout, size = competition.knockout(stage, 0), len(stage.settled.lineup[0])
    due = [match.node for match in knockout.playable()]
    if not due:
        return _with_entries_left(len(knockout.survivors()))
    main = next((node for node in due if node.section == Section.MAIN), None)
    if is_double or main is None:
        return due[0].section.value if due[0].section not in (Section.MAIN, Section.LOSERS) else ""
    if stage.plan.draw == Draw.LOT:
        earlier = (match.node for match in knockout.matches.values() if match.node.column < main.column)
        return _with_entries_left(size - sum(node.section == Section.MAIN for node in earlier))
    return _BY_ROUNDS_LEFT.get((size - 1).bit_length() - main.column + 1, "")


def _with_entries_left(count: int) -> str:
    return _BY_ROUNDS_LEFT.get((count - 1).bit_length(), "")
