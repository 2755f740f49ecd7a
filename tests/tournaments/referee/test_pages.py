import html
import re
from uuid import uuid4

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.models import AuditRecord, Club, Membership, Role, User
from games import store
from games.replay.access import access_to
from games.replay.policies import Visibility
from games.services import control
from tests.support.people import member
from tests.support.screen import cards_of
from tests.support.tables import RULING, get_ready, play_hand, play_moves, send
from tests.support.tournaments import open_tables, refused
from tournaments.models import Penalty, Tournament
from tournaments.referee.models import Case, Ruling
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import rule
from tournaments.scorekeeping.selectors import slip_path
from tournaments.services.announcements import announce


def browser_of(user):
    client = Client(headers={"accept-language": "en"})
    if user:
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def address(name, pairing, *args):
    return reverse(f"referee:{name}", args=[pairing.round.tournament.slug, *args])


def hidden_fields(response):
    inputs = re.findall(r'<input type="hidden" name="(\w+)"(?: value="([^"]*)")?', response.text)
    return {name: html.unescape(value) for name, value in inputs}


def previewed(client, pairing, kind, **answers):
    rule_address = address("rule", pairing, pairing.pk)
    form = client.get(rule_address, {"kind": kind, "deal": 1 if pairing.match_id else ""})
    return client.post(rule_address, hidden_fields(form) | {"ground": "理由"} | answers)


def confirm(client, pairing, preview):
    return client.post(address("rule", pairing, pairing.pk), hidden_fields(preview) | {"step": "close"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "answers", "said"),
    [
        ("penalise", {"amount": "match_points:0.5"}, "Match points taken from East-West"),
        ("add_time", {"minutes": "5"}, "Minutes added for this table: 5."),
        ("award", {"side": "1"}, "The hand goes to North-South as a double down"),
        ("head_start", {"side": "0", "level": "10"}, "opponents start at level 4"),
        ("substitute", {"seat": "3", "new_name": "<i>周替补"}, "takes the seat of South"),
        ("grant_leave", {"seat": "2"}, "West may leave"),
        ("forfeit", {"side": "0", "first": "3", "second": "Q"}, "The result is now East-West forfeit"),
        ("forfeit", {"side": "both"}, "The result is now Both absent"),
        ("correct", {"first": "T", "second": "A+"}, "The result is now 10 : A+"),
        ("disqualify", {}, "are disqualified. The result is now East-West forfeit"),
    ],
)
def test_a_form_leads_through_its_preview_to_one_ruling(first_table, referee, kind, answers, said):
    real, client = first_table(match_minutes=60), browser_of(referee)
    preview = previewed(client, real, kind, entry=real.first_id, **answers)
    assert said in preview.text
    assert not Ruling.objects.exists()
    for _ in range(2):
        assert confirm(client, real, preview)["HX-Redirect"] == address("desk", real)
    assert Ruling.objects.get().kind == kind
    # A browser of its own, to which no message repeats the ruling.
    assert said in browser_of(referee).get(address("case", real, 1)).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "answers", "said"),
    [
        ("warn", {"entry": "0"}, "Select a valid choice"),
        ("pause", {"ground": ""}, "Give a reason"),
        ("pause", {"text": "长" * 501}, "at most 500"),
        ("substitute", {"seat": "0"}, "Choose a substitute"),
        ("correct", {"first": "A+", "second": "A+"}, "notice error"),
        ("forfeit", {"side": "0", "first": "3"}, "both sides, or of neither"),
        ("rewind", {}, "does not fit the table"),
    ],
)
def test_an_unusable_form_says_why(real, referee, kind, answers, said):
    response = previewed(browser_of(referee), real, kind, **answers)
    assert said in response.text
    assert "basis" not in hidden_fields(response)


@pytest.mark.slow
def test_confirming_after_the_table_moved_on_shows_the_new_effect(online, referee):
    client = browser_of(referee)
    preview = previewed(client, online, "void")
    play_hand(online.match)
    again = confirm(client, online, preview)
    assert "The table has moved on" in again.text
    assert "Hand 1 is void" in again.text
    assert not Ruling.objects.exists()
    confirm(client, online, again)
    assert Ruling.objects.get().detail["deal"] == 1


@pytest.mark.slow
def test_taking_a_case_leads_to_the_cards_and_the_look_is_logged(online, referee):
    play_moves(online.match, 2)
    slip, move = store.load(online.match_id).hand_log[-2]
    case = calls.call_referee(online, by=online.seating[move.seat].user, topic="wrong_tap")
    page = browser_of(referee).post(address("take", online, case.number), follow=True)
    assert page.redirect_chain[0][0].endswith(f"?at={slip}")
    assert "Played by mistake" in page.text
    assert "kind=rewind" in page.text
    assert AuditRecord.objects.get(action="live_cards_seen").actor == referee


