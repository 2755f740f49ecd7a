import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone, translation

from accounts.actors import SYSTEM
from core.realtime.live import LiveConsumer
from games.models import Match
from games.services import control, presence
from tests.support.tables import get_ready, send
from tests.support.tournaments import make_tournament, open_tables, start_next_round, table_of, win_for
from tournaments.console.table_status import AlertKind, table_statuses
from tournaments.models import Round
from tournaments.referee.forms import RulingForm
from tournaments.referee.models import Topic
from tournaments.referee.reasons import JOINER
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services.calls import call_referee
from tournaments.referee.services.rulings import rule
from tournaments.referee.wording import sentence
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import Phone, sheet_of
from tournaments.services.results import record_result
from tournaments.ui.table_search import TABLES_A_PAGE


def alerts_by_table():
    return [
        (table.pairing.table, [alert.kind for alert in table.alerts])
        for table in table_statuses(Round.objects.get())
    ]


@pytest.mark.slow
def test_online_trouble_comes_first_and_names_who(visit, club):
    tournament = make_tournament(club, 14, is_online=True)
    done, fine, paused, away, unseated, leaving, called = open_tables(start_next_round(tournament))
    for table in (fine, paused, away, leaving, called):
        for seat, player in enumerate(table.seating):
            presence.connect(table.match, player.user, f"line{seat}", "phone")
        get_ready(table.match)
    record_result(done, win_for(0), by=SYSTEM)
    control.pause(paused.match)
    presence.disconnect(away.match_id, "line1")
    assert send(leaving.match, 0, "request_leave", on=True)["type"] == "ack"
    call_referee(called, by=called.seating[0].user, topic="slow", text="")
    worst = [(table, kinds[:1]) for table, kinds in alerts_by_table()]
    assert worst == [
        (7, [AlertKind.REFEREE]),
        (6, [AlertKind.LEAVING]),
        (5, [AlertKind.NOT_SEATED]),
        (4, [AlertKind.AWAY]),
        (3, [AlertKind.PAUSED]),
        (2, []),
        (1, []),
    ]
    text = visit(tournament).text
    assert f"Away: {away.seating[1]}" in text
    assert f"Not seated: {unseated.seating[0]} / " in text
    assert "2 : 2 Hand 1 In play" in text


def test_a_table_two_hands_behind_the_others_is_slow(club):
    tables = open_tables(start_next_round(make_tournament(club, 8, is_online=True, bots=True)))
    for table, hand in zip(tables, (5, 4, 2, 4), strict=True):
        Match.objects.filter(pk=table.match_id).update(summary=table.match.summary | {"hand": hand})
    assert alerts_by_table() == [(3, [AlertKind.SLOW]), (1, []), (2, []), (4, [])]


def test_a_result_is_missing_once_time_is_up(club):
    tables = open_tables(start_next_round(make_tournament(club, 5, match_minutes=60)))
    record_result(tables[0], win_for(0), by=SYSTEM)
    assert alerts_by_table() == [(2, []), (1, [])]
    Round.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert alerts_by_table() == [(2, [AlertKind.MISSING]), (1, [])]


def test_a_table_that_a_referee_has_held_up_is_not_missing_its_result(club, referee):
    _plain, paused, longer = open_tables(start_next_round(make_tournament(club, 6, match_minutes=60)))
    rule(paused, RulingRequest("pause", "理由"), by=referee)
    rule(longer, RulingRequest("add_time", "理由", minutes=5), by=referee)
    Round.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert alerts_by_table() == [
        (2, [AlertKind.REFEREE, AlertKind.PAUSED]),
        (1, [AlertKind.MISSING]),
        (3, []),
    ]


