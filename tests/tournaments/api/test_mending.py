"""A script mends a round that is in play."""

import pytest

from tests.support.tournaments import enter_results, make_tournament, meetings, start_next_round
from tournaments.scorekeeping.services import add_hand
from tournaments.selectors.pairings import pairings_of

CUP = "tournaments/cup"


@pytest.mark.slow
def test_entries_are_swapped_and_a_table_is_moved(script, club):
    round = start_next_round(make_tournament(club, 4, slug="cup"))
    first, second = pairings_of(round)
    two = {"entries": [first.first_id, second.first_id]}
    assert script.refusal("post", f"{CUP}/rounds/1/swap/", two) == (409, "round_started")
    add_hand(first, "02", revision=0)
    assert script.refusal("post", f"{CUP}/rounds/1/swap/", two | {"in_play": True}) == (409, "voids_matches")
    draw = script.post(f"{CUP}/rounds/1/swap/", in_play=True, confirm_voids=True, **two)
    assert draw["matches"][0]["sides"][0] == [second.first_id]
    move = f"{CUP}/matches/{first.pk}/move/"
    assert script.refusal("post", move, {"table": 2}) == (409, "table_taken")
    assert script.refusal("post", move, {"table": 10**6}) == (400, "bad_number")
    assert script.post(move, table=2, exchange=True)["table"] == 2


@pytest.mark.slow
def test_the_next_round_is_drawn_from_a_phone_and_a_typed_score(script, visitor, club):
    kept, typed = pairings_of(start_next_round(make_tournament(club, 4, slug="cup")))
    add_hand(kept, "13", revision=0)
    early, score = f"{CUP}/rounds/1/draw-next/", {"match": typed.pk, "levels": ["9", "5"]}
    assert script.refusal("post", early, {}) == (409, "score_needed")
    assert script.refusal("post", early, {"scores": [score, score]}) == (400, "invalid")
    assert script.refusal("post", early, {"scores": [{"match": typed.pk}]})[0] == 400
    assert script.post(early, scores=[score])["drawn_from"] == [
        {"match": kept.pk, "table": 1, "levels": ["2", "5"], "hand_points": None, "changed_standing": None},
        {"match": typed.pk, "table": 2, "levels": ["9", "5"], "hand_points": None, "changed_standing": None},
    ]
    assert len(visitor.rows(f"{CUP}/rounds/")) == 1
    assert script.refusal("post", f"{CUP}/rounds/2/publish/", {}) == (409, "results_missing")
    script.post(f"{CUP}/matches/{kept.pk}/result/", levels=["2", "5"])
    script.post(f"{CUP}/matches/{typed.pk}/result/", levels=["9", "K"])
    draft = script.get(f"{CUP}/rounds/2/draw/")
    assert [table["changed_standing"] for table in draft["drawn_from"]] == [False, True]
    assert draft["is_outdated"]
    script.post(f"{CUP}/rounds/2/keep/")
    assert script.post(f"{CUP}/rounds/2/start/")["status"] == "started"


def test_a_schedule_is_drawn_early_from_no_score(script, club):
    start_next_round(make_tournament(club, 4, slug="cup", format="round_robin"))
    assert [table["levels"] for table in script.post(f"{CUP}/rounds/1/draw-next/")["drawn_from"]] == [
        None
    ] * 2


@pytest.mark.slow
def test_stages_that_have_not_begun_change_while_a_round_plays(script, club):
    swiss, final = {"system": "swiss", "rounds": 1}, {"takes": {"stage": 1, "places": [1, 2]}}
    tournament = make_tournament(club, 8, slug="cup", plan=[swiss, final | {"system": "knockout"}])
    round = start_next_round(tournament)
    seated, league = meetings(round), {"system": "round_robin", "takes": {"stage": 1, "places": [1, 4]}}
    too_many = league | {"takes": {"stage": 1, "places": [1, 16]}}
    for plan in ([{"system": "round_robin"}, league], [swiss, too_many]):
        assert script.refusal("patch", f"{CUP}/", {"plan": plan}) == (400, "invalid")
    assert len(script.patch(f"{CUP}/", plan=[swiss])["plan"]) == 1
    script.patch(
        f"{CUP}/", plan=[swiss, league, {"system": "knockout", "takes": {"stage": 2, "places": [1, 2]}}]
    )
    assert meetings(round) == seated
    enter_results(round)
    draft = script.post(f"{CUP}/rounds/")
    assert (draft["stages"], len(draft["matches"])) == ([2], 2)
