from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone, translation

from accounts.actors import SYSTEM
from accounts.models import User
from accounts.people import set_credentials, update_profile
from core.caching import clear_versioned_caches
from games.services import control
from tests.support.people import member
from tests.support.screen import Follower, cards_of
from tests.support.tournaments import (
    enter_results,
    make_tournament,
    open_tables,
    play_round,
    start_next_round,
    win_for,
)
from tournaments.models import Tournament
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services.calls import call_referee
from tournaments.referee.services.rulings import rule
from tournaments.scorekeeping import clocks
from tournaments.scorekeeping.selectors import Phone
from tournaments.scorekeeping.services import dispute, submit
from tournaments.screen.feeds import CardSource
from tournaments.selectors.standings import standings_of
from tournaments.services.announcements import announce
from tournaments.services.attendance import withdraw
from tournaments.services.changes import locked_tournament, touch
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.lineups import substitute
from tournaments.services.results import correct_result, record_result
from tournaments.services.rounds import close_round, publish_round, schedule_round, start_round


def cards(tournament, *people):
    found = cards_of(tournament)
    return [found[person.pk] for person in people]


def headings(tournament, *people):
    return [card["heading"] for card in cards(tournament, *people)]


@pytest.mark.slow
def test_a_players_day_with_real_cards(club, players):
    tournament = make_tournament(club, 4, people=players, round_count=2)
    me = players[0]
    assert headings(tournament, me) == ["You are entered as number 1"]
    round = draw_round(tournament, by=SYSTEM)
    assert cards(tournament, me)[0]["seat"] is None  # A draft is the organiser's secret.

    at = (timezone.now() + timedelta(minutes=5)).replace(microsecond=0)
    round = schedule_round(round, at, by=SYSTEM)
    (card,) = cards(tournament, me)
    assert (card["heading"], card["clock"]["until"]) == ("Next: Round 1", at.timestamp() * 1000)

    round = start_round(round, by=SYSTEM)
    announce(tournament, "十二点吃饭", by=SYSTEM)
    own, other = sorted(open_tables(round), key=lambda each: me not in [p.user for p in each.seating])
    seat = [player.user for player in own.seating].index(me)
    (card,) = cards(tournament, me)
    assert (card["seat"]["table"], card["seat"]["partner"]) == (own.table, str(players[1]))
    assert card["seat"]["side"] == ["East-West", "North-South"][seat % 2]
    assert set(card["seat"]["opponents"]) == {str(each) for each in own.sides[1 - seat % 2][0].members}
    assert card["sheet"] == ("Keep score", reverse("scorekeeping:table", args=[own.token]))
    assert [each["text"] for each in card["announcements"]] == ["十二点吃饭"]

    record_result(own, win_for(seat % 2), by=SYSTEM)
    (card,) = cards(tournament, me)
    assert (card["heading"], card["result"]) == ("Waiting for the other tables", "Round 1 · You won K : 8")
    assert (card["place"][0], card["seat"]) == (("Rank", "1 / 4"), None)
    assert cards(tournament, own.seating[(seat + 1) % 4].user)[0]["result"] == "Round 1 · You lost 8 : K"

    record_result(other, win_for(0), by=SYSTEM)
    close_round(round, by=SYSTEM)
    round = start_next_round(tournament)
    (card,) = cards(tournament, me)
    assert (card["heading"], card["result"]) == ("Round 2 has started", "Round 1 · You won K : 8")
    enter_results(round)
    close_round(round, by=SYSTEM)
    assert headings(tournament, me) == ["The tournament is over"]


def test_a_bye_a_withdrawal_and_a_substitute(club, players):
    tournament = make_tournament(club, 2, people=players[2:], round_count=2)
    entry = add_entry(tournament, NewEntry(players[:2]), by=SYSTEM)
    start_next_round(tournament)
    assert headings(tournament, players[0]) == ["You have a bye in round 1"]
    withdraw(entry, by=SYSTEM)
    assert headings(tournament, players[0]) == ["Withdrawn"]
    reserve = member(club, "reserve")
    substitute(players[2].places.get(), reserve, by=SYSTEM)
    assert headings(tournament, players[2], reserve) == [
        "A substitute has taken your place",
        "Round 1 has started",
    ]


def test_duplicate_offers_no_score_sheet(club, players):
    tournament = make_tournament(club, 4, people=players, is_duplicate=True, board_count=2)
    start_next_round(tournament)
    assert cards(tournament, players[0])[0]["sheet"][0] == "My table"


_THEN_A_LEAGUE = [{"system": "knockout"}, {"system": "round_robin", "takes": {"stage": 1, "places": [1, 4]}}]


