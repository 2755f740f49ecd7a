import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    meetings,
    play_round,
    play_to_the_end,
    refused,
    row_of,
    start_next_round,
    table_of,
)
from tournaments.formats.results import Outcome, Result
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import Step, next_step
from tournaments.selectors.standings import standings_of
from tournaments.services import (
    attendance,
    draws,
    entries,
    lineups,
    rounds,
)
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot
from tournaments.services.tournaments import update_tournament


def statuses(tournament):
    return list(tournament.entries.values_list("status", flat=True))


def test_the_waiting_list_fills_places_in_turn(club, organiser):
    tournament = make_tournament(club, 2, capacity=2, signup_open=True)
    for names in (["甲", "乙"], ["丙", "丁"]):
        entries.sign_up(tournament, NewEntry(names), by=SYSTEM)
    assert statuses(tournament) == ["active", "active", "waiting", "waiting"]
    assert len(standings_of(tournament).rows) == 2

    left = attendance.withdraw(entry_numbered(tournament, 1), by=organiser)
    assert statuses(tournament) == ["withdrawn", "active", "active", "waiting"]
    assert attendance.bring_back(left, by=organiser).status == "waiting"
    update_tournament(tournament, by=organiser, capacity=None)
    assert statuses(tournament) == ["active"] * 4


def test_sign_up_must_be_open(club):
    with refused("signup_closed"):
        entries.sign_up(make_tournament(club, 0), NewEntry(["甲", "乙"]), by=SYSTEM)


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (NewEntry(["甲"]), "wrong_size"),
        (NewEntry(["甲", " "]), "name_required"),
        (NewEntry(["甲", "乙" * 61]), "too_long"),
        (NewEntry(["甲", Bot()]), "no_bots"),
        (NewEntry(["甲", "乙"], number=1), "number_taken"),
        (NewEntry(["甲", "乙"], seed=0), "bad_number"),
    ],
)
def test_a_bulk_add_is_all_or_nothing(club, bad, code):
    tournament = make_tournament(club, 1)
    with refused(code):
        entries.add_entries(tournament, [NewEntry(["丙", "丁"]), bad], by=SYSTEM)
    assert (tournament.entries.count(), club.memberships.count()) == (1, 2)


def test_a_person_is_in_one_entry_at_a_time(club, players):
    tournament = make_tournament(club, 1, people=players[:2])
    with refused("already_entered"):
        entries.add_entry(tournament, NewEntry(players[1:3]), by=SYSTEM)
    left = attendance.withdraw(entry_numbered(tournament, 1), by=players[0])
    entries.add_entry(tournament, NewEntry(players[1:3]), by=SYSTEM)
    with refused("already_entered"):
        attendance.bring_back(left, by=SYSTEM)


def test_only_those_checked_in_are_drawn_in_order_of_seed(club, referee):
    tournament = make_tournament(club, 5, requires_check_in=True)
    entries.set_seeds(tournament, [entry_numbered(tournament, n) for n in (2, 4)], by=SYSTEM)
    assert next_step(tournament).step == Step.CHECK_IN
    attendance.check_in_all(tournament, by=referee)
    attendance.check_in(entry_numbered(tournament, 3), by=referee, present=False)
    assert meetings(draws.draw_round(tournament, by=SYSTEM)) == [{2, 5}, {4, 1}]


def test_an_entry_that_has_played_is_never_deleted(club):
    tournament = make_tournament(club, 3)
    entries.delete_entry(entry_numbered(tournament, 3), by=SYSTEM)
    play_round(tournament)
    with refused("has_played"):
        entries.delete_entry(entry_numbered(tournament, 1), by=SYSTEM)
    assert tournament.entries.count() == 2


@pytest.mark.slow
def test_leaving_and_returning_earns_no_bye(club):
    tournament = make_tournament(club, 7)
    left = attendance.withdraw(entry_numbered(tournament, 7), by=SYSTEM)
    play_round(tournament)
    attendance.bring_back(left, by=SYSTEM)
    assert {7} not in meetings(play_round(tournament))
    assert row_of(tournament, 7).byes == 0


