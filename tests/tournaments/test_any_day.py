"""Seeded days of random mishaps. Each is either refused or leaves a tournament that can be finished."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from accounts.actors import SYSTEM
from core.errors import Refused
from tests.support.tournaments import make_tournament, meetings, open_tables, win_for
from tournaments.formats.results import Outcome, Result
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.cross_table import cross_table
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.progress import Step, level_meetings, next_step
from tournaments.selectors.standings import ranks_by_round, standings_of
from tournaments.services import attendance, draws, entries, results, rounds, swaps

_DEAD_ENDS = ("no_pairing_without_rematch", "no_new_partners", "too_few_entries")


def any_result(chance):
    side = chance.randrange(2)
    return chance.choice(
        [*[win_for(side)] * 8, Result(Outcome.FORFEIT, winner=side), Result(Outcome.BOTH_ABSENT)]
    )


def mishap(tournament, chance):
    one, other = chance.sample(list(tournament.entries.all()), 2)
    round = tournament.rounds.last()
    played = list(published_pairings(tournament).exclude(result=None))
    match chance.choice(["leave", "return", "join", "rest", "swap", "discard", "correct", "correct"]):
        case "leave":
            attendance.withdraw(one, by=SYSTEM)
        case "return":
            attendance.bring_back(one, by=SYSTEM)
        case "join":
            entries.add_entry(tournament, entries.NewEntry(["某"] * tournament.players_per_entry), by=SYSTEM)
        case "rest":
            attendance.sit_out(one, chance.randint(1, 4), by=SYSTEM)
        case "swap" if round:
            swaps.swap_entries(round, one, other, by=SYSTEM)
        case "discard" if round:
            draws.discard_round(round, by=SYSTEM)
        case "correct" if played:
            pairing = chance.choice(played)
            results.correct_result(
                pairing,
                any_result(chance),
                by=SYSTEM,
                reason="x",
                replaces=pairing.result_id,
                confirm_voids=True,
            )


def take_the_next_step(tournament, chance):
    todo = next_step(tournament)
    match todo.step:
        case Step.DRAW:
            draws.draw_round(tournament, by=SYSTEM)
        case Step.REDRAW:
            chance.choice([draws.redraw_round, draws.keep_draw])(todo.round, by=SYSTEM)
        case Step.PUBLISH | Step.START:
            rounds.start_round(todo.round, by=SYSTEM)
        case Step.RESULTS:
            for pairing in open_tables(todo.round)[:3]:
                results.record_result(pairing, any_result(chance), by=SYSTEM)
        case Step.DECIDE_TIE:
            results.decide_tie(level_meetings(todo.round)[0], chance.randrange(2), by=SYSTEM)
        case Step.CLOSE:
            rounds.close_round(todo.round, by=SYSTEM)
        case Step.FINISH:
            rounds.finish_tournament(tournament, by=SYSTEM)


@pytest.mark.slow
@pytest.mark.parametrize(
    "format", ["swiss_knockout", "groups_knockout", "double_knockout", "individual", "team"]
)
def test_the_next_step_always_leads_to_the_end(club, format):
    chance = random.Random(format)
    tournament = make_tournament(
        club,
        chance.randint(6, 8),
        format=format,
        seed=1,
        third_place=True,
        team_format=chance.choice(["swiss", "knockout", "double_knockout", "groups_knockout"]),
    )
    for _ in range(300):
        if chance.random() < 0.6:
            with suppress(Refused):
                mishap(tournament, chance)
        try:
            take_the_next_step(tournament, chance)
        except Refused as refusal:
            if refusal.code not in _DEAD_ENDS:
                raise
            rounds.end_stage(
                tournament, by=SYSTEM
            ) if refusal.code != "too_few_entries" else rounds.finish_tournament(tournament, by=SYSTEM)
        tournament.refresh_from_db()
        if tournament.status == "finished":
            break

    assert tournament.status == "finished"
    assert (
        len(standings_of(tournament).rows) == len(cross_table(tournament).rows) == tournament.entries.count()
    )
    assert ranks_by_round(tournament)
    assert describe(tournament, decisions_of(tournament))
    met = Counter()
    for round in tournament.rounds.all():
        tables = set(map(frozenset, meetings(round)))
        assert sum(map(len, tables)) == len(frozenset().union(*tables))
        met.update(table for table in tables if len(table) == 2 and not round.stages[0].is_knockout)
    assert max(met.values(), default=1) == 1
    if bracket := bracket_of(tournament):
        assert {match.status for match in bracket.matches} <= {"decided", "skipped"}