@pytest.mark.parametrize("settings", [{"format": "knockout"}, {"plan": _THEN_A_LEAGUE}])
def test_only_the_losers_of_a_knockout_are_out(club, players, settings):
    tournament = make_tournament(club, 8, people=players, **settings)
    round = play_round(tournament)
    people = [pairing.sides[side][0].members[0].user for pairing in round.pairings.all() for side in (0, 1)]
    for card in cards(tournament, *people):
        assert (card["heading"] == "You are out of the knockout") == ("You lost" in card["result"])


@pytest.mark.slow
def test_a_voided_match_is_no_bye_and_the_champion_is_not_out(club):
    tournament = make_tournament(club, 4, format="knockout")
    semi, other = play_round(tournament).pairings.all()
    start_next_round(tournament)
    correct_result(semi, win_for(1), by=SYSTEM, reason="写反了", replaces=semi.result_id, confirm_voids=True)
    finalists = [entry.members[0].user for entry in (semi.second, other.first)]
    assert headings(tournament, *finalists) == ["Your next match is still to be drawn"] * 2
    close_round(tournament.rounds.last(), by=SYSTEM)
    (final,) = open_tables(start_next_round(tournament))
    record_result(final, win_for(0), by=SYSTEM)
    assert headings(tournament, *(player.user for player in final.seating[:2])) == [
        "All results are in",
        "You are out of the knockout",
    ]
    assert cards(tournament, final.seating[0].user)[0]["note"] == "No more rounds are planned."


def test_nobody_is_told_to_wait_for_a_table_after_the_last_round(club, players):
    tournament, notes = make_tournament(club, 5, people=players, round_count=2), []
    for _ in range(2):
        round = start_next_round(tournament)
        for pairing in open_tables(round):
            record_result(pairing, win_for(0), by=SYSTEM)
        notes.append({card["note"] for card in cards_of(tournament).values()})
        close_round(round, by=SYSTEM)
    assert notes == [
        {"Keep this screen open. It calls you to your next table."},
        {"No more rounds are planned."},
    ]


def test_a_player_with_no_name_is_shown_by_their_new_username(club, players):
    update_profile(players[0], name="", is_masked=False)
    tournament = make_tournament(club, 2, people=players)
    start_next_round(tournament)
    assert cards(tournament, players[1])[0]["seat"]["partner"] == players[0].username
    tournament.refresh_from_db()
    set_credentials(players[0], username="laochen", password="a long new password")
    assert cards(tournament, players[1])[0]["seat"]["partner"] == "laochen"
    assert tournament.version < Tournament.objects.get(pk=tournament.pk).version


def test_a_teams_player_gets_their_own_table_and_a_reserve_none(club, players):
    reserve = member(club, "reserve")
    tournament = make_tournament(club, 1, format="team")
    add_entry(tournament, NewEntry([*players, reserve]), by=SYSTEM)
    first, second = open_tables(start_next_round(tournament))
    tables = [card["seat"]["table"] for card in cards(tournament, *players)]
    assert tables == [first.table, first.table, second.table, second.table]
    assert headings(tournament, reserve) == ["You do not play in round 1"]


def test_an_online_table_its_calls_and_its_closing(club, players):
    tournament = make_tournament(club, 4, people=players, is_online=True)
    own, other = open_tables(start_next_round(tournament))
    caller, partner, stranger = own.seating[0].user, own.seating[2].user, other.seating[0].user
    before = cards(tournament, caller, stranger)
    assert (before[0]["table"]["key"], before[0]["table"]["is_live"]) == (own.match.key, True)

    call_referee(own, by=caller, topic="other")
    notices = [card["table"]["notices"] for card in cards(tournament, caller, partner)]
    assert [("has been told" in each, "Withdraw" in each) for each in notices] == [
        (True, True),
        (True, False),
    ]
    assert cards(tournament, stranger) == before[1:]

    control.cancel(own.match)
    (card,) = cards(tournament, caller)
    assert not card["table"]["is_live"]
    assert "closed with no result" in card["note"]


def test_a_masked_name_is_whole_only_for_members(club, players):
    players[2].is_masked = True
    players[2].save()
    tournament = make_tournament(club, 2, people=players)
    start_next_round(tournament)
    players[1].memberships.all().delete()
    shown = [card["seat"]["opponents"] for card in cards(tournament, *players[:2])]
    assert [str(players[2]) in names for names in shown] == [True, False]


@pytest.mark.slow
def test_the_queries_do_not_grow_with_the_field(club):
    def queries(entries):
        tournament = make_tournament(club, entries, is_online=True)
        play_round(tournament)
        first, *others = open_tables(start_next_round(tournament))
        record_result(first, win_for(0), by=SYSTEM)
        for pairing in others:
            call_referee(pairing, by=pairing.seating[0].user, topic="other")
        tournament.refresh_from_db()
        clear_versioned_caches()
        with CaptureQueriesContext(connection) as captured:
            assert len(cards_of(tournament)) == 2 * entries
        return len(captured)

    assert queries(4) == queries(12)


