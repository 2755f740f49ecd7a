"""The grid, the correction form and the paper slip ask what the pairing's own stage needs."""

import pytest
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, open_tables, refused, start_next_round, table_of
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Outcome, Result
from tournaments.models import Pairing
from tournaments.scorekeeping.selectors import Phone, slip_path
from tournaments.scorekeeping.services import submit
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round
from tournaments.ui.score_parsing import read_levels_past_ace


def started(club, entries=2, **stage):
    tournament = make_tournament(club, entries, plan=[{"system": "round_robin", **stage}])
    return tournament, open_tables(start_next_round(tournament))


def stored(pairing):
    record = Pairing.objects.get(pk=pairing.pk).result
    return record and record.value


def type_slip(page, **typed):
    return page.send(page.open_slips[0], **typed)


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("17 9", "17 9"),
        ("１７－９", "17 9"),
        ("17Q", "17 Q"),
        ("14:10", "A T"),
        ("k15", "K 15"),
        ("32比2", "32 2"),
    ],
)
def test_levels_past_ace_are_numbers(text, levels):
    assert read_levels_past_ace(text, 32) == tuple(levels.split())


@pytest.mark.parametrize("text", ["32", "179", "33 9", "A+ 9", "1 9", "17 9 3", "017 9", ""])
def test_a_doubtful_level_past_ace_is_refused(text):
    with refused("bad_levels"):
        read_levels_past_ace(text, 32)


@pytest.mark.slow
def test_two_stages_in_one_round_each_have_their_own_row_and_slip(visit, club):
    plan = [
        {"system": "swiss", "rounds": 1},
        {"system": "round_robin", "takes": {"stage": 1, "places": [1, 2]}, "scoring": {"highest_level": 32}},
        {
            "system": "round_robin",
            "takes": {"stage": 1, "places": [3, 4]},
            "scoring": {"basis": "hand_points", "hand_count": 5, "equal_levels": "extra_hand"},
        },
    ]
    tournament = make_tournament(club, 4, plan=plan)
    first = start_next_round(tournament)
    for table in open_tables(first):
        record_result(table, Result(levels=("K", "8")), by=SYSTEM)
    close_round(first, by=SYSTEM)
    start_next_round(tournament)

    paper = visit(tournament).press("Wall and paper").press("Score slips").text
    assert [paper.count(words) for words in ("Write the final level", "Extra hand", "Circle")] == [1, 1, 0]
    grid = visit(tournament, "results/")
    assert "15 9" in grid.text
    grid.send(grid.open_slips[0], score="17 9")
    assert "cannot come from 5 hands" in grid.send(grid.open_slips[1], score="17 9").text
    grid.send(grid.open_slips[1], score="8 6")
    text = visit(tournament, "results/").text
    assert "17 : 9Correct it Match points 2:0 · Level points 21:5" in text
    assert "8 : 6Correct it Match points 2:0 · Level points 8:6" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "question"),
    [
        ("last_hand", "Who won the last hand?"),
        ("own_hand", "Whose level was being played at the end?"),
        ("first_to_level", "Who got there first?"),
        ("extra_hand", "Who won the extra hand?"),
        ("cut", "Who won the cut?"),
    ],
)
def test_each_way_of_settling_equal_levels_asks_its_own_question(visit, club, way, question):
    tournament, _ = started(club, scoring={"equal_levels": way})
    assert question in visit(tournament).press("Wall and paper").press("Score slips").text
    row = type_slip(visit(tournament, "results/"), score="9 9")
    assert f"The sides are level. {question}" in row.text
    assert "Match points 0:2" in type_slip(visit(tournament, "results/"), score="9 9", tie="1").text


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "outcome"), [("yes", Outcome.PLAYED), ("no", Outcome.FORFEIT)])
def test_a_score_typed_over_a_forfeit_is_a_question(visit, club, answer, outcome):
    tournament, [table] = started(club)
    record_result(table, Result(Outcome.FORFEIT, winner=0), by=SYSTEM)
    page = visit(tournament, f"results/table/{table.pk}/").press("Save", score="K 8", reason="They came")
    assert "Was the match played to its end?" in page.text
    assert stored(table).levels is None
    page.press("Save", was_played=answer)
    assert (stored(table).outcome, stored(table).levels) == (outcome, ("K", "8"))


@pytest.mark.slow
def test_the_forfeit_that_removes_a_pair_says_so(visit, club):
    tournament, _ = started(club, 4, scoring=PRESETS["one_point"].to_numbers())
    notice, round = "No. 1 has forfeited too often, and is out of the tournament", tournament.rounds.get()
    for is_second in (False, True):
        table = table_of(round, 1)
        page = visit(tournament, f"results/table/{table.pk}/")
        page = page.press("Save", outcome=f"forfeit_{int(table.second.number == 1)}")
        assert page.text.count(notice) == 2 * is_second  # As a message, and in its row.
        if not is_second:
            type_slip(page, score="K 8")
            close_round(round, by=SYSTEM)
            round = start_next_round(tournament)


def test_a_slip_that_differs_from_the_phones_is_saved_only_after_a_warning(visit, club):
    tournament, tables = started(club, 4)
    grid = visit(tournament, "results/")
    for table in tables:
        submit(table, 0, Phone("phone"), revision=0, final=Result(levels=("Q", "9")))
    assert "Level points 16:10" in grid.send(grid.open_slips[1], score="q9").text

    def send(row=None, **typed):
        return grid.send(grid.open_slips[0], **(row.values() if row else {}) | typed)

    row = send(score="9 Q")
    assert "The table submitted Q : 9 on a phone" in row.text
    row = send(row, score="9 K")
    assert stored(tables[0]) is None
    send(row)
    assert stored(tables[0]).levels == ("9", "K")


def test_on_a_phone_a_claim_reaches_the_row_with_the_cursor_and_a_score_is_tapped(open_page, club, organiser):
    tournament, tables = started(club, 4)
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
    page = open_page(f"/manage/{tournament.slug}/results/", organiser, **phone)
    row = page.locator('.slip[data-table="1"]')
    expect(row.locator("[name=score]")).to_be_focused()
    expect(row.locator("[name=outcome] :checked")).to_have_text("No forfeit")

    players = open_page(slip_path(tables[0]))
    players.get_by_text("Just enter the final score").click()
    players.select_option("[name=first]", "Q")
    players.select_option("[name=second]", "9")
    players.check("input[name=side][value='0']")
    players.get_by_role("button", name="Submit").click()
    expect(row.locator(".claim")).to_contain_text("Q : 9")

    for key in ("9", "K", "Erase", "Q"):
        row.get_by_role("button", name=key, exact=True).tap()
    expect(row).to_contain_text("not what you typed")
    row.get_by_role("button", name="Save").tap()
    expect(page.locator("#unsaved")).to_have_text("Not saved: table 1")
    row.get_by_role("button", name="Save").tap()
    expect(row.locator(".score")).to_have_text("9 : Q")
