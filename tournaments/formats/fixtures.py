"""The rounds of a stage that are known before they are drawn."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from tournaments.formats.competition import Competition, Group
from tournaments.formats.draws import Pairing
from tournaments.formats.state import StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.base import GroupRound
from tournaments.formats.systems.scheduled import Scheduled


class ComingRound(NamedTuple):
    """`number` counts the stage's own rounds, from 1. `groups` has the pairings by group, from 0."""

    number: int
    day: date | None
    groups: dict[int, list[Pairing]]


def coming_rounds(competition: Competition, stage: StageState) -> Iterator[ComingRound]:
    """Those after the ones that have started. They are made as they are read, so a caller can stop early."""
    if not stage.is_published or stage.plan.is_knockout:
        return
    ahead = {group.number: _rounds_of(competition, stage, group) for group in competition.groups(stage)}
    length = competition.length(stage)
    for index in range(len(stage.rounds), length):
        playing = ((number, pairings) for number, rounds in ahead.items() if (pairings := next(rounds, None)))
        groups = dict(islice(playing, 1 if stage.plan.in_turn else None))
        if not groups:
            return
        yield ComingRound(index + 1, stage.plan.date_of(index, length), groups)


def _rounds_of(competition: Competition, stage: StageState, group: Group) -> Iterator[list[Pairing]]:
    system, settled = SYSTEMS[stage.plan.system], stage.settled
    played, length = group.rounds_played, competition.group_length(stage, group.number, len(group.entries))
    if group.number < len(settled.schedules):
        for tables in settled.schedules[group.number][played:length]:
            yield [Pairing(sides) for sides in tables]
    elif isinstance(system, Scheduled) and played < length:
        club_sizes = settled.club_sizes[group.number] if settled.club_sizes else ()
        state = GroupRound(
            stage.plan, group.entries, (), {}, group.fixtures, played, length, 0, club_sizes=club_sizes
        )
        if (unused := system.rounds_to_come(state)) is not None:
            for index in [*unused, *range(played + len(unused), length)][: length - played]:
                yield system.scheduled_round(state, index)
