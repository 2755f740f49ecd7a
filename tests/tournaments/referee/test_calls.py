import html
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template import RequestContext, Template
from django.urls import reverse
from django.utils import timezone

from accounts.actors import SYSTEM
from games import store
from games.flow import timers
from tests.support.tables import get_ready, play_hand, play_moves, send
from tests.support.tournaments import open_tables, refused, win_for
from tournaments.models import Round
from tournaments.referee import selectors, tasks
from tournaments.referee.models import Case
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import rule
from tournaments.services import clock, results


def at_seat(pairing, seat):
    return pairing.seating[seat].user


def pause_of(pairing):
    pause = store.load(pairing.match_id).pause
    return pause and pause.cause


def let_time_pass(pairing, until):
    with store.appending(pairing.match_id) as pending:
        while not until(pending.state):
            assert timers.fire_next(pending, early=True)


def test_a_call_points_at_the_event_that_the_caller_saw(online, client):
    play_moves(online.match, 4)
    seen = store.load(online.match_id).seq - 2
    client.force_login(at_seat(online, 1))
    address = reverse("referee:call", args=[online.round.tournament.slug, online.pk])
    response = client.post(
        address, {"topic": "wrong_tap", "text": "手滑", "event": seen, "stop_clocks": "on"}
    )
    case = Case.objects.get()
    assert (case.event, case.deal, case.seat, case.text) == (seen, 1, 1, "手滑")
    assert pause_of(online) == "call"
    assert response["HX-Trigger"] == "referee:called"


@pytest.mark.slow
@pytest.mark.parametrize("event", ["", "0", "-1", "²", "999999", "9" * 30])
def test_a_call_with_no_usable_event_points_at_the_latest(online, client, event):
    client.force_login(at_seat(online, 0))
    address = reverse("referee:call", args=[online.round.tournament.slug, online.pk])
    client.post(address, {"topic": "other", "event": event})
    assert Case.objects.get().event == online.match.seq


def test_a_refused_call_keeps_its_text(real, client):
    response = client.post(reverse("referee:token_call", args=[real.token]), {"topic": "?", "text": "<b>甲"})
    assert "&lt;b&gt;甲</textarea>" in response.text
    assert not Case.objects.exists()


def test_a_call_that_nobody_answers_lets_the_clocks_go(online):
    case = calls.call_referee(online, by=at_seat(online, 0), stop_clocks=True)
    tasks.restart_clocks()
    assert pause_of(online) == "call"
    Case.objects.update(clocks_restart_at=timezone.now())
    tasks.restart_clocks()
    assert pause_of(online) is None
    assert selectors.queue_of(case.tournament) == [case]


@pytest.mark.slow
def test_a_side_has_two_stops_and_five_calls(online):
    pauses = []
    for seat in (0, 2, 0, 2, 0):
        case = calls.call_referee(online, by=at_seat(online, seat), stop_clocks=True)
        pauses.append(pause_of(online))
        with refused("already_called"):
            calls.call_referee(online, by=at_seat(online, 1))
        with refused("cannot_withdraw"):
            calls.withdraw(case, by=at_seat(online, 1))
        calls.withdraw(case, by=at_seat(online, seat))
        assert pause_of(online) is None
    assert pauses == ["call", "call", None, None, None]
    with refused("too_many_calls"):
        calls.call_referee(online, by=at_seat(online, 2))
    assert calls.call_referee(online, by=at_seat(online, 1), stop_clocks=True).stopped_clocks


def test_a_table_let_go_during_a_pause_of_the_round_joins_that_pause(online):
    case = calls.call_referee(online, by=at_seat(online, 0), stop_clocks=True)
    clock.pause_round(online.round, by=SYSTEM)
    calls.withdraw(case, by=case.caller)
    assert pause_of(online) == "round"


def test_only_the_tables_players_call(online, referee):
    for stranger in (referee, None):
        with refused("forbidden"):
            calls.call_referee(online, by=stranger)


@pytest.mark.slow
def test_a_move_of_a_finished_hand_can_be_disputed_once(online):
    play_moves(online.match, 3)
    event, player = store.load(online.match_id).hand_log[1][0], at_seat(online, 3)
    with refused("no_such_move"):
        calls.dispute_move(online, 1, event, by=player, topic="signals")
    play_hand(online.match)
    for deal, number in ((2, event), (1, 1), (1, 10**8)):
        with refused("no_such_move"):
            calls.dispute_move(online, deal, number, by=player, topic="signals")
    case = calls.dispute_move(online, 1, event, by=player, topic="signals")
    assert selectors.replay_address(case).endswith(f"?at={event}")
    with refused("already_disputed"):
        calls.dispute_move(online, 1, event, by=at_seat(online, 1), topic="slow")