def test_sitting_out_scores_nothing_and_is_no_bye(club):
    tournament = make_tournament(club, 5)
    attendance.sit_out(entry_numbered(tournament, 1), 1, by=SYSTEM)
    rest = table_of(play_round(tournament), 1)
    assert (rest.is_rest, rest.is_bye, rest.result.outcome) == (True, False, "sat_out")
    assert row_of(tournament, 1).match_points == 0
    with refused("round_started"):
        attendance.sit_out(entry_numbered(tournament, 2), 1, by=SYSTEM)


@pytest.mark.slow
def test_a_latecomer_takes_the_byes_of_a_round_robin(club):
    tournament = make_tournament(club, 3, format="round_robin")
    play_round(tournament)
    entries.add_entry(tournament, NewEntry(["甲", "乙"]), by=SYSTEM)
    with refused("schedule_full"):
        entries.add_entry(tournament, NewEntry(["丙", "丁"]), by=SYSTEM)
    play_to_the_end(tournament)
    played = [met for round in tournament.rounds.all() for met in meetings(round)]
    assert sorted(map(sorted, played)) == [[1], [1, 2], [1, 3], [2, 3], [2, 4], [3, 4]]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["round_robin", "knockout"])
def test_a_fixed_schedule_gives_a_walkover_against_one_that_left(club, format):
    tournament = make_tournament(club, 4, format=format)
    play_round(tournament)
    attendance.withdraw(entry_numbered(tournament, 1), by=SYSTEM)
    walkover = table_of(start_next_round(tournament), 1)
    assert walkover.result.outcome == "forfeit"
    assert walkover.sides[walkover.result.winner][0].number != 1


def test_a_substitute_takes_the_seat_from_now_on(club, players):
    tournament = make_tournament(club, 4, people=players[:2])
    first, second = play_round(tournament), start_next_round(tournament)
    lineups.substitute(entry_numbered(tournament, 1).members[1], players[2], by=SYSTEM)

    assert entry_numbered(tournament, 1).display_name == "陈东 / 何西"
    for round, partner in ((first, players[1]), (second, players[2])):
        assert {player.user for player in table_of(round, 1).seating} & set(players) == {players[0], partner}


def test_a_team_can_field_its_reserve_and_forfeits_tables_that_it_cannot_fill(club):
    tournament = make_tournament(club, 0, format="team")
    full, _ = entries.add_entries(tournament, [NewEntry(list("ABCDE")), NewEntry(list("FG"))], by=SYSTEM)
    round = draws.draw_round(tournament, by=SYSTEM)
    lineups.substitute(full.members[0], full.members[4].user, by=SYSTEM)
    top, second = pairings_of(rounds.start_round(round, by=SYSTEM))
    assert [str(player) for player in top.seating] == list("EFBG")
    assert second.result.value == Result(Outcome.FORFEIT, winner=0)


def test_a_short_team_has_no_bye_or_opponent_at_a_table_that_it_cannot_fill(club):
    tournament = make_tournament(club, 0, format="team")
    entries.add_entries(tournament, [NewEntry(list(names)) for names in ("AB", "CD", "EF")], by=SYSTEM)
    outcomes = [each.result and each.result.outcome for each in pairings_of(start_next_round(tournament))]
    assert outcomes == [None, "both_absent", "bye", "sat_out"]


def test_disqualification_forfeits_the_match_and_ranks_last(club, referee):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    round = start_next_round(tournament)
    attendance.disqualify(entry_numbered(tournament, 1), by=referee, reason="作弊")
    assert table_of(round, 1).result.outcome == "forfeit"
    assert (row_of(tournament, 1).rank, row_of(tournament, 2).wins) == (4, 2)


def test_more_entries_than_the_system_takes_are_refused_and_none_is_added(club):
    tournament = make_tournament(club, 2, format="round_robin")
    with refused("too_many_entries"):
        entries.add_entries(
            tournament, [entries.NewEntry([f"甲{n}", f"乙{n}"]) for n in range(2047)], by=SYSTEM
        )
    assert tournament.entries.count() == 2
