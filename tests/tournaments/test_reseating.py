"""Swapping entries and moving tables once a round has started."""

import pytest

from accounts.actors import SYSTEM
from games import store
from games.models import Match
from games.players import player_id
from games.verification import all_discrepancies
from tests.support.plans import check_seating
from tests.support.tables import get_ready, play_hand, play_moves
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    meetings,
    play_round,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.scorekeeping.selectors import sheet_of, slip_path, table_card_path
from tournaments.scorekeeping.services import add_hand
from tournaments.selectors.pairings import pairings_of
from tournaments.services.reseating import move_table, swap_in_play
from tournaments.services.results import record_result
from tournaments.services.undoing import undo


def swap(round, one, other, by=SYSTEM, **options):
    entries = [entry_numbered(round.tournament, number) for number in (one, other)]
    return swap_in_play(round, *entries, by=by, **options)


def seated_online(round):
    """Whether each online table is open, for the people that its pairing seats."""
    tables = [(each, store.load(each.match_id)) for each in pairings_of(round) if each.table]
    return all(
        not table.is_over and table.players == [player_id(player.user) for player in pairing.seating]
        for pairing, table in tables
    )


def test_a_swap_changes_the_seats_and_keeps_the_qr_codes(club, referee, players):
    round = start_next_round(make_tournament(club, 4))
    codes = [each.token for each in pairings_of(round)]
    assert meetings(round) == [{1, 4}, {2, 3}]
    with refused("forbidden"):
        swap(round, 1, 2, by=players[0])
    swap(round, 1, 2, by=referee)
    assert meetings(round) == [{2, 4}, {1, 3}]
    assert [each.token for each in pairings_of(round)] == codes
    assert {player.entry.number for player in table_of(round, 2).seating} == {2, 4}
    undo(round.tournament, by=referee)
    assert meetings(round) == [{1, 4}, {2, 3}]
    assert list(all_discrepancies()) == []


def test_the_bye_and_its_points_go_to_whoever_is_swapped_into_it(club):
    tournament = make_tournament(club, 3)
    round = start_next_round(tournament)
    [resting] = meetings(round)[-1]
    swap(round, resting, 1)
    assert meetings(round)[-1] == {1}
    assert [row_of(tournament, number).match_points for number in (1, resting)] == [tournament.scheme.bye, 0]


def test_tapped_hands_are_dropped_only_after_asking_and_so_for_the_undo(club):
    round = start_next_round(make_tournament(club, 4))
    first, second = pairings_of(round)
    add_hand(first, "02", revision=0)
    with refused("voids_matches"):
        swap(round, 1, 2)
    assert (sheet_of(first).hands, meetings(round)) == ("02", [{1, 4}, {2, 3}])
    swap(round, 1, 2, confirm_voids=True)
    assert sheet_of(first).hands == ""
    with refused("stale"):
        add_hand(second, "02", revision=0)
    add_hand(second, "13", revision=1)
    with refused("voids_matches"):
        undo(round.tournament, by=SYSTEM)
    undo(round.tournament, by=SYSTEM, confirm_voids=True)
    assert sheet_of(second).hands == ""


@pytest.mark.slow
def test_a_rematch_needs_confirming_and_a_result_stops_a_swap(club):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    round = start_next_round(tournament)
    with refused("repeat"):
        swap(round, 2, 4)
    swap(round, 2, 4, allow_repeats=True)
    assert {1, 4} in meetings(round)
    record_result(table_of(round, 1), win_for(0), by=SYSTEM)
    with refused("has_result"):
        swap(round, 2, 4)
    with refused("has_result"):
        move_table(table_of(round, 1), 9, by=SYSTEM)
    with refused("has_result"):
        move_table(table_of(round, 2), table_of(round, 1).table, by=SYSTEM, exchange=True)


@pytest.mark.parametrize("format", ["round_robin", "knockout"])
def test_a_schedule_or_a_bracket_moves_tables_but_swaps_nobody(club, format):
    round = start_next_round(make_tournament(club, 4, format=format))
    with refused("fixed_schedule"):
        swap(round, 1, 2)
    assert move_table(table_of(round, 1), 7, by=SYSTEM).table == 7


def test_a_moved_match_keeps_its_score_and_the_table_cards_follow(club, client):
    tournament = make_tournament(club, 4)
    first, second = pairings_of(start_next_round(tournament))

    def card_leads_to(table):
        return client.get(table_card_path(tournament, table)).get("Location")

    add_hand(first, "02", revision=0)
    move_table(first, 5, by=SYSTEM)
    assert (card_leads_to(5), card_leads_to(1), sheet_of(first).hands) == (slip_path(first), None, "02")
    with refused("table_taken"):
        move_table(first, 2, by=SYSTEM)
    move_table(first, 2, by=SYSTEM, exchange=True)
    assert (card_leads_to(2), card_leads_to(5)) == (slip_path(first), slip_path(second))
    undo(tournament, by=SYSTEM)
    assert (card_leads_to(5), sheet_of(first).hands) == (slip_path(first), "02")


def test_two_teams_move_and_swap_with_all_their_tables(club):
    round = start_next_round(make_tournament(club, 4, format="team", team_format="swiss", team_size=2))
    with refused("bad_number"):
        move_table(table_of(round, 1), 4, by=SYSTEM, exchange=True)
    move_table(table_of(round, 1), 3, by=SYSTEM, exchange=True)
    swap(round, 1, 2)
    check_seating(round)
    tables = {pairing.table: met for pairing, met in zip(pairings_of(round), meetings(round), strict=True)}
    assert tables == {1: {1, 3}, 2: {1, 3}, 3: {2, 4}, 4: {2, 4}}


@pytest.mark.slow
def test_online_tables_open_afresh_for_a_swap_and_for_its_undo(club):
    round = start_next_round(make_tournament(club, 4, is_online=True))
    old = table_of(round, 1).match
    swap(round, 1, 2)
    assert seated_online(round)
    assert Match.objects.get(pk=old.pk).status == "closed"
    undo(round.tournament, by=SYSTEM)
    assert meetings(round) == [{1, 4}, {2, 3}]
    assert seated_online(round)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_an_online_table_cannot_change_once_a_card_is_played(club):
    round = start_next_round(make_tournament(club, 4, is_online=True, match_hands=1))
    get_ready(table_of(round, 1).match)
    assert store.load(table_of(round, 1).match_id).in_hand
    swap(round, 1, 2)
    get_ready(match := table_of(round, 1).match)
    play_moves(match, 1)
    with refused("has_begun"):
        swap(round, 1, 2)
    with refused("has_begun"):
        move_table(table_of(round, 1), 9, by=SYSTEM)
    play_hand(match)
    assert table_of(round, 1).result.source == "online"
    assert list(all_discrepancies()) == []