def test_calls_end_with_the_time_for_appeals(real):
    results.record_result(real, win_for(0), by=SYSTEM)
    calls.withdraw(calls.call_referee(real, by=AnonymousUser(), topic="score"), by=AnonymousUser())
    Round.objects.update(completed_at=timezone.now() - timedelta(minutes=31))
    with refused("closed"):
        calls.call_referee(real, by=AnonymousUser(), topic="score")


def test_late_seats_open_a_case_until_they_come(first_table):
    pairing = first_table(is_online=True)
    for seat in (0, 1, 2):
        send(pairing.match, seat, "ready")
    let_time_pass(pairing, until=lambda table: table.late)
    assert list(Case.objects.values_list("kind", "status")) == [("late", "waiting")]
    get_ready(pairing.match)
    assert Case.objects.get().status == "lapsed"


def test_a_table_with_neither_side_ready_is_one_case_however_it_goes_on(first_table):
    pairing = first_table(is_online=True)
    let_time_pass(pairing, until=lambda table: table.unattended)
    assert Case.objects.get().headline == "Neither side is ready"
    for seat in (0, 2):
        send(pairing.match, seat, "ready")
    let_time_pass(pairing, until=lambda table: table.late)
    case = Case.objects.get()
    assert (case.headline, case.status, case.unready_seats) == ("Players are late", "waiting", [1, 3])


@pytest.mark.slow
def test_a_table_with_neither_side_ready_can_be_ruled_both_absent(first_table, referee, client):
    pairing = first_table(is_online=True)
    let_time_pass(pairing, until=lambda table: table.unattended)
    case = Case.objects.get()
    client.force_login(referee)
    page = client.post(reverse("referee:take", args=[case.tournament.slug, case.number]), follow=True)
    form = client.get(html.unescape(re.search(r'hx-get="([^"]+)">Both sides are absent', page.text)[1]))
    assert form.context["form"]["side"].value() == "both"

    ruling = rule(pairing, RulingRequest("forfeit", "迟到", sides=(0, 1)), by=referee, case=case)
    assert (ruling.result.outcome, ruling.case.status) == ("both_absent", "decided")


def test_a_deserted_table_opens_a_case(online):
    let_time_pass(online, until=lambda table: table.pause)
    assert list(Case.objects.values_list("kind", "status")) == [("deserted", "waiting")]
    results.record_result(online, win_for(0), by=SYSTEM)
    assert Case.objects.get().status == "lapsed"


def test_a_request_to_leave_is_a_case_until_it_is_withdrawn(online):
    send(online.match, 2, "request_leave", on=True)
    assert list(Case.objects.values_list("kind", "seat", "status")) == [("leave", 2, "waiting")]
    send(online.match, 2, "request_leave", on=False)
    assert Case.objects.get().status == "lapsed"


@pytest.mark.slow
def test_the_queue_puts_stopped_tables_first_and_then_the_oldest(first_table, django_assert_num_queries):
    tables = open_tables(first_table(6, is_online=True).round)
    for pairing in tables:
        get_ready(pairing.match)
    first, second, stopped = (
        calls.call_referee(pairing, by=at_seat(pairing, 0), stop_clocks=pairing == tables[2])
        for pairing in tables
    )
    assert selectors.queue_of(first.tournament) == [stopped, first, second]
    with django_assert_num_queries(1):
        grouped = selectors.open_cases_by_pairing(first.tournament)
        assert [str(cases[0].pairing) for cases in grouped.values()]


def test_one_referee_takes_a_case_and_the_table_sees_who(real, referee, colleague, rf):
    case = calls.call_referee(real, by=AnonymousUser(), topic="exposed")
    queue.take(case, by=referee)
    with refused("taken"):
        queue.take(case, by=colleague, take_over=True)
    request = rf.get("/")
    request.user = AnonymousUser()
    panel = Template("{% load referee %}{% call_the_referee pairing by_token=True %}")
    assert "刘裁判" in panel.render(RequestContext(request, {"pairing": real}))
    queue.hand_back(case, by=referee)
    assert queue.take(case, by=colleague).referee == colleague


def test_a_neglected_case_can_be_taken_over(real, referee, colleague):
    case = queue.take(calls.call_referee(real, by=AnonymousUser()), by=referee)
    Case.objects.update(taken_at=timezone.now() - timedelta(minutes=6))
    with refused("taken"):
        queue.take(case, by=colleague)
    assert queue.take(case, by=colleague, take_over=True).referee == colleague