@pytest.mark.slow
def test_a_tapped_reason_is_in_the_readers_language_on_every_page(visit, club, referee):
    tournament = make_tournament(club, 2)
    [table] = open_tables(start_next_round(tournament))
    with translation.override("zh-hans"):
        reason = f"{Topic.LATE.label}{JOINER}堵车"
    rule(table, RulingRequest("warn", reason, entry=table.first_id), by=referee)
    rule(table, RulingRequest("forfeit", reason, sides=(0,)), by=referee)
    for path in ("history/", "results/penalties/", f"results/table/{table.pk}/"):
        text = visit(tournament, path).text
        assert "Arriving late – 堵车" in text
        assert reason not in text


def test_with_no_clock_a_result_is_missing_once_most_are_in(club):
    tables = open_tables(start_next_round(make_tournament(club, 8)))
    for table in tables[:3]:
        assert not any(kinds for _, kinds in alerts_by_table())
        record_result(table, win_for(0), by=SYSTEM)
    assert alerts_by_table()[0] == (4, [AlertKind.MISSING])


def test_phone_scoresheets_show_their_levels_and_what_they_wait_for(visit, club):
    tournament = make_tournament(club, 6)
    playing, sent, disputed = open_tables(start_next_round(tournament))
    scoresheets.add_hand(playing, "02", revision=sheet_of(playing).revision)
    for table in (sent, disputed):
        scoresheets.submit(table, 0, Phone("phone"), revision=sheet_of(table).revision, final=win_for(0))
    scoresheets.dispute(disputed, revision=sheet_of(disputed).revision)
    assert alerts_by_table() == [
        (3, [AlertKind.REFEREE, AlertKind.DISPUTED]),
        (2, [AlertKind.UNCONFIRMED]),
        (1, []),
    ]
    assert "5 : 2 Hand 2 In play" in visit(tournament).text
    sheet = visit(tournament, "results/").press("K : 8 · The result awaits confirmation")
    assert "Accept it without confirmation" in sheet.text


@pytest.mark.slow
def test_a_referee_adds_time_and_pauses_every_table(visit, club, referee):
    tournament = make_tournament(club, 4, match_minutes=60, is_online=True, bots=True)
    before = start_next_round(tournament).ends_at
    page = visit(tournament, user=referee).press("+5 min")
    assert Round.objects.get().ends_at == before + timedelta(minutes=5)
    page = page.press("Pause all tables")
    assert all(match.summary["paused"] for match in Match.objects.all())
    assert alerts_by_table() == [(1, []), (2, [])]
    page.press("Resume all tables")
    assert not any(match.summary["paused"] for match in Match.objects.all())


def test_an_announcement_stays_text_until_it_is_taken_down(visit, club):
    page = visit(make_tournament(club, 0)).press("Announce", text="长" * 2001)
    assert page.values()["text"] == "长" * 2001
    page = page.press("Announce", text="<b>12点开饭</b>")
    assert "<b>12点开饭</b>" in page.text
    assert "开饭" not in page.press("Take down").text


@pytest.mark.slow
def test_comings_and_goings_refresh_the_officials_pages_and_no_others(visit, club, monkeypatch):
    tournament = make_tournament(club, 2, is_online=True)
    [table] = open_tables(start_next_round(tournament))
    pushed = set()
    monkeypatch.setattr("core.realtime.live.push_on_commit", lambda group, message: pushed.add(group))
    presence.connect(table.match, table.seating[0].user, "line", "phone")
    send(table.match, 0, "ready")
    assert pushed == {f"live.tables.{tournament.pk}"}
    dashboard, topic = visit(tournament), LiveConsumer.path_for(f"tables.{tournament.pk}")
    assert topic in dashboard.html
    for name, *more in (["referee:desk"], ["referee:table", table.pk]):
        assert topic in dashboard.client.get(reverse(name, args=[tournament.slug, *more])).text
    assert topic not in dashboard.client.get(tournament.get_absolute_url()).text


