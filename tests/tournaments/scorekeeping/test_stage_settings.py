"""The score phone plays a match under its own stage's settings."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.tournaments import make_tournament, open_tables, play_round, start_next_round
from tests.tournaments.scorekeeping.test_scoresheets import Phone, result_of
from tournaments.formats.scoring import score_result
from tournaments.models import Round
from tournaments.scorekeeping.clocks import round_at_table
from tournaments.scorekeeping.selectors import slip_path, tally_of


def table(club, *, hands=None, rules=None, **scoring):
    stage = {
        "system": "round_robin",
        "hands": hands,
        "rules": rules or {"streaks": "off"},
        "scoring": scoring,
    }
    return open_tables(start_next_round(make_tournament(club, 2, plan=[stage])))[0]


def finish(phone):
    """What counts once both sides have agreed, and who won."""
    phone.tap("submit", side=0)
    Phone(phone.pairing).tap("confirm")
    result = result_of(phone.pairing)
    wins = [score.wins for score in score_result(phone.pairing.settings.scheme, result)]
    return result.levels or result.hand_points, wins


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "wins"),
    [("draw", [0, 0]), ("last_hand", [0, 1]), ("own_hand", [0, 1]), ("first_to_level", [1, 0])],
)
def test_equal_levels_are_settled_from_the_hands(club, way, wins):
    phone = Phone(table(club, equal_levels=way))
    # East-West reach 9 in hand 4, and North-South in hand 6.
    page = phone.play("02 13 02 0132 13 1023")
    assert ("If the match ends at this score" in page) == (way != "draw")
    assert finish(phone) == (("9", "9"), wins)


@pytest.mark.slow
def test_only_the_referee_enters_a_cut(club, referee):
    phone = Phone(table(club, equal_levels="cut"))
    assert "call the referee for a cut" in phone.play("02 13")
    assert "who enters the winner of a cut" in phone.tap("submit", side=0)
    final = {"revision": phone.revision, "first": "5", "second": "5", "side": 0, "tie": 0}
    address = reverse("scorekeeping:final_score", args=[phone.pairing.token])
    assert "who enters the winner of a cut" in phone.client.post(address, final, follow=True).text
    assert "Enter who won the cut" not in phone.look()
    assert f'/results/table/{phone.pairing.pk}/?score=5%205"' in Phone(phone.pairing, referee).look()


@pytest.mark.slow
@pytest.mark.parametrize(("counts", "points"), [(True, (6, 8)), (False, (6, 6))])
def test_five_hands_and_one_more_if_level(club, counts, points):
    pairing = table(
        club, basis="hand_points", hand_count=5, equal_levels="extra_hand", extra_hand_counts=counts
    )
    phone = Phone(pairing)
    assert "play one more hand" in phone.play("02 02 13 1032 1023")
    assert "The match is over" in phone.play("1032")
    assert finish(phone) == (points, [0, 1])


@pytest.mark.slow
def test_after_time_the_players_say_which_hand_was_the_extra_one(club):
    phone = Phone(table(club, equal_levels="extra_hand", extra_hand_counts=False))
    assert "this is the extra hand" in phone.play("02 13")
    phone.play("02")
    assert tally_of(phone.pairing).shown == ("8", "5")
    phone.tap("undo")
    assert "The match is over" in phone.tap("hand", order="02", extra="on")
    assert finish(phone) == (("5", "5"), [1, 0])


@pytest.mark.slow
def test_play_goes_on_past_ace_up_to_the_highest_level(club):
    phone = Phone(table(club, highest_level=19))
    assert "Hand 9, at level 9" in phone.play("02 02 02 02 02 13 13 1023")
    assert tally_of(phone.pairing).result.levels == ("17", "9")
    assert "The match is over" in phone.play("02")
    assert finish(phone) == (("19", "9"), [1, 0])


@pytest.mark.slow
def test_streaks_count_past_ace(club):
    phone = Phone(table(club, highest_level=32, rules={"starting_levels": ["A", "A"]}))
    phone.play("0123 0123 0123")
    assert tally_of(phone.pairing).shown == ("21", "K")


def test_each_stage_of_a_round_has_its_own_time(club):
    later = [(1, 2, 60, 3), (3, 4, 40, 0)]
    plan = [{"system": "swiss", "rounds": 1}] + [
        {
            "system": "round_robin",
            "takes": {"stage": 1, "places": places},
            "minutes": n,
            "closing_minutes": last,
        }
        for *places, n, last in later
    ]
    tournament = make_tournament(club, 4, plan=plan)
    play_round(tournament)
    round = start_next_round(tournament)
    assert [(name, (seconds + 30) // 60) for name, seconds in round.closings] == [
        ("Round robin", 57),
        ("Round robin, places 3–4", 40),
    ]
    clocks = [round_at_table(pairing) for pairing in open_tables(round)]
    assert [((clock.seconds_left + 30) // 60, len(clock.closings)) for clock in clocks] == [(60, 1), (40, 0)]


def test_the_phone_and_the_hall_say_when_no_new_hand_may_begin(open_page, club, organiser):
    tournament = make_tournament(club, 2, match_minutes=60, closing_minutes=3)
    [pairing] = open_tables(start_next_round(tournament))
    Round.objects.update(ends_at=timezone.now() + timedelta(minutes=5))
    for path in (slip_path(pairing), reverse("wall:projector", args=[tournament.slug])):
        page = open_page(path, organiser)
        # With no refresh to bring the news, the page has to count for itself.
        page.route(
            "**/*",
            lambda route: route.abort() if "x-live-refresh" in route.request.headers else route.continue_(),
        )
        page.clock.install()
        page.reload()
        notice = page.get_by_text("No new hand").locator("visible=true")
        expect(page.locator("[data-countdown]").first).to_contain_text(":")
        expect(notice).to_have_count(0)
        page.clock.fast_forward("02:00")
        expect(notice).to_have_count(1)
