from decimal import Decimal

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import enter_results, make_tournament, play_round, start_next_round
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Outcome, Result
from tournaments.models import Pairing, ResultRecord
from tournaments.selectors.standings import standings_of
from tournaments.services.draws import draw_round


def started(club, entries=4, scheme="standard", **settings):
    tournament = make_tournament(club, entries, scoring=PRESETS[scheme].to_json(), **settings)
    start_next_round(tournament)
    return tournament


def first_table():
    return Pairing.objects.get(round__number=1, table=1)


def type_slip(page, **typed):
    return page.send(page.open_slips[0], **typed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "typed", "points"),
    [
        ("standard", {"score": "k 8"}, "Match points 2:0 · Level points 18:8"),
        ("standard", {"score": "A A+"}, "Match points 0:2 · Level points 12:14"),
        ("standard", {"score": "9 9"}, "Match points 1:1 · Level points 13:13"),
        ("standard", {"outcome": "forfeit_0"}, "Match points 0:2 · Level points 0:17"),
        ("standard", {"outcome": "forfeit_1", "score": "K 2"}, "Match points 2:0 · Level points 24:0"),
        ("one_point", {"outcome": "both_absent"}, "Match points -1:-1"),
        ("hundred_points", {"score": "9 9", "tie": "1"}, "Level points 48:52"),
        ("hundred_points", {"score": "10 9", "tie": "1"}, "Level points 56:44"),
        ("five_hands", {"score": "9 4"}, "Match points 2:0 · Level points 9:4"),
    ],
)
def test_a_slip_shows_its_points_before_and_after_saving(visit, club, scheme, typed, points):
    tournament = started(club, scheme=scheme)
    grid = visit(tournament, "results/")
    assert points in grid.client.get(grid.open_slips[0].attrs["data-preview"], typed).text
    assert first_table().result is None
    assert points in type_slip(grid, **typed).text
    correction = visit(tournament, f"results/table/{first_table().pk}/").press("Save", reason="Untouched")
    assert "That is the result already." in correction.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "score", "complaint"),
    [
        ({}, "18 8", "Type the two final levels"),
        ({}, "A+ A+", "Only one side can pass A."),
        ({"format": "knockout"}, "9 9", "The sides are level. Who won the extra hand?"),
        ({"scheme": "hundred_points"}, "9 9", "The sides are level. Who won the last hand?"),
        ({"scheme": "five_hands"}, "15 1", "cannot come from 5 hands"),
    ],
)
def test_a_slip_that_cannot_be_right_stays_in_its_row(visit, club, event, score, complaint):
    row = type_slip(visit(started(club, **event), "results/"), score=score)
    assert complaint in row.text
    assert row.values()["score"] == score
    assert first_table().result is None


def test_only_a_scheme_that_needs_it_asks_who_won_a_tie(visit, club):
    assert "tie" not in visit(started(club), "results/").values()
    grid = visit(started(club, format="knockout"), "results/")
    assert "data-asks-tie" in grid.client.get(grid.open_slips[0].attrs["data-preview"], {"score": "9 9"}).text
    type_slip(grid, score="9 9", tie="1")
    assert ResultRecord.objects.get().value == Result(levels=("9", "9"), winner=1)


@pytest.mark.slow
def test_a_stale_row_leads_to_a_correction_with_what_was_typed(visit, club, referee):
    tournament = started(club)
    mine = visit(tournament, "results/")
    type_slip(visit(tournament, "results/", referee), score="K 8")
    row = type_slip(mine, score="8 K")
    assert "already has the result K : 8" in row.text
    assert first_table().result.value.levels == ("K", "8")
    form = row.press("Correct it")
    assert "This field is required." in form.press("Save").text
    history = form.press("Save", reason="Sides mixed up").press("History")
    assert "王主任 Round 1, table 1: corrected K : 8 to 8 : K.Sides mixed up" in history.text
    assert "table 1: K : 8" not in history.press("Hide first results, sign-ups and check-ins").text


