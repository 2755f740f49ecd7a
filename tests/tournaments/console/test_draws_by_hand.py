"""Paper draws, groups, cuts, late tables and the lot, through the console's own forms."""

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    meetings,
    play_round,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.formats.results import Outcome, Result
from tournaments.selectors.lots import picks_of
from tournaments.selectors.pairings import pairings_of
from tournaments.services.attendance import withdraw
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.results import correct_result, record_result
from tournaments.services.undoing import undo


def test_a_refused_paper_draw_comes_back_as_typed(visit, club):
    tournament = make_tournament(club, 4)
    typed = "\n1：1 <b>\n2：3　9"
    page = visit(tournament).press("Enter a paper draw").press("Use this draw", text=typed)
    assert "Line 3: No entry has the number 9." in page.text
    assert page.values()["text"] == typed
    draw_round(tournament, by=SYSTEM)
    page = page.press("Use this draw", text="1: 1 2")
    assert "Somebody else has just changed this." in page.text
    assert "From the draw on paper" in page.press("Use this draw").text


@pytest.mark.slow
def test_a_new_draw_keeps_the_tables_from_paper_or_says_which_no_longer_fits(visit, club):
    tournament = make_tournament(club, 8)
    visit(tournament).press("Enter a paper draw").press("Use this draw", text="3: 1 2")
    withdraw(entry_numbered(tournament, 8), by=SYSTEM)
    visit(tournament).press("Make a new draw")
    assert meetings(tournament.rounds.get())[2] == {1, 2}
    withdraw(entry_numbered(tournament, 2), by=SYSTEM)
    page = visit(tournament).press("Make a new draw")
    assert "The paper draw no longer fits. Line 1:" in page.text
    assert page.values()["text"] == "3: 1 2"


@pytest.mark.slow
def test_groups_that_are_dealt_by_hand_are_the_next_step(visit, club):
    tournament = make_tournament(club, 4, plan=[{"system": "round_robin", "groups": 2, "deal": "hand"}])
    page = visit(tournament)
    assert page.primary == ["Deal the groups by hand"]
    page = page.press("Deal the groups by hand").press("Save the groups", text="Group A: 1 2\nGroup B: ")
    assert "With no group yet: 2" in page.text
    page = page.press("Save the groups", text=page.values()["text"] + "3 4").press("Draw round 1")
    assert meetings(tournament.rounds.get()) == [{1, 2}, {3, 4}]


@pytest.mark.slow
def test_a_referee_enters_a_cut_and_it_can_be_corrected(visit, club, referee):
    scoring = {"tie_breaks": ["match_points", "cut"]}
    tournament = make_tournament(club, 2, round_count=1, scoring=scoring)
    record_result(pairings_of(start_next_round(tournament))[0], Result(levels=("9", "9")), by=SYSTEM)
    one, two = (f"place{entry.pk}" for entry in tournament.entries.all())
    page = visit(tournament, user=referee).press("Enter the cut").press("Save the cut", **{one: 2, two: 2})
    assert "Those who cut equal cards cut again." in page.text
    assert page.values()[one] == "2"
    page.press("Save the cut", **{two: 1})
    assert (row_of(tournament, 2).rank, visit(tournament).primary) == (1, ["Close round 1"])
    visit(tournament, "rounds/").press("Correct the cut").press("Correct the cut", **{one: 1, two: 2})
    assert row_of(tournament, 1).rank == 1


@pytest.mark.slow
def test_sides_left_by_no_shows_and_a_latecomer_are_offered_and_seated(visit, club, referee):
    tournament = make_tournament(club, 6)
    round = start_next_round(tournament)
    for number in (1, 2):
        table = table_of(round, number)
        record_result(table, Result(Outcome.FORFEIT, winner=int(table.first.number != number)), by=SYSTEM)
    late = add_entry(tournament, NewEntry(["迟一", "迟二"]), by=SYSTEM)
    one, two = entry_numbered(tournament, 1).pk, entry_numbered(tournament, 2).pk

    def offered(page):
        return [int(e.attrs["value"]) for e in page.elements if e.attrs.get("name") == "entry"]

    page = visit(tournament, user=referee).press("Seat those with no opponent")
    assert offered(page) == [one, two, late.pk]
    assert "Tick exactly two" in page.press("Seat the two ticked entries", entry=[one]).text
    page = page.press("Seat the two ticked entries", entry=[one, two])
    assert {1, 2} in meetings(round)
    # The two that did not come can still play, if they turn up.
    assert offered(page) == [entry_numbered(tournament, 5).pk, entry_numbered(tournament, 6).pk, late.pk]


@pytest.mark.slow
def test_a_correction_that_changes_the_qualifiers_is_pointed_out(visit, club):
    tournament = make_tournament(club, 4, format="swiss_knockout", round_count=1, knockout_size=2)
    table = table_of(play_round(tournament), 1)
    start_next_round(tournament)
    assert "qualify" not in visit(tournament).text
    correct_result(table, win_for(1), by=SYSTEM, reason="Sides mixed up", replaces=table.result_id)
    for path in ("", "results/", "rounds/"):
        text = visit(tournament, path).text
        assert f"Would now qualify: {table.second}" in text
        assert f"Would no longer qualify: {table.first}" in text


@pytest.mark.slow
def test_the_hall_is_sent_only_the_groups_that_have_been_revealed(visit, client, club):
    tournament = make_tournament(club, 6, plan=[{"system": "round_robin", "groups": 2, "deal": "pots"}])
    page = visit(tournament).press("Draw the lot on the projector")
    picks = picks_of(tournament.rounds.get())
    assert [pick.place for pick in picks] == ["Group A", "Group B"] * 3
    names = [str(pick.sides[0][0]) for pick in picks]
    for count in range(3):
        for path in ("/wall/{}/projector/", "/api/v1/tournaments/{}/lot/"):
            shown = client.get(path.format(tournament.slug)).text
            assert [name for name in names if name in shown] == names[:count]
        stale, page = page, page.press("Reveal the next")
    assert "The hall has seen 3 of 6." in stale.press("Reveal the next").text
    page = visit(tournament).press("Go on with the lot").press("Reveal the rest")
    assert page.press("Publish the pairings").primary == ["Start round 1 now"]
    assert 'data-kind="lot"' not in client.get(f"/wall/{tournament.slug}/projector/").text


def test_undo_takes_a_lot_off_the_projector(visit, client, club):
    tournament = make_tournament(club, 4, first_round="drawn")
    visit(tournament).press("Draw the lot on the projector").press("Reveal the next")
    undo(tournament, by=SYSTEM)
    assert 'data-kind="lot"' not in client.get(f"/wall/{tournament.slug}/projector/").text


def test_a_brackets_byes_are_part_of_its_lot_and_seeds_have_none(visit, club):
    drawn = make_tournament(club, 6, format="knockout", first_round="drawn")
    visit(drawn).press("Draw the lot on the projector")
    assert [pick.place for pick in picks_of(drawn.rounds.get())] == ["Table 1", "Table 2", "Bye", "Bye"]
    assert "projector" not in visit(make_tournament(club, 6, format="knockout")).text