@pytest.mark.slow
def test_officials_act_only_in_their_club_and_never_in_their_own_match(real, referee, players):
    outsider = member(Club.objects.create(slug="other", name="别家"), "outsider", Role.ORGANISER)
    Membership.objects.filter(user=players[0]).update(role=Role.ORGANISER)
    owner = User.objects.create_superuser("owner")
    case = calls.call_referee(real, by=AnonymousUser())
    preview = previewed(browser_of(referee), real, "warn", entry=real.first_id)
    for user in (None, outsider, owner, players[1], players[0]):
        client, denied = browser_of(user), 403 if user else 302
        assert client.get(address("table", real, real.pk)).status_code == denied
        assert confirm(client, real, preview).status_code == denied
        client.post(address("take", real, case.number))
    for user, code in ((outsider, "forbidden"), (players[0], "own_match")):
        with refused(code):
            rule(real, RulingRequest("warn", "理由", entry=real.second_id), by=user)
    assert Case.objects.get().status == "waiting"
    assert not Penalty.objects.exists()


@pytest.mark.slow
def test_an_organiser_who_plays_sees_no_live_cards_at_any_table(first_table, organiser, referee):
    tables = open_tables(first_table(4, people=[organiser], is_online=True).round)
    for pairing in tables:
        get_ready(pairing.match)
        assert access_to(pairing.match, referee).visibility(1) == Visibility.OFFICIAL
        assert access_to(pairing.match, organiser).visibility(1) == Visibility.NOTHING
    [other] = [pairing for pairing in tables if organiser not in [p.user for p in pairing.seating]]
    case = calls.call_referee(other, by=other.seating[0].user)
    assert browser_of(organiser).post(address("take", other, case.number)).url == address(
        "table", other, other.pk
    )
    with refused("plays"):
        rule(other, RulingRequest("rewind", "理由", event=4), by=organiser, case=case)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "between_hands", "at_the_end"),
    [
        ({}, False, False),
        ({"public_hands": True}, False, True),
        ({"spectators": "delayed"}, True, True),
        ({"spectators": "delayed", "spectator_delay": 2}, False, True),
        ({"public_hands": True, "spectators": "delayed", "visibility": "private"}, False, False),
    ],
)
def test_the_public_sees_finished_hands_as_the_organiser_allows(
    first_table, settings, between_hands, at_the_end
):
    match = first_table(is_online=True, match_hands=2, **settings).match
    get_ready(match)
    assert not access_to(match, AnonymousUser()).visibility(1)
    play_hand(match)
    assert bool(access_to(match, AnonymousUser()).visibility(1)) == between_hands
    control.forfeit(match, (0,), RULING)
    assert bool(access_to(match, AnonymousUser()).visibility(1)) == at_the_end


@pytest.mark.slow
def test_who_reads_a_callers_words_and_a_referees_reason(first_table, referee, club):
    pairing = first_table(is_online=True, spectators="delayed")
    get_ready(pairing.match)
    caller, partner = pairing.seating[0].user, pairing.seating[2].user
    Membership.objects.filter(user=partner).update(role=Role.REFEREE)
    case = calls.call_referee(pairing, by=caller, text="MY-WORDS")
    rule(pairing, RulingRequest("pause", "THE-REASON"), by=referee, case=queue.take(case, by=referee))
    rule(pairing, RulingRequest("void", "THE-REASON", deal=1), by=referee, case=case, keep_open=True)
    key = pairing.match.key
    pages = [
        address("desk", pairing),
        case.get_absolute_url(),
        pairing.match.get_absolute_url(),
        reverse("replay:hand", args=[key, 1]),
        reverse("referee:token_case", args=[pairing.token, case.number]),
        pairing.round.tournament.get_absolute_url(),
    ]

    def reads(user):
        client = browser_of(user)
        text = "".join(client.get(page).text for page in pages)
        return ["MY-WORDS" in text, "THE-REASON" in text, "The hand is void" in text]

    assert reads(referee) == reads(caller) == [True, True, True]
    assert reads(partner) == [False, True, True]
    assert reads(None) == reads(member(club, "bystander")) == [False, False, True]


@pytest.mark.slow
def test_a_table_with_real_cards_calls_and_appeals_with_its_token(real, referee):
    client = browser_of(None)
    client.post(reverse("referee:token_call", args=[real.token]), {"topic": "out_of_turn"})
    case = queue.take(Case.objects.get(), by=referee)
    rule(real, RulingRequest("warn", "越序出牌", entry=real.first_id), by=referee, case=case)
    assert "Reason: Playing out of turn" in client.get(reverse("scorekeeping:table", args=[real.token])).text
    page = client.post(reverse("referee:token_case", args=[real.token, 1]), {"text": "<b>没有"}, follow=True)
    assert "&lt;b&gt;没有" in page.text
    assert Case.objects.get(number=2).appeal_of == case