@pytest.mark.slow
def test_a_stale_correction_shows_the_colleagues_and_keeps_the_typing(visit, club, referee):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    address = f"results/table/{first_table().pk}/"
    mine = visit(tournament, address)
    visit(tournament, address, referee).press("Save", score="Q 2", reason="Misread")
    mine = mine.press("Save", score="J 2", reason="Checked the slip")
    assert "yours is not saved" in mine.text
    assert str(first_table().result) == "Q : 2"
    mine.press("Save")
    assert (str(first_table().result), first_table().result.reason) == ("J : 2", "Checked the slip")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "kind"), [("Make a new draw", "redrawn"), ("Keep this draw", "draw_kept")]
)
def test_a_correction_after_the_next_draw_offers_a_new_one(visit, club, answer, kind):
    tournament = make_tournament(club, 8)
    play_round(tournament)
    draw_round(tournament, by=SYSTEM)
    page = visit(tournament, "results/").press("Correct it").press("Save", score="2 K", reason="Misread")
    assert page.primary == ["Make a new draw"]
    assert page.press(answer).primary == ["Publish the pairings"]
    assert tournament.decisions.latest("pk").kind == kind


@pytest.mark.slow
def test_a_knockout_correction_shows_what_it_voids_and_asks_again_if_that_changes(visit, club):
    tournament = make_tournament(club, 4, format="knockout")
    play_round(tournament)
    last = start_next_round(tournament)
    final = last.pairings.get()
    page = visit(tournament, "results/1/").press("Correct it").press("Save", score="2 K", reason="Misread")
    assert f"The final, table 1 · {final.first} – {final.second}" in page.text
    enter_results(last)
    page = page.press("Correct it and void these matches")
    assert not last.pairings.get().is_void
    page.press("Correct it and void these matches")
    assert last.pairings.get().is_void


@pytest.mark.slow
def test_forms_left_open_on_a_voided_match_say_what_became_of_it(visit, club):
    tournament = make_tournament(club, 4, format="knockout")
    play_round(tournament)
    final = start_next_round(tournament).pairings.get()
    grid, form = visit(tournament, "results/"), visit(tournament, f"results/table/{final.pk}/")
    page = visit(tournament, "results/1/").press("Correct it").press("Save", score="2 K", reason="Misread")
    page.press("Correct it and void these matches")
    assert "voided by a correction" in type_slip(grid, score="K 8").text
    assert "voided by a correction" in form.press("Save", score="K 8").text
    assert not final.results.exists()


@pytest.mark.parametrize("format", ["swiss", "team"])
def test_a_named_entry_shows_the_players_who_sign_each_slip(visit, club, format):
    tournament = started(club, 2, format=format)
    tournament.entries.update(name="Eagles")
    players, text = first_table().first.members, visit(tournament, "results/").text
    for one, other in zip(players[::2], players[1::2], strict=True):
        assert f"Eagles {one} / {other}" in text


@pytest.mark.slow
def test_the_winner_of_a_level_team_match_can_be_changed(visit, club):
    tournament = started(club, 2, format="team", team_format="knockout")
    grid = visit(tournament, "results/")
    for slip in grid.open_slips:
        grid.send(slip, score="9 9")
    first, second = (f"{side[0]} won the deciding hand" for side in first_table().sides)
    mine = visit(tournament)
    visit(tournament).press(first)
    assert "Somebody else" in mine.press(second).text
    assert first_table().decider == 0
    visit(tournament, "results/").press("Correct it").press(second)
    assert first_table().decider == 1


def test_a_paper_result_ends_an_online_match(visit, club):
    grid = visit(started(club, is_online=True), "results/")
    assert grid.open_slips == []
    form = grid.press("Give a paper result or a forfeit")
    assert "Saving a result ends it." in form.text
    form.press("Save", outcome="forfeit_1", reason="No signal")
    assert first_table().result.value.outcome == Outcome.FORFEIT
    assert first_table().match.is_over


def test_a_penalty_comes_off_the_standings_until_it_is_lifted(visit, club):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    leader = standings_of(tournament).rows[0].entry

    def points():
        return next(row.match_points for row in standings_of(tournament).rows if row.entry == leader)

    page = visit(tournament, "results/").press("Penalties")
    page = page.press("Record the penalty", entry=leader.pk, amount="match_points:0.5", reason="Signals")
    assert points() == Decimal("1.5")
    assert "No penalty is in force." in page.press("Lift it", reason="Appeal upheld").text
    assert points() == 2
