from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.support.tournaments import make_tournament
from tournaments.formats.presets import PRESETS
from tournaments.models import Tournament

pytestmark = pytest.mark.slow

PAGE = "settings/scoring/"
TWO_STAGES = [
    {"system": "swiss", "rounds": 2},
    {"system": "round_robin", "takes": {"stage": 1, "places": [1, 4]}},
]


def saved():
    return Tournament.objects.get()


@pytest.mark.parametrize(
    ("preset", "lines"),
    [
        ("margin_points", ["K : 8 2 : 0 2.5 : −0.5", "A+ : 2 2 : 0 3.3 : −1.3", "Both absent 0 : 0 1 : 1"]),
        ("hundred_points", ["K : 8 2 : 0 72 : 28", "9 : 9, tie won 2 : 0 52 : 48", "Bye 1.5 68"]),
        ("one_point", ["9 : 9 0.5 : 0.5 13 : 13", "The opponents forfeit 1 : −1 17 : 0"]),
        ("five_hands", ["8 : 4 2 : 0 8 : 4"]),
        ("world", ["In a round robin Match points › Points among those who are level"]),
    ],
)
def test_a_preset_comes_with_its_worked_examples(visit, club, preset, lines):
    text = visit(make_tournament(club, 0), f"{PAGE}?preset={preset}").text
    assert [line for line in lines if line not in text] == []


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"level_total": "2", "level_base": "2", "level_step": "0.1"}, "the lead would count for nothing"),
        ({"basis": "hand_points", "equal_levels": "own_hand"}, "no hand is a side's own"),
        ({"forfeits_in_a_row": "2"}, "2 forfeits already remove an entry"),
        ({"highest_level": "32"}, "Levels past A need real cards"),
        ({"equal_levels": "cut"}, "cannot cut the cards"),
        ({"round_robin_1": "lot"}, "The ranking cannot start with Lot."),
    ],
)
@pytest.mark.parametrize("query", ["", "?stage=1"])
def test_a_setting_that_cannot_do_what_it_seems_to_is_refused(visit, club, typed, reason, query):
    tournament = make_tournament(club, 0, is_online=True)
    assert reason in visit(tournament, PAGE + query).press("Save", **typed).text
    assert saved().revision == tournament.revision


def test_a_stage_keeps_only_what_differs_and_can_go_back(visit, club):
    tournament = make_tournament(club, 0, plan=TWO_STAGES, scoring=PRESETS["world"].to_json())
    page = visit(tournament, PAGE).press("2. Round robin")
    assert page.values()["tie_break_2"] == "head_to_head_all"
    page = page.press("Save", draw="0.5")
    assert [stage["scoring"] for stage in saved().plan] == [{}, {"draw": 0.5}]

    page.press("Save", tie_break_6="cut")
    visit(tournament, PAGE).press("Save", win="3")
    first, second = (saved().match_settings(number).scheme for number in (1, 2))
    assert (first.win, first.draw, first.tie_breaks[-1]) == (3, 1, "lot")
    assert (second.win, second.draw, second.round_robin_tie_breaks) == (3, Decimal("0.5"), ())
    assert second.tie_breaks[1::4] == ("head_to_head_all", "cut")

    visit(tournament, f"{PAGE}?stage=2").press("The same as the whole tournament").press("Save")
    assert [stage["scoring"] for stage in saved().plan] == [{}, {}]


def test_there_is_no_page_for_a_stage_that_is_not_in_the_plan(client, club, organiser):
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    address = f"/manage/{make_tournament(club, 0).slug}/{PAGE}?stage="
    assert [client.get(address + stage).status_code for stage in ("1", "2", "0", "x")] == [200, 404, 404, 404]


def test_the_page_starts_small_and_its_examples_follow_the_typing(open_page, club, organiser):
    page = open_page(f"/manage/{make_tournament(club, 0).slug}/{PAGE}", organiser)
    form, examples = page.locator("[data-settings]"), page.locator("#examples")
    expect(form.locator(":is(input, select, button, a, summary):visible")).to_have_count(7)

    form.get_by_text("Points for a match").click()
    for name, value in {"level_total": "2", "level_base": "2", "level_step": "0.1"}.items():
        page.fill(f"[name={name}]", value)
    expect(examples).to_contain_text("the lead would count for nothing")
    page.get_by_role("button", name="Save").click()
    page.uncheck("[name=level_cap]")
    expect(examples.get_by_role("row", name="K : 8")).to_contain_text("2.5 : −0.5")

    form.locator("summary", has_text="Who wins").click()
    expect(page.locator("[name=extra_hand_counts]")).to_be_hidden()
    page.select_option("[name=equal_levels]", "extra_hand")
    expect(page.locator("[name=extra_hand_counts]")).to_be_visible()

    form.locator("summary", has_text="Order of ranking").click()
    page.select_option("[name=tie_break_1]", "level_points")
    page.select_option("[name=tie_break_9]", "best_scores")
    expect(examples).to_contain_text("Level points › Match points")
    expect(examples).to_contain_text("Best scores › Lot")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    assert (saved().scheme.level_cap, saved().scheme.tie_breaks[-2:]) == (False, ("best_scores", "lot"))
