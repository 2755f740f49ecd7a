"""Drawing a round that `next_round` has prepared, and giving its meetings their tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from tournaments.formats.draws import Pairing, Reason, ReasonCode
from tournaments.formats.next_round import NextRound
from tournaments.formats.results import EntryId, Fixture
from tournaments.formats.state import Schedule, Settled
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.base import Given, GroupRound


@dataclass(frozen=True, slots=True)
class Meeting:
    """`group` counts from 1, and is None in a stage without groups. `table` is the first of its tables."""

    pairing: Pairing
    stage: int
    group: int | None = None
    table: int | None = None


@dataclass(frozen=True, slots=True)
class RoundDraw:
    """`meetings` are in order of table, then byes and rests. `settled` is by the number of the stage."""

    meetings: list[Meeting]
    settled: dict[int, Settled]


def draw_round(round: NextRound) -> RoundDraw:
    """The slow part of a draw. Raises `DrawError`."""
    meetings: list[Meeting] = []
    settled = {}
    for stage in round.stages:
        schedules = list(stage.settled.schedules)
        for number, group in stage.groups.items():
            if group.stage.in_advance:
                schedules += [[] for _ in range(number + 1 - len(schedules))]
                pairings, schedules[number] = _in_advance(group, schedules[number])
            else:
                pairings = SYSTEMS[group.stage.system].draw(group)
            pairings = _as_given(pairings, group.given)
            label = number + 1 if group.stage.has_groups else None
            meetings += [
                Meeting(each, stage.number, label) for each in pairings + stage.rests.get(number, [])
            ]
        settled[stage.number] = replace(stage.settled, schedules=schedules)
    return RoundDraw(with_tables(meetings, round.given, round.fixed_tables, round.tables_a_meeting), settled)


def with_tables(
    meetings: Sequence[Meeting], given: Sequence[Given], fixed_tables: Mapping[EntryId, int], width: int
) -> list[Meeting]:
    """One run of table numbers: first as on paper, then where entries are held, then in the draw's order.

    Teams meet at `width` neighbouring tables, and a paper draw numbers their meetings.
    """
    playing = [meeting for meeting in meetings if meeting.pairing.sides[1]]
    on_paper = {table.entries: table.table for table in given}
    places = {
        index: place for index, each in enumerate(playing) if (place := on_paper.get(each.pairing.entries))
    }
    taken = set(places.values())
    for index, meeting in enumerate(playing) if fixed_tables else ():
        held = sorted(fixed_tables[entry] for entry in meeting.pairing.entries if entry in fixed_tables)
        wanted = (place for table in held if (place := (table - 1) // width + 1) not in taken)
        if index not in places and (place := next(wanted, None)):
            places[index] = place
            taken.add(place)
    free: Iterator[int] = (place for place in count(1) if place not in taken)
    seated = [
        replace(meeting, table=((places.get(index) or next(free)) - 1) * width + 1)
        for index, meeting in enumerate(playing)
    ]
    resting = (meeting for meeting in meetings if not meeting.pairing.sides[1])
    return sorted(seated, key=lambda meeting: meeting.table or 0) + list(resting)


def _as_given(pairings: list[Pairing], given: Sequence[Given]) -> list[Pairing]:
    """A table that a bracket or a schedule already had takes its sides from the paper, and says so."""
    sides, on_paper = {table.entries: table.sides for table in given}, Reason(ReasonCode.ON_PAPER)
    return [
        replace(pairing, sides=sides[pairing.entries], reasons=(on_paper,))
        if sides and pairing.entries in sides and on_paper not in pairing.reasons
        else pairing
        for pairing in pairings
    ]


def _in_advance(group: GroupRound, schedule: Schedule) -> tuple[list[Pairing], Schedule]:
    """This round and the whole schedule. The rounds to come are drawn again only if a paper draw departs."""
    if group.index < len(schedule):
        pairings = [Pairing(sides, (Reason(ReasonCode.IN_ADVANCE),)) for sides in schedule[group.index]]
        if {table.entries for table in group.given} <= {pairing.entries for pairing in pairings}:
            return pairings, schedule
    rounds = []
    for index in range(group.index, group.length):
        rounds.append(SYSTEMS[group.stage.system].draw(replace(group, index=index)))
        number = 1 + max((fixture.round for fixture in group.fixtures), default=0)
        fixtures = [*group.fixtures, *(Fixture(number, pairing.sides) for pairing in rounds[-1])]
        group = replace(group, fixtures=fixtures, given=())
    drawn = [[pairing.sides for pairing in pairings] for pairings in rounds]
    return rounds[0], schedule[: group.index] + drawn
