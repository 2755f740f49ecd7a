"""Rulings at a table with real cards reach the score on its phone."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone

from tests.support.tournaments import refused, win_for
from tournaments.models import Decision
from tournaments.referee import wording
from tournaments.referee.forms import RulingForm
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import preview, rule
from tournaments.scorekeeping import services
from tournaments.scorekeeping.selectors import Phone, running_score, sheet_of, slip_path, tally_of
from tournaments.services.clock import pause_round, resume_round


def tap(pairing, *orders):
    for order in orders:
        services.add_hand(pairing, order, revision=sheet_of(pairing).revision)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "fields", "score"),
    [
        ("award", {"sides": (1,)}, "5 : 6"),
        ("award", {"sides": (1,), "deal": 1}, "2 : 6"),
        ("void", {}, "5 : 3"),
        ("void", {"deal": 1}, "2 : 3"),
        ("head_start", {"sides": (0,), "level": "4"}, "5 : 5"),
    ],
)
def test_the_preview_and_then_the_phone_show_the_new_score(real, referee, kind, fields, score):
    tap(real, "02", "1023")
    order = RulingRequest(kind, "理由", **fields)
    assert preview(real, order, by=referee).score == ("5 : 3", score)
    assert running_score(real) == "5 : 3"
    rule(real, order, by=referee)
    assert running_score(real) == score


@pytest.mark.slow
def test_an_awarded_hand_owes_no_tribute_and_only_a_referee_takes_it_back(real, referee, client):
    ruling = rule(real, RulingRequest("award", "理由", sides=(0,)), by=referee)
    assert wording.sentence(ruling).endswith("The score is now 5 : 2.")
    assert tally_of(real).tribute is None
    assert "Awarded to East-West by the referee" in client.get(slip_path(real)).text
    with refused("awarded"):
        services.undo_hand(real, revision=sheet_of(real).revision)

    form = RulingForm("void", real, None, {"key": "1" * 32, "hand": "1", "text": "判错了"})
    assert form.is_valid()
    rule(real, form.to_request(), by=referee)
    assert tally_of(real).shown == ("2", "2")


def test_a_ruling_sets_a_submitted_result_aside(real, referee):
    tap(real, "02", "02")
    services.submit(real, 0, Phone("a"), revision=2)
    rule(real, RulingRequest("void", "理由", deal=2), by=referee)
    with refused("stale"):
        services.confirm(real, Phone("b"), revision=3)


def test_a_preview_does_not_hold_once_the_table_has_tapped_the_hand_in(real, referee):
    order = RulingRequest("award", "理由", sides=(0,))
    shown = preview(real, order, by=referee)
    tap(real, "13")
    with refused("moved_on"):
        rule(real, order, by=referee, basis=shown.basis)


def test_added_time_goes_on_the_phones_clock(first_table, referee, client):
    real = first_table(match_minutes=60)
    rule(real, RulingRequest("add_time", "理由", minutes=10), by=referee)
    assert 60 * 60 < client.get(slip_path(real)).context["page"].clock.seconds_left <= 70 * 60


def test_whoever_hears_an_appeal_sees_the_ruling_appealed(real, referee, colleague, client):
    case = rule(real, RulingRequest("award", "亮了王", sides=(0,)), by=referee).case
    queue.take(calls.appeal(case, by=AnonymousUser(), text="不服"), by=colleague)
    client.force_login(colleague)
    page = client.get(reverse("referee:table", args=[case.tournament.slug, real.pk]))
    assert "The score is now 5 : 2. Reason: 亮了王 (刘裁判)" in page.text


@pytest.fixture
def pass_minutes(monkeypatch):
    """Stops the time of day and the site's clock, and moves them on when called."""
    now = [timezone.now()]
    for name in ("django.utils.timezone.now", "games.clock.moment", "tournaments.scorekeeping.clocks.moment"):
        monkeypatch.setattr(name, lambda: now[0])
    # The history's column took `timezone.now` when its model was loaded.
    monkeypatch.setattr(Decision._meta.get_field("at"), "_get_default", lambda: now[0])

    def pass_minutes(minutes):
        now[0] += timedelta(minutes=minutes)

    return pass_minutes


