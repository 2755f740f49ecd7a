from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    enter_results,
    entry_numbered,
    make_tournament,
    meetings,
    play_round,
    refused,
    start_next_round,
    table_of,
)
from tournaments.formats.next_round import NextRound
from tournaments.models import Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.history import decisions_of
from tournaments.selectors.pairings import pairing_by_token, pairings_of, pairings_of_entry
from tournaments.selectors.progress import next_step
from tournaments.services import (
    attendance,
    clock,
    draws,
    entries,
    rounds,
    swaps,
)
from tournaments.services.entries import NewEntry
from tournaments.services.schedule import run_due
from tournaments.wording.reasons import explain, warnings_among


def test_the_next_step_leads_through_the_day(club, organiser):
    tournament = make_tournament(club, 0, round_count=1)
    steps = []

    def note():
        steps.append(next_step(Tournament.objects.get()).step)

    note()
    entries.add_entries(tournament, [NewEntry(["甲", "乙"]), NewEntry(["丙", "丁"])], by=organiser)
    note()
    round = draws.draw_round(tournament, by=organiser)
    for act in (rounds.publish_round, rounds.start_round, clock.pause_round, clock.resume_round):
        note()
        act(round, by=organiser)
    note()
    with refused("results_missing"):
        rounds.close_round(round, by=organiser)
    enter_results(round)
    note()
    rounds.close_round(round, by=organiser)
    note()
    assert steps == [
        "add_entries",
        "draw",
        "publish",
        "start",
        "results",
        "resume",
        "results",
        "close",
        "done",
    ]


def test_a_draft_is_hidden_and_says_why(club):
    tournament = make_tournament(club, 3)
    table, bye = pairings_of(draws.draw_round(tournament, by=SYSTEM))
    assert explain(table.reasons, entries_of(tournament)) == ["Seed 1 against seed 2"]
    assert explain(bye.reasons, {}) == ["The lowest entry that is due a bye (rank 3)"]
    assert (pairing_by_token(table.token), pairings_of_entry(table.first)) == (None, [])
    rounds.publish_round(table.round, by=SYSTEM)
    assert pairing_by_token(table.token) == table
    assert pairings_of_entry(table.first) == [table]


def test_the_same_seed_gives_the_same_draw_and_new_lots_another(club):
    round = draws.draw_round(make_tournament(club, 24, first_round="drawn", seed=5), by=SYSTEM)
    drawn, tokens = meetings(round), [pairing.token for pairing in pairings_of(round)]
    assert meetings(draws.redraw_round(round, by=SYSTEM)) == drawn
    assert meetings(draws.redraw_round(round, by=SYSTEM, new_lots=True)) != drawn
    assert [pairing.token for pairing in pairings_of(round)] == tokens
    with refused("stale"):
        rounds.publish_round(round, by=SYSTEM, revision=round.revision)


@pytest.mark.slow
def test_a_draw_in_another_process_is_the_same_and_so_is_its_refusal(club, monkeypatch):
    tournament = make_tournament(club, 2, round_count=2)
    round = draws.draw_round(tournament, by=SYSTEM)
    monkeypatch.setattr(NextRound, "is_slow", True)
    assert meetings(draws.redraw_round(round, by=SYSTEM)) == [{1, 2}]
    enter_results(rounds.start_round(round, by=SYSTEM))
    with refused("no_pairing_without_rematch"):
        draws.draw_round(tournament, by=SYSTEM)


def test_a_draw_is_refused_if_its_inputs_change_while_it_is_worked_out(club, monkeypatch):
    tournament = make_tournament(club, 4)
    work_out = draws.make_draw

    def while_one_withdraws(*arguments):
        attendance.withdraw(entry_numbered(tournament, 1), by=SYSTEM)
        return work_out(*arguments)

    monkeypatch.setattr(draws, "make_draw", while_one_withdraws)
    with refused("stale"):
        draws.draw_round(tournament, by=SYSTEM)


def test_with_no_pairing_left_the_organiser_allows_a_rematch_or_ends_the_stage(club):
    tournament = make_tournament(club, 2, round_count=3)
    play_round(tournament)
    (rematch,) = pairings_of(draws.draw_round(tournament, by=SYSTEM, allow_repeats=True))
    assert warnings_among(rematch.reasons) == ["Rematch: they met in round 1"]
    assert rounds.end_stage(tournament, by=SYSTEM).status == "finished"
    assert tournament.rounds.count() == 1


def test_a_swap_warns_of_a_rematch(club):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    round = draws.draw_round(tournament, by=SYSTEM)
    two, four = entry_numbered(tournament, 2), entry_numbered(tournament, 4)
    with refused("repeat"):
        swaps.swap_entries(round, two, four, by=SYSTEM)
    assert meetings(round) == [{1, 2}, {3, 4}]
    swaps.swap_entries(round, two, four, by=SYSTEM, allow_repeats=True)
    assert meetings(round) == [{1, 4}, {2, 3}]
    assert {player.entry.number for player in table_of(round, 1).seating} == {1, 4}


def test_a_swap_in_a_knockout_moves_the_bye_too(club):
    tournament = make_tournament(club, 3, format="knockout")
    round = draws.draw_round(tournament, by=SYSTEM)
    swaps.swap_entries(round, entry_numbered(tournament, 1), entry_numbered(tournament, 3), by=SYSTEM)
    assert meetings(round) == [{1, 2}]
    enter_results(rounds.start_round(round, by=SYSTEM))
    assert meetings(start_next_round(tournament)) == [{1, 3}]


def test_a_round_starts_once_at_its_time_in_the_tournaments_zone(club):
    tournament = make_tournament(club, 4, time_zone="America/Toronto")
    round = rounds.schedule_round(
        draws.draw_round(tournament, by=SYSTEM), datetime.fromisoformat("2099-01-01 09:00"), by=SYSTEM
    )
    assert round.starts_at == datetime.fromisoformat("2099-01-01 14:00Z")
    run_due()
    assert Round.objects.get().status == "published"
    rounds.schedule_round(round, timezone.now(), by=SYSTEM)
    run_due()
    run_due()
    assert tournament.decisions.filter(kind="started").count() == 1


def test_rounds_follow_by_themselves_after_the_break(club):
    tournament = make_tournament(club, 4, round_count=2, break_seconds=600)
    enter_results(start_next_round(tournament))
    run_due()
    run_due()
    first, second = tournament.rounds.all()
    assert (first.status, second.status) == ("closed", "published")
    assert tournament.decisions.filter(kind="closed").count() == 1
    assert second.starts_at == first.completed_at + timedelta(minutes=10)
    enter_results(rounds.start_round(second, by=SYSTEM))
    run_due()
    assert Tournament.objects.get().status == "finished"


def test_an_automatic_draw_that_needs_a_decision_waits_for_the_organiser(club):
    tournament = make_tournament(club, 2, round_count=2, break_seconds=0)
    enter_results(start_next_round(tournament))
    run_due()
    assert (tournament.rounds.count(), Tournament.objects.get().advance_at) == (1, None)
    assert decisions_of(tournament)[0].kind == "draw_failed"


def test_the_clock_stops_while_paused_and_takes_added_time(club, referee):
    round = clock.pause_round(start_next_round(make_tournament(club, 2, match_minutes=60)), by=referee)
    ten_minutes = timedelta(minutes=10)
    Round.objects.update(paused_at=round.paused_at - ten_minutes, ends_at=round.ends_at - ten_minutes)
    assert clock.add_time(round, 5, by=referee).seconds_left == pytest.approx(3900, abs=30)
    assert clock.resume_round(round, by=referee).seconds_left == pytest.approx(3900, abs=30)
