from decimal import Decimal

import pytest
from django.db import IntegrityError, transaction

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    enter_results,
    entry_numbered,
    make_tournament,
    meetings,
    open_tables,
    play_round,
    play_to_the_end,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.formats.results import Outcome, Result
from tournaments.models import ResultRecord
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.progress import Step, level_meetings, next_step
from tournaments.selectors.standings import ranks_by_round
from tournaments.services import (
    draws,
    penalties,
    results,
    rounds,
)


def correct(pairing, result, by=SYSTEM, **options):
    pairing.refresh_from_db()
    return results.correct_result(
        pairing, result, by=by, reason="记反了", replaces=pairing.result_id, **options
    )


def test_a_correction_is_a_new_record_and_the_standings_follow(club, referee):
    tournament = make_tournament(club, 4)
    pairing = table_of(play_round(tournament), 1)
    first = pairing.result
    assert row_of(tournament, 1).level_points == 18
    second = correct(pairing, Result(levels=("T", "A+")), referee)

    assert (second.replaces, second.author, second.reason) == (first, referee, "记反了")
    assert row_of(tournament, 1).level_points == 8
    line = describe(tournament, decisions_of(tournament))[0]
    assert (line.text, line.author) == ("Round 1, table 1: corrected K : 8 to 10 : A+.", referee)
    with pytest.raises(IntegrityError), transaction.atomic():
        ResultRecord.objects.update(first_level="2")


def test_a_stale_slip_never_overwrites_a_colleagues(club):
    pairing = table_of(start_next_round(make_tournament(club, 2)), 1)
    first = results.record_result(pairing, win_for(0), by=SYSTEM)
    assert results.record_result(pairing, win_for(0), by=SYSTEM) == first
    with refused("stale"):
        results.record_result(pairing, win_for(1), by=SYSTEM)
    correct(pairing, win_for(1))
    with refused("stale"):
        results.correct_result(pairing, Result(levels=("5", "5")), by=SYSTEM, reason="x", replaces=first.pk)


@pytest.mark.parametrize(
    ("result", "code"),
    [
        (Result(), "levels_required"),
        (Result(Outcome.BYE), "bad_sides"),
        (Result(levels=("5", "5")), "winner_required"),
    ],
)
def test_an_impossible_result_is_refused(club, result, code):
    pairing = table_of(start_next_round(make_tournament(club, 2, format="knockout")), 1)
    with refused(code):
        results.record_result(pairing, result, by=SYSTEM)


def test_a_correction_offers_a_new_draw_until_the_round_starts(club):
    tournament = make_tournament(club, 4)
    pairing = table_of(play_round(tournament), 1)
    round = draws.draw_round(tournament, by=SYSTEM)
    correct(pairing, win_for(1))
    assert next_step(tournament).step == Step.REDRAW
    assert meetings(draws.redraw_round(round, by=SYSTEM)) == [{2, 4}, {1, 3}]
    rounds.start_round(round, by=SYSTEM)
    correct(pairing, win_for(0))
    assert next_step(tournament).step == Step.RESULTS


@pytest.mark.slow
def test_a_knockout_correction_asks_first_and_the_voided_final_is_played_again(club):
    tournament = play_to_the_end(make_tournament(club, 4, format="knockout"))
    semi, final = (table_of(round, 1) for round in tournament.rounds.all())
    correct(semi, Result(levels=("A", "2")))
    with refused("voids_matches") as caught:
        correct(semi, win_for(1))
    assert caught.value.pairings == [final]

    revision = tournament.rounds.last().revision
    correct(semi, win_for(1), confirm_voids=True)
    assert tournament.rounds.last().revision != revision
    tournament.refresh_from_db()
    assert meetings(play_round(tournament)) == [{2, 4}]
    assert [row_of(tournament, number).rank for number in (2, 4, 1, 3)] == [1, 2, 3, 3]
    assert (tournament.status, final.results.count(), list(ranks_by_round(tournament))) == (
        "finished",
        1,
        [1, 3],
    )


@pytest.mark.slow
def test_a_knockout_correction_discards_a_round_that_is_only_drawn(club):
    tournament = make_tournament(club, 4, format="knockout")
    semi = table_of(play_round(tournament), 1)
    draws.draw_round(tournament, by=SYSTEM)
    correct(semi, win_for(1), confirm_voids=True)
    assert meetings(draws.draw_round(tournament, by=SYSTEM)) == [{2, 4}]


def test_teams_level_in_a_knockout_need_a_deciding_hand(club):
    tournament = make_tournament(club, 2, format="team", team_format="knockout")
    round = start_next_round(tournament)
    for side, pairing in enumerate(open_tables(round)):
        results.record_result(pairing, win_for(side), by=SYSTEM)
    assert next_step(tournament).step == Step.DECIDE_TIE
    with refused("tie_undecided"):
        rounds.close_round(round, by=SYSTEM)
    results.decide_tie(level_meetings(round)[0], 1, by=SYSTEM)
    rounds.close_round(round, by=SYSTEM)
    assert row_of(tournament, 2).rank == 1


def test_two_forfeits_remove_a_pair_unless_one_is_corrected(club):
    tournament = make_tournament(club, 4)
    seen = []
    for _ in range(2):
        round = start_next_round(tournament)
        pairing = table_of(round, 4)
        results.record_result(
            pairing, Result(Outcome.FORFEIT, winner=int(pairing.first.number == 4)), by=SYSTEM
        )
        enter_results(round)
        seen.append(entry_numbered(tournament, 4).status)
    correct(pairing, win_for(0))
    assert [*seen, entry_numbered(tournament, 4).status] == ["active", "removed", "active"]


def test_a_penalty_comes_off_the_total_until_it_is_lifted(club, referee):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    entry = entry_numbered(tournament, 1)
    with refused("bad_points"):
        penalties.penalise(entry, by=referee, reason="x", level_points=-1)
    penalty = penalties.penalise(entry, by=referee, reason="暴露牌张", match_points=Decimal("0.5"))
    assert (row_of(tournament, 1).match_points, row_of(tournament, 1).rank) == (Decimal("1.5"), 2)
    penalties.lift_penalty(penalty, by=referee, reason="申诉成立")
    assert row_of(tournament, 1).match_points == 2
    with refused("stale"):
        penalties.lift_penalty(penalty, by=referee, reason="again")


def test_a_preview_that_is_rolled_back_leaves_nothing_in_the_cache(club):
    tournament = make_tournament(club, 2)
    pairing = table_of(start_next_round(tournament), 1)
    with transaction.atomic():
        results.record_result(pairing, win_for(0), by=SYSTEM)
        assert row_of(tournament, 1).wins == 1
        transaction.set_rollback(True)
    results.record_result(pairing, win_for(1), by=SYSTEM)
    assert row_of(tournament, 1).wins == 0
