"""Reading a tournament into the plain values that `formats` works on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter

from tournaments.formats import results
from tournaments.formats.competition import Competition, Meetings
from tournaments.formats.duplicate import from_the_open_room, score_pairs, score_teams
from tournaments.formats.plan import Draw
from tournaments.formats.results import Fixture, Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.state import EntryState, StageState
from tournaments.models import Entry, Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.entries import SEED_ORDER
from tournaments.selectors.tournaments import penalties_of


def competition_of(
    tournament: Tournament, *, with_results: bool = True, supposing: Mapping[int, Result | None] = {}
) -> Competition:
    """What has happened in the rounds that have started. It is read afresh, so services may use it.

    Without results it has only the plan, the rounds and what their draws settled. `supposing` gives some
    pairings another result than they have.
    """
    stages, started, in_play = _stages(tournament)
    meetings = Meetings(tournament.tables_per_meeting, tournament.has_rooms)
    if not with_results:
        return Competition(stages, [], tournament.seed, meetings)
    _read_fixtures(stages, started, meetings.tables, supposing)
    for stage in stages if tournament.is_duplicate else ():
        _score_boards(tournament, stage, in_play)
    penalties = penalties_of(tournament).values_list(
        "stage__number", "entry", "round_number", "match_points", "level_points"
    )
    for number, entry, round_number, match_points, level_points in penalties:
        stages[number - 1].penalties.append(results.Penalty(entry, round_number, match_points, level_points))
    # Last, so that every entry of a fixture is among them.
    return Competition(stages, _entries(tournament), tournament.seed, meetings)


def with_result(scheme: Scheme, fixture: Fixture, slot: int, result: Result, *, rooms: bool) -> Fixture:
    """A finished fixture as it would be with this result at one of its tables."""
    tables = list(fixture.results)
    tables[slot] = from_the_open_room(result, slot) if rooms else result
    changed = replace(fixture, results=tuple(tables))
    return score_teams(scheme, changed) if rooms else changed


def _stages(tournament: Tournament) -> tuple[list[StageState], dict[int, int], set[int]]:
    """Also the numbers of the rounds that have started, by id, and of those that are in play."""
    # The rounds first: a stage that has one then has what its draw settled, whatever is drawn meanwhile.
    published = tournament.rounds.exclude(status=Round.Status.DRAFT)
    rounds = list(published.values_list("pk", "number", "stage_numbers", "status", "completed_at"))
    stored = {stage.number: stage for stage in tournament.stages.all()}
    stages = []
    for plan in tournament.stage_plans:
        stage = StageState(plan, tournament.match_settings(plan.number).scheme)
        if row := stored.get(plan.number):
            stage.settled, stage.hand_groups, stage.cuts = row.settled, row.hand_groups, row.cuts
        stages.append(stage)
    started, in_play = {}, set()
    for pk, number, stage_numbers, status, completed_at in rounds:
        if max(stage_numbers) > len(stages):
            continue  # The caller's tournament was read before this stage was added.
        for stage in (stages[each - 1] for each in stage_numbers):
            stage.is_published = bool(stage.settled.lineup or stage.settled.round_count)
            stage.rounds += [] if status == Round.Status.PUBLISHED else [number]
        if status != Round.Status.PUBLISHED:
            started[pk] = number
            in_play |= set() if completed_at else {number}
    return stages, started, in_play


def _entries(tournament: Tournament) -> list[EntryState]:
    entries = tournament.entries.exclude(status=Entry.Status.WAITING).order_by(*SEED_ORDER)
    rows = entries.values_list("pk", "club", "division", "status", "checked_in", "fixed_table")
    # Few entries have these, and reading them from every row would take longer than all the rest.
    unusual = entries.exclude(sits_out=[], carried_match_points=0, carried_level_points=0)
    extras = {
        pk: (sits_out, match_points, level_points)
        for pk, sits_out, match_points, level_points in unusual.values_list(
            "pk", "sits_out", "carried_match_points", "carried_level_points"
        )
    }
    active, disqualified = Entry.Status.ACTIVE.value, Entry.Status.DISQUALIFIED.value
    states = []
    for pk, club, division, status, checked_in, table in rows:
        is_present = status == active and (checked_in or not tournament.requires_check_in)
        flags = (status == active, is_present, status == disqualified)
        states.append(EntryState(pk, club, division, *flags, table, *extras.get(pk, ())))
    return states


def _read_fixtures(
    stages: list[StageState],
    started: dict[int, int],
    tables_a_meeting: int,
    supposing: Mapping[int, Result | None],
) -> None:
    read = cache(ResultRecord.read)
    pairings = Pairing.objects.filter(round__in=list(started))
    # Asked for apart, because one column that needs converting makes Django rebuild every row.
    void = set(pairings.filter(is_void=True).values_list("pk", flat=True))
    rows = pairings.values_list(
        *("round", "meeting", "stage_number", "group", "node", "decider"),
        *("first", "first_partner", "second", "second_partner", "pk"),
        *(f"result__{column}" for column in ResultRecord.COLUMNS),
    )
    for (round_id, _), grouped in groupby(rows, itemgetter(0, 1)):
        tables = list(grouped)
        stage_number, group, node, decider, first, first_partner, second, second_partner, pk = tables[0][2:11]
        stage = stages[stage_number - 1]
        if node and stage.plan.draw == Draw.LOT:
            stage.drawn.setdefault((group or 1) - 1, []).append((node, first, second))
        if pk in void:
            continue
        sides = (
            (first, first_partner) if first_partner else (first,),
            (second, second_partner) if second_partner else (second,) if second else (),
        )
        played: tuple[Result, ...] = ()
        for row in tables:
            if result := supposing.get(row[10]) or (row[11] and read(*row[11:])):
                played += (result,)
        fixture = Fixture(started[round_id], sides, played, decider, None, tables_a_meeting)
        stage.fixtures.append(fixture)
        if node:
            stage.nodes[(group or 1) - 1, node] = fixture


def _score_boards(tournament: Tournament, stage: StageState, in_play: set[int]) -> None:
    """A round in play gets no results, so nothing that is worked out from them can give a board away."""
    scored: list[Fixture] = []
    for number, fixtures in groupby(stage.fixtures, attrgetter("round")):
        if number in in_play:
            scored += [replace(fixture, results=()) for fixture in fixtures]
        elif tournament.has_rooms:
            scored += [with_result(stage.scheme, each, 1, each.results[1], rooms=True) for each in fixtures]
        else:
            scored += score_pairs(stage.scheme, list(fixtures), tournament.board_count)
    by_sides = {(fixture.round, fixture.sides): fixture for fixture in scored}
    stage.fixtures = scored
    stage.nodes = {key: by_sides[old.round, old.sides] for key, old in stage.nodes.items()}
