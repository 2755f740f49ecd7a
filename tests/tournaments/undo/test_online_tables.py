import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from games import store
from games.models import Match
from games.services.clocks import play_out
from games.verification import all_discrepancies
from tests.support.tables import seeded_secrets
from tests.support.tournaments import make_tournament, refused, start_next_round, table_of, win_for
from tournaments.selectors.boards import boards_of
from tournaments.services import cancelling, clock, lineups, rounds
from tournaments.services.clearing import clear_result
from tournaments.services.results import correct_result, record_result
from tournaments.services.undoing import undo


def online(club, **settings):
    tournament = make_tournament(club, 2, is_online=True, **{"match_hands": 1, **settings})
    return tournament, start_next_round(tournament)


def test_tables_where_nobody_has_played_close_without_a_question(club, players, client):
    tournament, round = online(club, people=players[:4])
    old = table_of(round, 1).match
    undo(tournament, by=SYSTEM)
    assert Match.objects.get().status == "closed"
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    assert "(voided)" in client.get(old.get_absolute_url(), headers={"Accept-Language": "en"}).text
    rounds.start_round(round, by=SYSTEM)
    assert table_of(round, 1).match.status == "waiting"
    assert list(all_discrepancies()) == []


def test_a_played_match_is_voided_only_after_asking_and_keeps_its_replay(club, organiser, client):
    tournament, round = online(club, bots=True)
    old = table_of(round, 1).match
    play_out(old, seeded_secrets(1))
    first = tournament.decisions.order_by("pk").first()
    with refused("voids_matches"):
        undo(tournament, by=organiser, back_to=first.pk)
    assert table_of(round, 1).result
    undo(tournament, by=organiser, back_to=first.pk, confirm_voids=True)
    assert not tournament.entries.exists()
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    assert reverse("replay:match", args=[old.key]) in client.get(f"/manage/{tournament.slug}/history/").text
    assert client.get(reverse("replay:hand_data", args=[old.key, 1])).status_code == 200
    assert list(all_discrepancies()) == []


def test_a_match_whose_own_result_is_undone_is_played_again(club):
    tournament, round = online(club, bots=True)
    play_out(table_of(round, 1).match, seeded_secrets(1))
    with refused("voids_matches"):
        undo(tournament, by=SYSTEM)
    undo(tournament, by=SYSTEM, confirm_voids=True)
    play_out(table_of(round, 1).match, seeded_secrets(2))
    assert table_of(round, 1).result.source == "online"
    assert list(all_discrepancies()) == []


def test_undoing_a_correction_gives_the_table_its_own_result_back(club, referee):
    tournament, round = online(club, bots=True)
    play_out(table_of(round, 1).match, seeded_secrets(1))
    pairing = table_of(round, 1)
    played = store.load(pairing.match_id).result.levels
    correct_result(pairing, win_for(0), by=referee, reason="x", replaces=pairing.result_id)
    undo(tournament, by=referee)
    assert table_of(round, 1).result == pairing.result
    assert store.load(pairing.match_id).result.levels == played
    assert list(all_discrepancies()) == []


def test_a_table_that_was_closed_by_mistake_can_be_played(club, players):
    tournament, round = online(club, people=players[:4])
    match = table_of(round, 1).match
    record_result(table_of(round, 1), win_for(0), by=SYSTEM)
    undo(tournament, by=SYSTEM)
    assert table_of(round, 1).match.status == "waiting"
    cancelling.cancel_tournament(tournament, by=SYSTEM)
    undo(tournament, by=SYSTEM)
    assert table_of(round, 1).match.status == "waiting"
    assert Match.objects.get() == match
    assert list(all_discrepancies()) == []


def test_a_cleared_slip_lets_the_match_go_on_and_undoing_that_ends_it_again_after_asking(club):
    tournament, round = online(club, bots=True, match_hands=3)
    pairing = table_of(round, 1)
    slip = record_result(pairing, win_for(0), by=SYSTEM)
    assert clear_result(pairing, by=SYSTEM, reason="x", replaces=slip.pk).match == pairing.match
    assert not Match.objects.get().is_over
    with refused("voids_matches"):
        undo(tournament, by=SYSTEM)
    undo(tournament, by=SYSTEM, confirm_voids=True)
    assert store.load(pairing.match_id).result.levels == slip.value.levels
    assert list(all_discrepancies()) == []


def test_the_table_follows_an_undone_pause_added_time_and_substitution(club, players):
    tournament, round = online(club, people=players[:4], match_minutes=30)
    pairing = table_of(round, 1)
    seats = [seat.player for seat in store.load(pairing.match_id).seats]
    lineups.substitute(pairing.seating[0], "替补", by=SYSTEM)
    clock.pause_round(round, by=SYSTEM)
    clock.resume_round(round, by=SYSTEM)
    clock.add_time(round, 5, by=SYSTEM)
    undo(tournament, by=SYSTEM)
    assert store.load(pairing.match_id).added_ms == 0
    undo(tournament, by=SYSTEM)
    assert store.load(pairing.match_id).pause.cause == "round"
    undo(tournament, by=SYSTEM)
    assert store.load(pairing.match_id).pause is None
    undo(tournament, by=SYSTEM)
    assert [seat.player for seat in store.load(pairing.match_id).seats] == seats
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_duplicate_round_that_starts_again_has_new_boards_only_online(club):
    for is_online in (True, False):
        tournament = make_tournament(
            club, 4, bots=is_online, is_online=is_online, is_duplicate=True, board_count=2
        )
        round = start_next_round(tournament)
        seen = {board.secret for board in boards_of(tournament, 1)}
        undo(tournament, by=SYSTEM, confirm_voids=True)
        rounds.start_round(round, by=SYSTEM)
        dealt = {board.secret for board in boards_of(tournament, 1)}
        assert (len(dealt), len(dealt & seen)) == (2, 0 if is_online else 2)
    assert list(all_discrepancies()) == []