def test_a_token_opens_only_its_own_tables_cases(first_table):
    first, second = open_tables(first_table(4).round)
    case = calls.call_referee(first, by=AnonymousUser())
    client = browser_of(None)
    assert client.get(reverse("referee:token_case", args=[second.token, case.number])).status_code == 404
    assert client.post(reverse("referee:token_withdraw", args=[second.token, case.number])).status_code == 404


@pytest.mark.slow
def test_a_player_disputes_from_the_replay(online):
    play_hand(online.match)
    client = browser_of(online.seating[1].user)
    assert "Dispute this move" in client.get(reverse("replay:hand", args=[online.match.key, 1])).text
    move = online.match.events.filter(type="CardsPlayed").first()
    sent = client.post(
        address("dispute", online, online.pk), {"deal": 1, "event": move.number, "topic": "slow"}
    )
    report = client.get(sent["HX-Redirect"]).text
    assert f"Event no. {move.number}" in report
    assert move.hash not in report
    control.forfeit(online.match, (0,), RULING)
    assert move.hash in client.get(sent["HX-Redirect"]).text


def card_at(pairing):
    """What the screen of the player in the first seat is sent."""
    return cards_of(Tournament.objects.get(pk=pairing.round.tournament_id))[pairing.seating[0].user_id]


def test_the_table_shows_announcements(online):
    announce(online.round.tournament, "午餐十二点", by=SYSTEM)
    assert "午餐十二点" in Client().get(online.match.get_absolute_url()).text
    assert card_at(online)["announcements"][0]["text"] == "午餐十二点"


@pytest.mark.slow
def test_the_desk_takes_as_many_queries_for_many_cases_as_for_few(first_table, referee):
    client, counts = browser_of(referee), []
    for entries in (2, 8):
        for pairing in open_tables(first_table(entries, people=(), is_online=True).round):
            rule(pairing, RulingRequest("warn", "理由", entry=pairing.first_id), by=referee)
            calls.appeal(pairing.cases.get(), by=pairing.seating[0].user, text="不服")
            calls.call_referee(pairing, by=pairing.seating[1].user, text="请来")
            send(pairing.match, 0, "request_leave", on=True)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address("desk", pairing)).text.count("data-case=") == 3 * entries // 2
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_admin_only_reads(real, referee):
    ruling = rule(real, RulingRequest("pause", "THE-REASON"), by=referee)
    client = browser_of(User.objects.create_superuser("owner"))
    for model, pk in (("case", ruling.case_id), ("ruling", ruling.pk)):
        change = reverse(f"admin:referee_{model}_change", args=[pk])
        assert client.get(reverse(f"admin:referee_{model}_changelist")).status_code == 200
        assert "THE-REASON" not in client.get(change).text
        assert client.post(change).status_code == 403


@pytest.mark.slow
def test_the_banner_of_a_pause_goes_when_the_pause_ends(online, first_table, referee):
    real = first_table(people=())
    panels = {
        online: lambda: card_at(online)["table"]["notices"],
        real: lambda: browser_of(real.seating[0].user).get(slip_path(real)).text,
    }
    for pairing, panel in panels.items():
        pause = rule(pairing, RulingRequest("pause", "查看"), by=referee)
        assert "Play is paused." in panel()
        queue.close(pause.case, by=referee)
        assert "Play is paused." not in panel()
        assert "Report and appeal" in panel()


@pytest.mark.slow
def test_the_referee_appealed_against_is_offered_nothing_that_would_be_refused(real, referee, organiser):
    case = rule(real, RulingRequest("forfeit", "迟到", sides=(0,)), by=referee).case
    appeal = calls.appeal(case, by=AnonymousUser(), text="不服")
    for page in (address("desk", real), address("table", real, real.pk), appeal.get_absolute_url()):
        assert "Take the case" in browser_of(organiser).get(page).text
        shown = browser_of(referee).get(page).text
        assert "Against your ruling" in shown
        assert "Take the case" not in shown
        assert "Rule without a call" not in shown


@pytest.mark.slow
def test_a_forfeit_in_duplicate_with_real_cards_keeps_the_boards_played(first_table, referee):
    pairing = first_table(4, is_duplicate=True, board_count=4)
    client, page = browser_of(referee), address("rule", pairing, pairing.pk)
    form = {"kind": "forfeit", "key": uuid4(), "side": "1", "ground": "迟到", "board_1": "-2", "board_3": "3"}
    assert "Board 2 has no value" in client.post(page, form).text
    form["board_2"] = "0"
    basis = client.post(page, form).context["preview"].basis
    client.post(page, form | {"step": "close", "basis": basis})
    result = pairing.results.get().unsealed
    assert (result.outcome, result.winner, result.boards) == ("forfeit", 0, (-2, None, 3))


def test_when_the_session_ends_during_a_ruling_the_whole_page_goes_to_sign_in(real, client):
    table = address("table", real, real.pk)
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{table}"}
    reply = client.post(address("rule", real, real.pk), {"kind": "pause"}, headers=headers)
    assert (reply.status_code, reply["HX-Redirect"]) == (200, f"{reverse('accounts:login')}?next={table}")