def test_a_running_score_costs_one_query_and_the_language_is_the_followers(club, django_assert_num_queries):
    tournament = make_tournament(club, 2)
    source = CardSource(tournament.pk, "zh-hans")
    with translation.override("en"):
        loaded = source.load(None)
    assert next(iter(loaded.by_user.values()))["heading"] == "您已报名，编号 1"
    touch(tournament.pk, running_score_only=True)
    with django_assert_num_queries(1):
        assert source.load(loaded) is loaded


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.parametrize("settings", [{"is_online": True}, {"format": "knockout", "match_minutes": 60}])
def test_a_change_at_one_table_keeps_the_field_and_gives_the_same_cards(club, organiser, settings):
    tournament = make_tournament(club, 8, **settings)
    follower = Follower(tournament)
    round = start_next_round(tournament)
    assert not follower.load()
    first, second, *others = open_tables(round)
    caller = second.seating[0].user
    for change in (
        lambda: record_result(first, win_for(0), by=SYSTEM),
        lambda: call_referee(second, by=caller, topic="other"),
        lambda: rule(second, RulingRequest("pause", "理由"), by=organiser),
        lambda: record_result(others[0], win_for(1), by=SYSTEM),
    ):
        change()
        assert follower.load()
    for change in (
        lambda: User.objects.filter(pk=caller.pk).update(name="改名"),
        lambda: caller.memberships.all().delete(),
        lambda: announce(tournament, "开饭", by=SYSTEM),
        lambda: withdraw(first.first, by=SYSTEM),
        lambda: enter_results(round),
    ):
        change()
        assert not follower.load()


def test_a_submitted_result_asks_the_other_side_and_a_table_has_its_own_clock(club, organiser):
    tournament = make_tournament(club, 4, match_minutes=60)
    own, other = open_tables(start_next_round(tournament))
    source, people = CardSource(tournament.pk, "en"), [player.user_id for player in own.seating]
    loaded = source.load(None)
    submit(own, 1, Phone("a" * 32, None, ""), revision=0, final=win_for(0))
    asked = source.load(loaded).by_user
    assert [asked[pk]["must_confirm"] for pk in people] == [True, False, True, False]
    assert asked[people[0]]["heading"] == "North-South submitted K : 8"

    with locked_tournament(tournament.pk):
        clocks.add_minutes(other, 10)
    usual, longer = (card["clock"] for card in cards(tournament, own.seating[0].user, other.seating[0].user))
    assert longer["until"] - usual["until"] == 600_000
    record_result(own, win_for(0), by=SYSTEM)
    assert cards(tournament, own.seating[0].user)[0]["clock"] == usual | {"label": "The round ends in"}


def test_a_dispute_and_a_correction_reach_all_four(club):
    tournament = make_tournament(club, 2)
    (table,) = open_tables(start_next_round(tournament))
    submit(table, 1, Phone("a" * 32, None, ""), revision=0, final=win_for(0))
    follower = Follower(tournament)

    def shown(*keys):
        follower.load()
        return {tuple(card[key] for key in keys) for card in follower.loaded.by_user.values()}

    dispute(table, revision=1)
    assert shown("heading", "note", "must_confirm") == {
        ("The result is disputed and does not count", "North-South submitted K : 8", False)
    }
    first = record_result(table, win_for(0), by=SYSTEM)
    assert shown("result") == {("Round 1 · You won K : 8",), ("Round 1 · You lost 8 : K",)}
    correct_result(table, win_for(1), by=SYSTEM, reason="写反了", replaces=first.pk)
    assert shown("result") == {
        ("Round 1 · You won K : 8 (corrected)",),
        ("Round 1 · You lost 8 : K (corrected)",),
    }


@pytest.mark.slow
def test_a_knockouts_bye_is_told_from_missing_the_cut(club):
    tournament = make_tournament(club, 5, format="swiss_knockout", round_count=1, knockout_size=3)
    play_round(tournament)
    people = [row.entry.members[0].user for row in standings_of(tournament).rows]
    publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    assert headings(tournament, *people) == [
        "You have a bye in the semi-finals",
        *["Next: The semi-finals"] * 2,
        *["You did not go through to the next stage"] * 2,
    ]


def test_an_entry_that_withdraws_after_the_draw_is_not_called(club, players):
    tournament = make_tournament(club, 2, people=players, round_count=2)
    round = publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    withdraw(players[0].places.get().entry, by=SYSTEM)
    (card,) = cards(tournament, players[0])
    assert (card["heading"], card["seat"]) == ("Withdrawn", None)
    start_round(round, by=SYSTEM)
    assert [card["result"] for card in cards(tournament, *players[::2])] == [
        "Round 1 · You lost (your side forfeited)",
        "Round 1 · You won (the other side forfeited)",
    ]
