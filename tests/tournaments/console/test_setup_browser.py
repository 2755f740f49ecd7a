"""Real events' regulations, set up through the pages alone."""

from datetime import date
from decimal import Decimal

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tournaments.formats.plan import Take
from tournaments.models import Tournament


def stage(page, number):
    return page.get_by_role("region", name=f"Stage {number}", exact=True)


def press(page, within, label):
    with page.expect_navigation():
        within.get_by_role("button", name=label, exact=True).click()


def unfold(within, *summaries):
    for summary in summaries:
        within.locator("summary").filter(has_text=summary).click()


def start_from(page, name, template):
    page.get_by_label("Name", exact=True).fill(name)
    if not page.get_by_role("radio", name=template).count():
        unfold(page, "More templates")
    page.get_by_role("radio", name=template).check()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def open_settings(page, title):
    page.get_by_role("link", name="Settings", exact=True).click()
    page.get_by_role("link", name=title, exact=True).click()
    page.wait_for_load_state()


def rank_by(page, *tie_breaks):
    unfold(page, "Order of ranking")
    boxes = page.locator("[data-order]").first.locator("select")
    for place, label in enumerate(tie_breaks):
        boxes.nth(place).select_option(label=label)


def save(page):
    press(page, page, "Save")
    expect(page.get_by_text("The settings are saved.")).to_be_visible()


def test_four_knockout_rounds_and_then_round_robins_for_places_built_by_hand(open_page, organiser):
    page = open_page("/manage/new/", organiser)
    start_from(page, "供销社杯", "One loss and you are out")
    page.get_by_label("Entries expected").fill("64")
    expect(page.get_by_role("status")).to_contain_text("6 rounds · 32 tables")
    press(page, page, "Add a stage")
    expect(stage(page, 2)).to_contain_text("Played by the top 4 in stage 1. Round robin.")
    press(page, page, "Add a stage")
    third = stage(page, 3)
    third.get_by_label("How it is drawn").select_option(label="Round robin")
    third.get_by_label("From place").first.fill("5")
    third.get_by_label("To place").first.fill("8")
    expect(third).to_contain_text("It takes place 8 of stage 2, which has only 4 entries.")
    press(page, page, "Create the tournament")
    expect(page.get_by_role("alert")).to_contain_text("Nothing is saved yet. Stage 3: It takes place 8")
    third.get_by_label("Who plays it").select_option(label="Places in stage 1")
    expect(page.get_by_role("status")).to_contain_text("64 entries · rounds 1–4")
    expect(page.get_by_role("status")).to_contain_text("7 rounds · 32 tables")
    press(page, page, "Create the tournament")

    expect(page.get_by_role("heading", level=1)).to_have_text("Knockout → Round robin")
    open_settings(page, "Scoring")
    rank_by(page, "Match points", "Level difference", "Levels gained", "Cut of the cards")
    save(page)

    made = Tournament.objects.get()
    assert [(each.system, each.takes) for each in made.stage_plans] == [
        ("knockout", ()),
        ("round_robin", (Take(1, 1, 4),)),
        ("round_robin", (Take(1, 5, 8),)),
    ]
    assert made.match_settings(3).scheme.tie_breaks == (
        "match_points",
        "level_difference",
        "levels_gained",
        "cut",
    )


def test_a_city_cup_of_batches_groups_and_a_knockout(open_page, organiser):
    page = open_page("/manage/new/", organiser)
    start_from(page, "城市杯", "Batches, then groups")
    page.get_by_label("Date", exact=True).fill("2027-03-07")
    page.get_by_label("Minutes for a match", exact=True).fill("70")
    unfold(stage(page, 1), "Change this stage", "More options")
    stage(page, 1).get_by_label("Days of play").fill("3月7日、3月14日、3月21日")
    expect(stage(page, 1)).to_contain_text("Played on March 7, 2027, March 14, 2027, March 21, 2027.")
    expect(page.get_by_role("status")).to_contain_text(
        "3 groups of 16 · rounds 1–12 · 8 tables · about 5.5 h on each"
    )
    press(page, page, "Create the tournament")

    open_settings(page, "Scoring")
    unfold(page, "Byes, forfeits and leavers")
    page.get_by_label("A bye counts among the wins").check()
    save(page)
    open_settings(page, "Format and stages")
    for number in (3, 2):
        unfold(stage(page, number), "More options")
        stage(page, number).get_by_label("Minutes for a match in this stage").fill("120")
    press(page, stage(page, 2), "Save, and set this stage's scoring")
    rank_by(page, "Match points", "Head to head", "Level difference", "Levels gained", "Lot")
    save(page)

    made = Tournament.objects.get()
    batches, groups, knockout = made.stage_plans
    assert (batches.group_size, batches.in_turn, batches.apart) == (16, True, "prefer")
    assert (made.date, *batches.dates) == tuple(date(2027, 3, day) for day in (7, 7, 14, 21))
    assert (groups.takes, groups.groups, groups.deal) == ((Take(1, 1, 32),), 8, "pots")
    assert (knockout.system, knockout.takes) == ("knockout", (Take(2, 1, 2, per_group=True),))
    settings = [made.match_settings(number) for number in (1, 2, 3)]
    assert [each.minutes for each in settings] == [70, 120, 120]
    for scheme in (each.scheme for each in settings):
        assert (scheme.win, scheme.draw, scheme.forfeit_loss, scheme.bye_is_win) == (
            1,
            Decimal("0.5"),
            -1,
            True,
        )
    assert settings[0].scheme.tie_breaks == ("match_points", "opponent_match_points", "wins", "lot")
    assert settings[1].scheme.tie_breaks == (
        "match_points",
        "head_to_head",
        "level_difference",
        "levels_gained",
        "lot",
    )


def test_three_rounds_drawn_beforehand_with_levels_past_ace_on_a_phone(open_page, organiser):
    page = open_page("/manage/new/", organiser, viewport=PHONE)
    page.get_by_label("Name", exact=True).fill("实验室杯")
    only = stage(page, 1)
    only.get_by_label("Number of rounds").fill("3")
    unfold(only, "Change this stage", "More options")
    expect(only.get_by_label("Draw all rounds before play")).to_be_hidden()
    only.get_by_label("How it is drawn").select_option(label="By lot every round")
    only.get_by_label("Draw all rounds before play").check()
    only.get_by_label("Entries of one club").select_option(label="They never meet")
    expect(only).to_contain_text(
        "3 rounds. All rounds are drawn before play. Club-mates are strictly kept apart."
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    with page.expect_navigation():
        only.get_by_label("Number of rounds").press("Enter")

    open_settings(page, "Scoring")
    unfold(page, "Who wins, and equal levels")
    page.get_by_label("When the sides finish level").select_option(label="The winners of the last hand win")
    page.get_by_label("Play goes on past A, up to level").fill("32")
    rank_by(page, "Match points", "Level difference", "Shared place")
    save(page)

    made = Tournament.objects.get()
    (played,) = made.stage_plans
    assert (played.draw, played.rounds, played.in_advance, played.apart) == ("lot", 3, True, "strict")
    assert (made.scheme.win, made.scheme.highest_level, made.scheme.equal_levels) == (2, 32, "last_hand")
    assert made.scheme.tie_breaks == ("match_points", "level_difference", "shared")