@pytest.mark.parametrize(
    ("settings", "leads_to_the_table"),
    [({"is_online": True}, True), ({"is_online": True, "is_duplicate": True}, False), ({}, False)],
)
@pytest.mark.slow
def test_a_tables_number_leads_to_a_page_that_the_official_may_open(
    visit, club, settings, leads_to_the_table
):
    tournament = make_tournament(club, 4, **settings)
    table = open_tables(start_next_round(tournament))[0]
    referees_page = reverse("referee:table", args=[tournament.slug, table.pk])
    expected = table.match.get_absolute_url() if leads_to_the_table else referees_page
    assert visit(tournament).press("1").path == expected


def test_a_referee_who_plays_duplicate_is_led_only_to_their_own_table(visit, club, referee):
    tournament = make_tournament(club, 4, people=[referee], is_online=True, is_duplicate=True)
    own = table_of(start_next_round(tournament), 1)
    links = [each for each in visit(tournament, user=referee).elements if each.label.isdigit()]
    assert [link.attrs["href"] for link in links] == [own.match.get_absolute_url()]


def test_a_table_that_an_official_may_not_watch_offers_its_replay(visit, club):
    tournament = make_tournament(club, 4, is_online=True, is_duplicate=True)
    match = open_tables(start_next_round(tournament))[0].match
    refusal = visit(tournament).client.get(match.get_absolute_url())
    assert refusal.status_code == 403
    assert reverse("replay:match", args=[match.key]) in refusal.text


def test_penalties_in_duplicate_are_in_its_own_kinds_of_points(visit, club, referee):
    tournament = make_tournament(club, 4, is_duplicate=True)
    table = open_tables(start_next_round(tournament))[0]
    labels = [label for _key, label in RulingForm("penalise", table, None).fields["amount"].choices]
    assert {label.partition(" −")[0] for label in labels} == {"Matchpoints", "Board points"}
    for kind, name in (("match_points", "Matchpoints"), ("level_points", "Board points")):
        order = RulingRequest("penalise", "理由", entry=table.first_id, **{kind: Decimal(1)})
        assert sentence(rule(table, order, by=referee)).startswith(f"{name} taken from")
    text = visit(tournament, "results/penalties/").text
    assert "Matchpoints −1" in text
    assert "Board points −1" in text
    assert "Level points" not in text


@pytest.mark.slow
def test_a_large_hall_is_shown_a_page_at_a_time_and_can_be_searched(visit, club):
    tournament = make_tournament(club, 2 * TABLES_A_PAGE + 4, people=["欧阳 Ann"])
    round = start_next_round(tournament)
    last, anns = TABLES_A_PAGE + 2, table_of(round, 1).table
    call_referee(round.pairings.get(table=last), by=AnonymousUser())

    def numbers(path):
        return [int(each.label) for each in visit(tournament, path).elements if each.label.isdigit()]

    assert numbers("") == [last, *range(1, TABLES_A_PAGE)]
    assert numbers("?page=2") == [TABLES_A_PAGE, TABLES_A_PAGE + 1]
    assert numbers("?q=４") == [4]
    assert numbers("?q=欧阳ann") == [anns]
    assert "No table matches." in visit(tournament, "?q=0").text
    desk = visit(tournament).client.get(reverse("referee:desk", args=[tournament.slug]), {"q": last})
    assert [pairing.table for pairing, *_status in desk.context["page"]] == [last]


def test_a_bye_alone_puts_nobody_in_the_lead(visit, club):
    tournament = make_tournament(club, 3)
    [table] = open_tables(start_next_round(tournament))
    assert "In the lead" not in visit(tournament).text
    record_result(table, win_for(0), by=SYSTEM)
    assert "In the lead" in visit(tournament).text


def test_a_refresh_of_the_slips_draws_only_the_rows_with_news(visit, club):
    tournament = make_tournament(club, 6)
    done, *_others = open_tables(start_next_round(tournament))
    record_result(done, win_for(0), by=SYSTEM)
    page = visit(tournament, "results/")
    refresh = page.client.get(page.path, headers={"X-Live-Refresh": "1"})
    assert page.html.count('id="slip-') == 3
    assert re.findall(r'id="slip-(\d+)', refresh.text) == [str(done.pk)]
