from dataclasses import replace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.models import AuditRecord
from core.append_only import triggers_dropped
from core.errors import Refused
from games import store
from games.flow.events import MatchEnded
from games.flow.state import ClosedHand
from games.flow.timers import fire_next
from games.models import Match
from games.selectors import may_open
from games.services import control, outages
from games.services.clocks import play_out
from games.verification import all_discrepancies
from tests.support.screen import cards_of
from tests.support.tables import RULING, get_ready, play_hand, seeded_secrets
from tests.support.tournaments import (
    make_tournament,
    meetings,
    open_tables,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.formats.presets import PRESETS
from tournaments.formats.slips import check_result
from tournaments.models import ResultRecord
from tournaments.online import receivers
from tournaments.online.results import result_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.standings import standings_of
from tournaments.services import (
    attendance,
    clock,
    draws,
    lineups,
    results,
    rounds,
)
from tournaments.services.people import Bot
from tournaments.services.tournaments import update_tournament


def online_round(club, entries=2, **settings):
    tournament = make_tournament(club, entries, bots=True, is_online=True, **{"match_hands": 1, **settings})
    return tournament, rounds.start_round(
        draws.draw_round(tournament, by=SYSTEM), by=SYSTEM, secrets=seeded_secrets(1)
    )


@pytest.mark.slow
@pytest.mark.parametrize("scoring", [{}, PRESETS["hundred_points"].to_json(), {"basis": "hand_points"}])
def test_a_finished_match_is_in_the_standings(club, scoring):
    tournament, round = online_round(club, scoring=scoring, match_hands=2, format="knockout")
    play_out(table_of(round, 1).match, seeded_secrets(2))
    pairing = table_of(round, 1)
    table = store.load(pairing.match_id)
    assert (pairing.result.source, list(pairing.result.value.hands)) == ("online", table.orders)
    assert standings_of(tournament).rows[0].entry == pairing.sides[table.result.winner][0]
    assert list(all_discrepancies()) == []


def test_a_match_does_not_end_unless_its_result_is_stored(club, monkeypatch):
    match = table_of(online_round(club)[1], 1).match
    monkeypatch.setattr(receivers, "store_result", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_out(match)
    assert not Match.objects.get().is_over


def test_verify_notices_a_result_that_is_missing_or_differs(club, monkeypatch):
    first, second = open_tables(online_round(club, 4)[1])
    play_out(first.match)
    monkeypatch.setattr(receivers, "store_result", lambda *args: None)
    play_out(second.match)
    if connection.vendor == "postgresql":
        connection.check_constraints()
    with triggers_dropped():
        ResultRecord.objects.update(first_level="K")
    differs, missing = all_discrepancies()
    assert "but its events give" in differs
    assert "has no result for it" in missing


@pytest.mark.slow
def test_a_paper_result_closes_the_table_and_may_overrule_a_finished_one(club, referee):
    tournament, round = online_round(club, 4)
    live, done = open_tables(round)
    results.record_result(live, win_for(1), by=referee)
    play_out(done.match)
    results.correct_result(done, win_for(0), by=referee, reason="x", replaces=done.results.get().pk)
    assert [pairing.match.status for pairing in pairings_of(round)] == ["finished", "finished"]
    assert [row_of(tournament, n).level_points for n in (4, 2)] == [18, 18]
    assert list(all_discrepancies()) == []


def test_a_ruling_revises_the_result_under_the_referees_name(club, referee):
    tournament, round = online_round(club)
    match = table_of(round, 1).match
    play_out(match)
    ruling = replace(RULING, referee=referee.public_id.hex)
    control.set_result(match, ("2", "A+"), 1, ruling)
    assert (row_of(tournament, 2).level_points, table_of(round, 1).result.author) == (26, referee)
    control.forfeit(match, (1,), ruling)
    assert (row_of(tournament, 1).level_points, row_of(tournament, 2).forfeits) == (17, 1)
    with refused("winner_disagrees"):
        control.set_result(match, ("2", "5"), 0, ruling)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_ruling_that_changes_who_went_through_asks_first_and_closes_the_voided_table(club):
    tournament, round = online_round(club, 3, format="knockout")
    semi = table_of(round, 2)
    control.set_result(semi.match, ("5", "2"), 0, RULING)
    final = table_of(start_next_round(tournament), 1)
    with refused("voids_matches"):
        control.set_result(semi.match, ("2", "5"), 1, RULING)
    results.void_later_matches(semi, win_for(1), by=SYSTEM)
    control.set_result(semi.match, ("2", "5"), 1, RULING)
    assert Match.objects.get(pk=final.match_id).status == "closed"
    assert meetings(start_next_round(tournament)) == [{1, 3}]
    assert list(all_discrepancies()) == []


def test_the_winner_of_a_play_off_goes_through_even_if_it_dropped_from_ace(club):
    tournament, round = online_round(club, format="knockout")
    table = store.load(table_of(round, 1).match_id)
    table = table._replace(
        status="finished",
        play_off=True,
        score=replace(table.score, levels=("2", "A"), hands=1),
        closed=(ClosedHand(1, "played", (0, 1, 3, 2)),),
        result=MatchEnded("hands", 0, ("2", "A")),
    )
    result = result_of(table, tournament.scheme)
    check_result(tournament.scheme, result, knockout=True)
    assert (result.levels, result.winner) == (("A", "A"), 0)


def test_the_tables_follow_the_rounds_clock(club, referee):
    _, round = online_round(club, 4, match_minutes=30)
    clock.pause_round(round, by=referee)
    clock.add_time(round, 5, by=referee)
    tables = [store.load(pairing.match_id) for pairing in pairings_of(round)]
    assert {(table.pause.cause, table.time_limit) for table in tables} == {("round", 35 * 60_000)}
    clock.resume_round(round, by=referee)
    assert [pairing.match.summary["paused"] for pairing in pairings_of(round)] == [None, None]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [True, True, True]),
        ({"visibility": "private"}, [False, True, True]),
        ({"spectators": "forbidden"}, [False, False, True]),
    ],
)
@pytest.mark.slow
def test_who_may_watch(club, players, referee, settings, expected):
    match = table_of(online_round(club, **settings)[1], 1).match
    assert [may_open(match, user) for user in (AnonymousUser(), players[0], referee)] == expected


