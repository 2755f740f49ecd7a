import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from games.services.clocks import play_out
from games.verification import all_discrepancies
from tests.support.api import Script
from tests.support.tables import seeded_secrets
from tests.support.tournaments import (
    enter_results,
    entry_numbered,
    make_tournament,
    open_tables,
    play_round,
    play_to_the_end,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.api.tokens import issue_token
from tournaments.formats.results import Outcome, Result
from tournaments.selectors.history import decisions_of, describe
from tournaments.services.clearing import clear_result
from tournaments.services.draws import draw_round
from tournaments.services.results import record_result


def clear(pairing, by=SYSTEM, **options):
    pairing.refresh_from_db()
    return clear_result(pairing, by=by, reason="Wrong table", replaces=pairing.result_id, **options)


def test_a_cleared_table_takes_a_first_result_again_and_the_history_keeps_both(club, referee):
    tournament = make_tournament(club, 4)
    pairing = table_of(start_next_round(tournament), 1)
    wrong = record_result(pairing, win_for(0), by=referee)
    assert clear(pairing, referee).result is None
    assert row_of(tournament, 1).match_points == 0
    record_result(pairing, win_for(1), by=referee)
    with refused("stale"):
        clear_result(pairing, by=referee, reason="x", replaces=wrong.pk)
    assert [line.kind for line in describe(tournament, decisions_of(tournament)[:3])] == [
        *("result", "cleared", "result")
    ]


def test_clearing_needs_an_impartial_official_and_an_opponent(club, referee, players):
    round = start_next_round(make_tournament(club, 3, people=[referee]))
    enter_results(round)
    with refused("own_match"):
        clear(table_of(round, 1), referee)
    with refused("forbidden"):
        clear(table_of(round, 1), players[0])
    with refused("no_opponent"):
        clear(round.pairings.get(second=None))


def test_clearing_the_last_result_reopens_the_round_and_the_tournament(club):
    tournament = play_to_the_end(make_tournament(club, 4, format="knockout", break_seconds=5))
    final = clear(tournament.rounds.last().pairings.get())
    tournament.refresh_from_db()
    assert (tournament.status, tournament.advance_at) == ("running", None)
    assert (final.round.status, final.round.completed_at) == ("started", None)
    with refused("round_over"):
        clear(tournament.rounds.first().pairings.first())


def test_the_next_draw_is_discarded_only_after_asking(club):
    tournament = make_tournament(club, 4)
    pairing = table_of(play_round(tournament), 1)
    draw_round(tournament, by=SYSTEM)
    with refused("voids_matches"):
        clear(pairing)
    assert tournament.rounds.count() == 2
    clear(pairing, confirm_voids=True)
    assert [round.status for round in tournament.rounds.all()] == ["started"]


def test_an_entry_removed_for_the_cleared_forfeit_returns(club):
    tournament = make_tournament(club, 4, scoring={"forfeit_limit": 1})
    pairing = table_of(start_next_round(tournament), 1)
    record_result(pairing, Result(Outcome.FORFEIT, winner=int(pairing.first.number == 1)), by=SYSTEM)
    assert entry_numbered(tournament, 1).status == "removed"
    clear(pairing)
    assert entry_numbered(tournament, 1).status == "active"


@pytest.mark.slow
def test_an_online_match_is_voided_after_asking_keeps_its_replay_and_is_played_again(club, referee, client):
    tournament = make_tournament(club, 2, bots=True, is_online=True, match_hands=1)
    [pairing] = open_tables(start_next_round(tournament))
    old = pairing.match
    play_out(old, seeded_secrets(1))
    with refused("voids_matches"):
        clear(pairing)
    new = clear(pairing, confirm_voids=True).match
    assert new != old
    assert list(all_discrepancies()) == []
    play_out(new, seeded_secrets(2))
    assert table_of(pairing.round, 1).result.source == "online"
    assert list(all_discrepancies()) == []
    replay = reverse("replay:hand", args=[old.key, 1])
    assert client.get(replay).status_code != 200
    client.force_login(referee, backend="django.contrib.auth.backends.ModelBackend")
    assert client.get(replay).status_code == 200


def test_the_api_clears_a_result(club, organiser):
    tournament = make_tournament(club, 4)
    pairing = table_of(start_next_round(tournament), 1)
    record = record_result(pairing, win_for(0), by=SYSTEM)
    script = Script(issue_token(club, "website", by=organiser))
    path, body = f"tournaments/{tournament.slug}/matches/{pairing.pk}/clear/", {"reason": "x"}
    assert script.refusal("post", path, body | {"replaces": record.pk + 1}) == (409, "stale")
    cleared = script.post(path, replaces=record.pk, **body)
    assert (cleared["outcome"], cleared["levels"], cleared["result"]) == (None, None, None)
