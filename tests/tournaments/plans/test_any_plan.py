"""Seeded random plans, played through the services."""

import os
import random

import pytest

from accounts.actors import SYSTEM
from tests.support.plans import check_seating, draw_anyhow, enter_random_results, random_plan, random_result
from tests.support.tournaments import make_tournament
from tournaments.formats.plan_checks import forecast
from tournaments.formats.results import Result
from tournaments.selectors.brackets import brackets_of
from tournaments.selectors.cross_table import cross_table
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.progress import has_rounds_left, level_meetings, next_step
from tournaments.selectors.standings import ranks_by_round, standings_of
from tournaments.services.attendance import withdraw
from tournaments.services.draws import discard_round
from tournaments.services.results import correct_result, decide_tie, record_result
from tournaments.services.rounds import close_round, finish_tournament, start_round

SEEDS = range(int(os.environ.get("GUANDAN_TEST_PLANS", "8")))


def some_tournament(club, chance):
    entries = chance.randint(8, 17)
    plan = random_plan(chance, entries)
    teams = {"format": "team"} if plan[0]["system"] != "individual" and chance.random() < 0.15 else {}
    return make_tournament(club, entries, plan=plan, scoring={"forfeit_limit": 0}, **teams)


def check_order(tournament):
    rows = standings_of(tournament).rows
    assert len({row.entry.pk for row in rows}) == len(rows) == tournament.entries.count()
    ranks = [row.rank for row in rows if row.rank]
    assert ranks == [ranks.index(rank) + 1 for rank in ranks]
    return rows


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_plan_goes_as_forecast_when_everybody_comes(club, seed):
    chance = random.Random(seed)
    tournament = some_tournament(club, chance)
    expected = forecast(tournament.stage_plans, {"": tournament.entries.count()})
    while has_rounds_left(tournament):
        round = start_round(draw_anyhow(tournament), by=SYSTEM)
        check_seating(round)
        for pairing in round.pairings.filter(result=None):
            # Side 0 has not lost before a grand final, so there is no second one. Teams are never level.
            won = ("K", chance.choice("2345"))
            flip = not pairing.node.startswith("grand") and (pairing.meeting + seed) % 2
            record_result(pairing, Result(levels=won[::-1] if flip else won), by=SYSTEM)
        close_round(round, by=SYSTEM)
    tables = published_pairings(tournament).filter(slot=0).exclude(table=None)
    for stage in expected:
        # Where one stage takes places in each group and another overall, an entry goes to the first.
        modes = {take.per_group for other in tournament.stage_plans for take in other.takes}
        if len(modes) < 2:
            assert tables.filter(stage_number=stage.stage.number).count() == sum(stage.meetings), stage
    assert all(row.rank and not row.still_in for row in check_order(tournament))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_plan_ends_whoever_leaves_and_whatever_is_corrected(club, seed):
    chance = random.Random(1000 + seed)
    tournament = some_tournament(club, chance)
    for _ in range(40):
        if not has_rounds_left(tournament):
            break
        round = draw_anyhow(tournament)
        if chance.random() < 0.15:
            discard_round(round, by=SYSTEM)
            round = draw_anyhow(tournament)
        if chance.random() < 0.2 and tournament.entries.filter(status="active").count() > 6:
            withdraw(chance.choice(list(tournament.entries.filter(status="active"))), by=SYSTEM)
        round = start_round(round, by=SYSTEM)
        check_seating(round)
        enter_random_results(round, chance)
        if chance.random() < 0.3:
            correct_one(tournament, chance)
            for pairing in level_meetings(round):
                decide_tie(pairing, 0, by=SYSTEM, confirm_voids=True)
        check_order(tournament)
        assert next_step(tournament).text
    assert not has_rounds_left(tournament)
    finish_tournament(tournament, by=SYSTEM)
    rows = check_order(tournament)
    assert [row.standing.entry for row in cross_table(tournament).rows] == [row.entry for row in rows]
    assert all(bracket.seeded for bracket in brackets_of(tournament))
    for number in ranks_by_round(tournament):
        assert standings_of(tournament, number).after_round == number


def correct_one(tournament, chance):
    pairing = chance.choice(list(published_pairings(tournament).exclude(table=None)))
    if (result := random_result(chance)) != pairing.result.value:
        correct_result(
            pairing, result, by=SYSTEM, reason="记错", replaces=pairing.result_id, confirm_voids=True
        )