def test_nobody_comes_into_a_hand_whose_other_cards_they_have_seen(club, players, referee):
    pairing = table_of(online_round(club)[1], 1)
    with store.appending(pairing.match_id) as pending:
        while not pending.state.in_hand:
            fire_next(pending, early=True)
    east, north = pairing.seating[:2]
    seated = lineups.substitute(east, players[0], by=SYSTEM)
    assert store.load(pairing.match_id).players[0] == players[0].public_id.hex
    lineups.substitute(seated, Bot(), by=SYSTEM)
    AuditRecord.objects.create(
        action="live_cards_seen", actor=referee, detail={"match": pairing.match.key, "deal": 1}
    )
    for person in (players[0], referee):
        with refused("has_seen_cards"):
            lineups.substitute(north, person, by=SYSTEM)


def test_a_disqualification_leaves_the_other_side_what_it_had_earned(club):
    tournament, round = online_round(club, match_hands=9)
    pairing = table_of(round, 1)
    for deal in (1, 2, 3):
        control.award_hand(pairing.match, deal, 0, RULING)
        with store.appending(pairing.match.pk) as pending:
            fire_next(pending, early=True)
    attendance.disqualify(pairing.second, by=SYSTEM, reason="signals")
    assert standings_of(tournament).rows[0].level_points == 13 + 9


def test_scoring_that_live_tables_could_not_meet_is_refused(club):
    tournament, _ = online_round(club, format="knockout", scoring=PRESETS["hundred_points"].to_json())
    with pytest.raises(Refused, match="while online tables are playing"):
        update_tournament(tournament, by=SYSTEM, scoring={})


def test_an_online_match_that_could_never_end_is_refused(club):
    with pytest.raises(Refused, match="needs a limit"):
        make_tournament(club, 2, is_online=True, rules_options={"fixed_level": "2"})


def test_an_outage_moves_the_rounds_clock_with_the_tables(club, fake_clock):
    _, round = online_round(club, match_minutes=30)
    pairing = table_of(round, 1)
    outages.credit_outage()
    fake_clock.advance(600)
    outages.credit_outage()
    round_before, table_before = round.ends_at, pairing.match.summary["ends_at"]
    round.refresh_from_db()
    pairing.match.refresh_from_db()
    assert (round.ends_at - round_before).total_seconds() == 615
    assert pairing.match.summary["ends_at"] - table_before == 615_000


def test_a_table_has_the_clocks_that_the_organiser_set(club):
    clocks = {"ready_seconds": 300, "tribute_seconds": 31, "return_seconds": 32}
    _, round = online_round(club, lead_seconds=33, play_seconds=34, **clocks)
    found = store.load(table_of(round, 1).match_id).settings
    assert found == replace(found, opening_lead_seconds=33, turn_seconds=34, **clocks)


@pytest.mark.slow
def test_a_running_score_reaches_the_pairings_and_ranks_nobody_again(club, players, client, monkeypatch):
    tournament = make_tournament(club, 2, people=players, is_online=True, visibility="public")
    (pairing,) = open_tables(start_next_round(tournament))
    standings, pairings = tournament.get_absolute_url(), reverse("public:pairings", args=[tournament.slug])
    get_ready(pairing.match)
    client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    assert "2 : 2" in client.get(pairings).text
    assert "place-1" not in client.get(standings).text
    play_hand(pairing.match)
    score = " : ".join(store.load(pairing.match_id).score.levels)
    assert score != "2 : 2"
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.selectors.standings.competition_of", None)
        assert score in client.get(pairings).text
        assert {client.get(page).status_code for page in (standings, "/")} == {200}
    control.forfeit(pairing.match, (1,), RULING)
    assert "place-1" in client.get(standings).text
    tournament.refresh_from_db()
    assert cards_of(tournament)[pairing.seating[0].user_id]["place"][0] == ("Rank", "1 / 2")
