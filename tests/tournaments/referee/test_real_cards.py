"""Rulings at a table with real cards reach the score on its phone."""

import pytest
from django.urls import reverse

from tests.support.tournaments import refused
from tournaments.referee import wording
from tournaments.referee.forms import RulingForm
from tournaments.referee.orders import Kind, Order
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import preview, rule
from tournaments.scorekeeping import services
from tournaments.scorekeeping.addresses import slip_path
from tournaments.scorekeeping.selectors import Phone, running_score, sheet_of, tally_of


def tap(pairing, *orders):
    for order in orders:
        services.add_hand(pairing, order, revision=sheet_of(pairing).revision)


@pytest.mark.parametrize(
    ("kind", "fields", "score"),
    [
        (Kind.AWARD, {"sides": (1,)}, "5 : 6"),
        (Kind.AWARD, {"sides": (1,), "deal": 1}, "2 : 6"),
        (Kind.VOID, {}, "5 : 3"),
        (Kind.VOID, {"deal": 1}, "2 : 3"),
        (Kind.HEAD_START, {"sides": (0,), "level": "4"}, "5 : 5"),
    ],
)
def test_the_preview_and_then_the_phone_show_the_new_score(real, referee, kind, fields, score):
    tap(real, "02", "1023")
    order = Order(kind, "理由", **fields)
    assert preview(real, order, by=referee).score == ("5 : 3", score)
    assert running_score(real) == "5 : 3"
    rule(real, order, by=referee)
    assert running_score(real) == score


def test_an_awarded_hand_owes_no_tribute_and_only_a_referee_takes_it_back(real, referee, client):
    ruling = rule(real, Order(Kind.AWARD, "理由", sides=(0,)), by=referee)
    assert wording.sentence(ruling).endswith("The score is now 5 : 2.")
    assert tally_of(real).tribute is None
    assert "Awarded to East-West by the referee" in client.get(slip_path(real)).text
    with refused("awarded"):
        services.undo_hand(real, revision=sheet_of(real).revision)

    form = RulingForm(Kind.VOID, real, None, {"key": "1" * 32, "hand": "1", "text": "判错了"})
    assert form.is_valid()
    rule(real, form.order(), by=referee)
    assert tally_of(real).shown == ("2", "2")


def test_a_ruling_sets_a_submitted_result_aside(real, referee):
    tap(real, "02", "02")
    services.submit(real, 0, Phone("a"), revision=2)
    rule(real, Order(Kind.VOID, "理由", deal=2), by=referee)
    with refused("stale"):
        services.confirm(real, Phone("b"), revision=3)


def test_a_preview_does_not_hold_once_the_table_has_tapped_the_hand_in(real, referee):
    order = Order(Kind.AWARD, "理由", sides=(0,))
    shown = preview(real, order, by=referee)
    tap(real, "13")
    with refused("moved_on"):
        rule(real, order, by=referee, basis=shown.basis)


def test_added_time_goes_on_the_phones_clock(first_table, referee, client):
    real = first_table(match_minutes=60)
    rule(real, Order(Kind.ADD_TIME, "理由", minutes=10), by=referee)
    assert 60 * 60 < client.get(slip_path(real)).context["page"].clock.seconds_left <= 70 * 60


def test_whoever_hears_an_appeal_sees_the_ruling_appealed(real, referee, colleague, client):
    case = rule(real, Order(Kind.AWARD, "亮了王", sides=(0,)), by=referee).case
    queue.take(calls.appeal(case, by=None, text="不服"), by=colleague)
    client.force_login(colleague)
    page = client.get(reverse("referee:table", args=[case.tournament.slug, real.pk]))
    assert "The score is now 5 : 2. Reason: 亮了王 (刘裁判)" in page.text