def phones_clock(client, pairing):
    clock = client.get(slip_path(pairing)).context["page"].clock
    return clock.seconds_left / 60, clock.paused_at is not None


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["resume", "close"])
def test_a_pause_stops_the_phones_clock_until_it_ends(pass_minutes, first_table, referee, client, ending):
    real = first_table(match_minutes=60)
    pass_minutes(10)
    case = rule(real, RulingRequest("pause", "理由"), by=referee).case
    pass_minutes(7)
    assert phones_clock(client, real) == (50, True)
    assert "Put your cards down" in client.get(slip_path(real)).text
    if ending == "resume":
        rule(real, RulingRequest("resume", "理由"), by=referee, case=case)
    else:
        queue.close(case, by=referee)
    pass_minutes(1)
    assert phones_clock(client, real) == (49, False)
    assert "Put your cards down" not in client.get(slip_path(real)).text


@pytest.mark.slow
@pytest.mark.parametrize("steps", ["TRrt", "RTtr", "TRtr", "RTrt", "RrTRrt"])
def test_time_in_which_table_and_round_both_stood_comes_back_once(
    pass_minutes, first_table, referee, client, steps
):
    """A capital pauses the table or the round, and a small letter resumes it."""
    real = first_table(match_minutes=60)
    take = {
        "T": lambda: rule(real, RulingRequest("pause", "理由"), by=referee),
        "t": lambda: rule(real, RulingRequest("resume", "理由"), by=referee),
        "R": lambda: pause_round(real.round, by=referee),
        "r": lambda: resume_round(real.round, by=referee),
    }
    left, standing = 60, set()
    for step in steps:
        take[step]()
        standing ^= {step.lower()}
        pass_minutes(3)
        left -= 0 if standing else 3
        assert phones_clock(client, real) == (left, bool(standing))


def test_a_ruling_heads_the_phones_page_for_the_length_of_a_hand(real, referee, client, pass_minutes):
    def above_the_score():
        return client.get(slip_path(real)).text.partition('class="scoreboard"')[0]

    rule(real, RulingRequest("void", "亮了王"), by=referee)
    pass_minutes(10)
    assert "The hand is void, and is dealt again. Reason: 亮了王" in above_the_score()
    pass_minutes(10)
    assert "亮了王" not in above_the_score()


@pytest.mark.slow
def test_only_a_referee_changes_a_head_start_that_was_ruled(real, referee, client):
    rule(real, RulingRequest("head_start", "理由", sides=(0,), level="4"), by=referee)
    assert "Take the head start away" not in client.get(slip_path(real)).text
    for change in ((None, ""), (1, "3"), (0, "4")):
        with refused("ruled"):
            services.set_head_start(real, *change, revision=sheet_of(real).revision)
    assert tally_of(real).shown == ("2", "4")

    def taking_away(side):
        answers = {"key": "1" * 32, "side": side, "level": "none", "text": "判错了"}
        form = RulingForm("head_start", real, None, answers)
        assert form.is_valid()
        return form.to_request()

    with refused("no_head_start"):
        rule(real, taking_away("1"), by=referee)
    assert "East-West were not late" in wording.sentence(rule(real, taking_away("0"), by=referee))
    assert tally_of(real).shown == ("2", "2")


@pytest.mark.slow
def test_a_ruling_leaves_the_head_of_the_page_when_its_score_is_out_of_date(real, referee, client):
    rule(real, RulingRequest("award", "亮了王", sides=(0,)), by=referee)
    assert client.get(slip_path(real)).text.count("The score is now 5 : 2") == 2
    tap(real, "13")
    assert client.get(slip_path(real)).text.count("The score is now 5 : 2") == 1


@pytest.mark.slow
def test_the_referee_sees_the_score_the_clock_and_what_was_submitted(first_table, referee, client):
    real = first_table(match_minutes=60)
    tap(real, "02")
    services.submit(real, 0, Phone("a"), revision=1)
    rule(real, RulingRequest("pause", "理由"), by=referee)
    client.force_login(referee)
    slug = real.round.tournament.slug
    desk = client.get(reverse("referee:desk", args=[slug])).text
    table = client.get(reverse("referee:table", args=[slug, real.pk])).text
    for text in (desk, table):
        assert "5 : 2 · Hand 1" in text
        assert "Clocks stopped" in text
    assert "The table submitted 5 : 2." in table
    assert "data-paused" in table


def test_the_desk_shows_a_final_score_that_was_typed_with_no_hands(real, referee, client):
    services.submit(real, 0, Phone("a"), revision=0, final=win_for(0))
    client.force_login(referee)
    assert ">K : 8</span>" in client.get(reverse("referee:desk", args=[real.round.tournament.slug])).text


def test_a_case_that_nobody_called_says_what_the_referee_was_told(real, referee, client):
    calls.appeal(rule(real, RulingRequest("void", "理由"), by=referee).case, by=AnonymousUser(), text="不服")
    assert "Appeal · The referee has been told." in " ".join(client.get(slip_path(real)).text.split())
