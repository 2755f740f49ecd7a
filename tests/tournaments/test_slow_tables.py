"""Drawing the next round while a table still plays."""

import pytest

from accounts.actors import SYSTEM
from games import store
from games.verification import all_discrepancies
from tests.support.tables import get_ready, play_hand
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    meetings,
    open_tables,
    refused,
    row_of,
    start_next_round,
    win_for,
)
from tournaments.formats.results import Result
from tournaments.selectors.progress import Step, next_step
from tournaments.selectors.slow_tables import slow_tables
from tournaments.services import draws, lots, rounds
from tournaments.services.reseating import swap_in_play
from tournaments.services.results import record_result
from tournaments.services.undoing import undo


def with_a_slow_table(club, entries=4, **settings):
    tournament = make_tournament(club, entries, **settings)
    *others, slow = open_tables(start_next_round(tournament))
    for pairing in others:
        result = Result(boards=(1, 1)) if tournament.is_duplicate else win_for(0)
        record_result(pairing, result, by=SYSTEM)
    return tournament, slow


def draw_early(tournament, slow, *levels):
    return draws.draw_round(tournament, by=SYSTEM, so_far={slow.pk: Result(levels=levels)} if levels else {})


@pytest.mark.parametrize(("levels", "leaders"), [(("9", "5"), {1, 2}), (("5", "9"), {1, 3})])
@pytest.mark.slow
def test_the_draw_goes_by_the_present_score_and_the_standings_do_not(club, levels, leaders):
    tournament, slow = with_a_slow_table(club)
    draft = draw_early(tournament, slow, *levels)
    assert meetings(draft)[0] == leaders
    assert meetings(draws.redraw_round(draft, by=SYSTEM))[0] == leaders
    assert [row_of(tournament, number).match_points for number in (2, 3)] == [0, 0]
    assert next_step(tournament).step == Step.RESULTS


def test_the_draft_waits_for_the_result_and_then_closes_its_round(club):
    tournament, slow = with_a_slow_table(club)
    with refused("results_missing"):
        draws.draw_round(tournament, by=SYSTEM)
    with refused("score_needed"):
        draw_early(tournament, slow)
    draft = draw_early(tournament, slow, "9", "5")
    for too_soon in (rounds.publish_round, rounds.start_round):
        with refused("results_missing"):
            too_soon(draft, by=SYSTEM)
    with refused("results_missing"):
        lots.start_lot(tournament, by=SYSTEM)
    record_result(slow, Result(levels=("T", "6")), by=SYSTEM)
    draft.refresh_from_db()
    assert [table.changed_standing for table in slow_tables(draft)] == [False]
    assert next_step(tournament).step == Step.PUBLISH
    rounds.start_round(draft, by=SYSTEM)
    assert [round.status for round in tournament.rounds.all()] == ["closed", "started"]
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_result_that_changes_the_standings_offers_a_new_draw(club):
    tournament, slow = with_a_slow_table(club)
    draft = draw_early(tournament, slow, "9", "5")
    record_result(slow, Result(levels=("9", "J")), by=SYSTEM)
    assert next_step(tournament).step == Step.REDRAW
    kept = draws.keep_draw(draft, by=SYSTEM)
    assert (meetings(kept)[0], slow_tables(kept)[0].changed_standing) == ({1, 2}, True)
    undo(tournament, by=SYSTEM)
    again = draws.redraw_round(draft, by=SYSTEM)
    assert (meetings(again)[0], slow_tables(again)) == ({1, 3}, [])
    for _step in range(2):
        undo(tournament, by=SYSTEM)
    draft.refresh_from_db()
    assert (draft.is_outdated, slow_tables(draft)[0].changed_standing) == (False, None)


def test_a_level_score_will_do_where_a_result_could_not_be_level(club):
    tournament, slow = with_a_slow_table(club, scoring={"equal_levels": "extra_hand"})
    assert slow_tables(draw_early(tournament, slow, "7", "7"))[0].score.levels == ("7", "7")


def test_a_schedule_needs_no_score(club):
    tournament, slow = with_a_slow_table(club, format="round_robin")
    draw_early(tournament, slow)
    record_result(slow, win_for(1), by=SYSTEM)
    assert next_step(tournament).step == Step.PUBLISH


def test_an_online_table_counts_with_its_running_score(club):
    tournament, slow = with_a_slow_table(club, is_online=True)
    get_ready(slow.match)
    play_hand(slow.match)
    table = store.load(slow.match_id)
    [counted] = slow_tables(draw_early(tournament, slow))
    assert counted.score.levels == table.score.levels != ("2", "2")


def test_a_swap_at_the_slow_table_discards_the_draft_after_asking(club):
    tournament, slow = with_a_slow_table(club)
    draw_early(tournament, slow, "9", "5")
    sides = [entry_numbered(tournament, number) for number in (2, 3)]
    with refused("voids_matches"):
        swap_in_play(slow.round, *sides, by=SYSTEM)
    swap_in_play(slow.round, *sides, by=SYSTEM, confirm_voids=True)
    assert tournament.rounds.count() == 1


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"format": "knockout"}, "decides_who_plays"),
        ({"format": "swiss_knockout", "round_count": 1, "knockout_size": 2}, "decides_who_plays"),
        ({"round_count": 1}, "no_more_rounds"),
        ({"is_duplicate": True, "board_count": 2}, "boards_in_play"),
    ],
)
@pytest.mark.slow
def test_it_is_refused_where_the_slow_table_decides_too_much(club, settings, code):
    tournament, slow = with_a_slow_table(club, **settings)
    with refused(code):
        draw_early(tournament, slow, "9", "5")
