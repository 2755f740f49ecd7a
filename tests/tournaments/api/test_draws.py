"""What the pages do about draws, done by a script."""

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    make_tournament,
    meetings,
    play_round,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.formats.results import Result
from tournaments.selectors import fixtures
from tournaments.selectors.pairings import pairings_of
from tournaments.services.results import correct_result, record_result

CUP = "tournaments/cup"


def numbers(lists):
    return [[entry["number"] for entry in entries] for entries in lists]


@pytest.mark.slow
def test_groups_and_a_draw_are_typed_from_paper(script, club):
    tournament = make_tournament(club, 4, slug="cup", plan=[{"system": "round_robin", "groups": 2}])
    ids = [entry.pk for entry in tournament.entries.all()]
    assert numbers(script.post(f"{CUP}/stages/1/groups/", groups=[ids[:1]])["groups"]) == [[1], []]
    assert script.post(f"{CUP}/stages/1/groups/", paper="A: 1 2\nB: 3 4")["undealt"] == []
    assert script.refusal("post", f"{CUP}/stages/1/groups/", {}) == (400, "invalid")
    assert script.refusal("post", f"{CUP}/stages/2/groups/", {"groups": []}) == (409, "no_such_stage")
    assert script.refusal("post", f"{CUP}/rounds/", {"paper": "1: 1 3"}) == (400, "misread")
    assert script.refusal("post", f"{CUP}/rounds/", {"paper": "1 2", "tables": [ids[:2]]}) == (400, "invalid")
    assert script.post(f"{CUP}/rounds/", paper="1: 4 3")["matches"][0]["sides"] == [[ids[3]], [ids[2]]]
    assert script.post(f"{CUP}/rounds/1/redraw/", paper="1: 2 1")["matches"][0]["sides"] == [
        [ids[1]],
        [ids[0]],
    ]


def test_a_cut_is_listed_and_entered(script, club):
    tournament = make_tournament(club, 2, slug="cup", round_count=1, scoring={"tie_breaks": ["wins", "cut"]})
    record_result(pairings_of(start_next_round(tournament))[0], Result(levels=("9", "9")), by=SYSTEM)
    (cut,) = script.rows(f"{CUP}/cuts/")
    best_first = [entry["id"] for entry in cut["entries"]][::-1]
    script.post(f"{CUP}/stages/1/cut/", entries=best_first)
    assert [row["entry"]["id"] for row in script.rows(f"{CUP}/standings/")] == best_first
    assert [cut["is_made"], script.rows(f"{CUP}/cuts/")[0]["is_made"]] == [False, True]


def test_misplaced_qualifiers_are_listed(script, club):
    tournament = make_tournament(club, 4, slug="cup", format="swiss_knockout", round_count=1, knockout_size=2)
    table = table_of(play_round(tournament), 1)
    start_next_round(tournament)
    correct_result(table, win_for(1), by=SYSTEM, reason="Sides mixed up", replaces=table.result_id)
    (row,) = script.rows(f"{CUP}/misplaced/")
    assert (row["stage"], numbers([row["missing"], row["extra"]])) == (2, [[4], [1]])


def test_a_lot_is_revealed_and_then_published(script, visitor, club):
    make_tournament(club, 4, slug="cup", first_round="drawn")
    assert visitor.refusal("get", f"{CUP}/lot/") == (409, "no_lot")
    assert script.post(f"{CUP}/lot/") == {"round": 1, "total": 2, "picks": []}
    picks = script.post(f"{CUP}/lot/reveal/", count=99)["picks"]
    matches = script.post(f"{CUP}/rounds/1/publish/")["matches"]
    assert [[[each["id"] for each in side] for side in pick["sides"]] for pick in picks] == [
        match["sides"] for match in matches
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "stage",
    [
        {"system": "swiss", "draw": "lot", "in_advance": True, "rounds": 3},
        {"system": "round_robin", "groups": 2},
        {"system": "round_robin", "groups": 2, "in_turn": True},
    ],
    ids=str,
)
def test_the_fixtures_are_the_rounds_that_are_then_played(script, visitor, client, club, stage):
    tournament = make_tournament(club, 7, slug="cup", plan=[stage])
    script.post(f"{CUP}/rounds/")
    assert visitor.rows(f"{CUP}/fixtures/") == []
    script.post(f"{CUP}/rounds/1/publish/")
    listed = visitor.rows(f"{CUP}/fixtures/")
    for path in ("/t/cup/fixtures/", "/wall/cup/fixtures/"):
        html = client.get(path).text
        assert all(row["title"] in html for row in listed)
        assert html.count("Bye") == sum(not match["sides"][1] for row in listed for match in row["matches"])
    script.call("delete", f"{CUP}/rounds/1/")
    play_round(tournament)
    for row in listed:
        round = play_round(tournament)
        sides = (numbers(match["sides"]) for match in row["matches"])
        expected = [sorted(first + second) for first, second in sides]
        assert (str(round), sorted(map(sorted, meetings(round)))) == (row["title"], sorted(expected))
    assert tournament.status == "finished"


def test_a_long_schedule_is_listed_in_part_and_says_so(visitor, club, monkeypatch):
    monkeypatch.setattr(fixtures, "MOST_FIXTURES", 6)
    start_next_round(make_tournament(club, 6, slug="cup", format="round_robin"))
    assert [row["has_more"] for row in visitor.rows(f"{CUP}/fixtures/")] == [False, True]


def test_singles_are_paired_by_lot_and_the_odd_one_is_named(script, club):
    make_tournament(club, 0, slug="cup")
    names = ["甲一", "乙二", "丙三", "丁四", "戊五"]
    reply = script.post(f"{CUP}/entries/by-lot/", players=names)
    entered = [player["name"] for entry in reply["entries"] for player in entry["players"]]
    (left_over,) = reply["left_over"]
    assert sorted([*entered, names[left_over]]) == sorted(names)
    assert entered != names[:4]
