"""The main journeys of a scorer, a referee and a player, on WebKit, at a phone's size and in Chinese."""

from dataclasses import replace

import pytest
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.actors import SYSTEM
from accounts.links import issue_links
from games import store
from games.engine.views import seat_view
from tests.support.browser import wait_until
from tests.support.screen import Office
from tests.support.tables import get_ready, play_moves, seeded_secrets, send
from tests.support.tournaments import make_tournament, open_tables, start_next_round
from tournaments.models import Pairing
from tournaments.referee.models import Case
from tournaments.referee.services import calls
from tournaments.scorekeeping.selectors import table_card_path
from tournaments.services import online_tables
from tournaments.services.draws import draw_round
from tournaments.services.rounds import start_round

PATIENT = {f"{name}_seconds": 600 for name in ("tribute", "return", "lead", "play")}
CARD_WIDTH = "return document.querySelector(arguments[0]).getBoundingClientRect().width"


@pytest.fixture(autouse=True)
def _in_chinese(_default_language):
    with translation.override("zh-hans"):
        yield


def test_a_scorer_keeps_the_score_and_the_other_side_confirms_it(phone, club, players):
    tournament = make_tournament(club, 2, people=players, round_count=2, match_hands=2)
    pairing = start_next_round(tournament).pairings.get()
    phone.open(table_card_path(tournament, 1))
    phone.see("#pad")
    phone.assert_fits("scorer-pad")
    for seat in (0, 2):
        phone.tap(f'[data-seat="{seat}"]')
    phone.see(".scoreboard output", "5")
    phone.assert_fits("scorer-tribute")
    for seat in (1, 0, 2):
        phone.tap(f'[data-seat="{seat}"]')
    phone.tap("#finish[open] button.side-0")
    phone.see("form[action*=take-back]")
    phone.assert_fits("scorer-submitted")

    phone.open(table_card_path(tournament, 1), pairing.seating[1].user)
    phone.tap("form[action*=confirm] button")
    wait_until(pairing.results.exists)
    assert pairing.results.get().hands == "02 1023"
    phone.open(tournament.get_absolute_url())
    phone.see("tbody tr:first-child", str(pairing.seating[0]))
    assert phone.texts(".lead") == ["2", "0"]
    phone.assert_fits("standings")


def test_a_referee_takes_a_dispute_steps_through_the_replay_and_rules(phone, club, players, referee):
    tournament = make_tournament(club, 2, people=players, is_online=True, match_hands=1, **PATIENT)
    (pairing,) = open_tables(start_next_round(tournament))
    get_ready(pairing.match)
    play_moves(pairing.match, 1000)
    pairing.refresh_from_db()
    event = store.records_of(pairing.match_id)[20].number
    calls.dispute_move(pairing, 1, event, by=players[0], topic="signals", text="对家敲了两下桌子")

    phone.open(f"/referee/{tournament.slug}/", referee)
    phone.assert_fits("referee-desk")
    phone.tap("button", _("Take the case"))
    phone.see("#ruling-panel", "对家敲了两下桌子")
    phone.see(".replay-holding .card")
    assert phone.run(CARD_WIDTH, ".replay-holding .card") >= 27
    before = phone.texts(".replay-caption")
    phone.tap("[data-go=forward]")
    wait_until(lambda: phone.texts(".replay-caption") != before)
    phone.assert_fits("referee-replay")

    phone.tap("button", pgettext("ruling", "Void the hand"))
    phone.tap("button", _("Signalling to a partner"))
    phone.see("button", _("Confirm and close the case"))
    phone.assert_fits("referee-preview")
    phone.tap("button", _("Confirm and close the case"))
    phone.see("#queue")
    case = Case.objects.get()
    assert (case.status, case.rulings.get().kind) == ("decided", "void")


def give_the_lead_to_seat_0(match):
    """Whatever the deal, which the browser's entropy changes: its highest card beats the leader's lowest."""
    while (table := store.load(match.pk)).awaited != (0,) or table.hand.to_beat is not None:
        (seat,) = table.awaited
        holding = seat_view(table.hand, seat).holding
        if seat == 0 or table.hand.to_beat is None:
            answer = send(match, seat, "play", cards=(holding[0 if seat == 0 else -1],))
        else:
            answer = send(match, seat, "pass")
        assert answer["type"] == "ack"


def test_a_player_goes_from_the_card_through_a_match_and_its_replay_to_the_next_round(
    phone, server, club, organiser, players, monkeypatch
):
    # Three seats are played from here, with no socket, and must not be taken for absent.
    settings = online_tables._settings
    monkeypatch.setattr(
        online_tables, "_settings", lambda *args, **more: replace(settings(*args, **more), away_seconds=600)
    )
    tournament = make_tournament(
        club, 4, people=players, format="individual", is_online=True, round_count=2, match_hands=1, **PATIENT
    )
    office = Office(server, tournament, organiser)
    first_round = draw_round(tournament, by=SYSTEM)
    person = first_round.pairings.get().seating[0].user
    phone.open(issue_links(club, [person], actor=organiser)[person.pk].path)
    phone.tap("form.panel button.primary")
    phone.tap("#allow-sound")
    phone.assert_fits("player-waiting")
    phone.run("window.isTheSamePage = true")

    # Started here for the longer absence. The announcement makes the server look.
    (pairing,) = open_tables(start_round(first_round, by=SYSTEM, secrets=seeded_secrets(1)))
    match = pairing.match
    office.post("announcements/", text="八点开饭")
    phone.see("#ready")
    phone.assert_fits("player-called")
    phone.tap("#ready")
    wait_until(match.events.filter(type="Readied").exists)

    # The page hears of moves made from here only when it asks.
    def catch_up():
        match.refresh_from_db()
        phone.run("window.dispatchEvent(new Event('online'))")
        wait_until(lambda: phone.run("return Number(document.body.dataset.seq)") >= match.seq)

    get_ready(match)
    give_the_lead_to_seat_0(match)
    catch_up()
    held = len(phone.texts("#holding .held"))
    assert phone.run(CARD_WIDTH, "#holding .card") >= 27
    phone.tap("#hint")
    phone.see("#holding [aria-pressed=true]")
    phone.assert_fits("player-table")
    phone.tap("#play")
    wait_until(lambda: len(phone.texts("#holding .held")) < held)

    play_moves(match, 1000)
    catch_up()
    office.post("rounds/1/close/")
    phone.see("#screen .rank")
    phone.assert_fits("player-result")
    phone.tap("a[data-over]", _("Replay"))
    with phone.inside("#overlay iframe"):
        phone.tap(f"a[href*='{match.key}'][href$='/1/']")
        phone.tap("[data-go=forward]")
        assert phone.run(CARD_WIDTH, ".replay-holding .card") >= 27
        assert phone.run("return document.documentElement.scrollWidth <= innerWidth")
    phone.assert_fits("player-replay")

    office.start(2)
    phone.tap("#ready")
    assert not phone.has("#overlay iframe")
    wait_until(Pairing.objects.get(round__number=2).match.events.filter(type="Readied").exists)
    phone.assert_fits("player-next-round")
    assert phone.run("return window.isTheSamePage")


def test_a_script_error_fails_a_journey(phone):
    phone.open("/login/")
    phone.see("form")
    phone.run("dispatchEvent(new ErrorEvent('error', {message: 'broken'}))")
    with pytest.raises(AssertionError, match="/login/: broken"):
        phone.leave()
