"""Worked examples of what the tables of standings say."""

import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from tests.support.surfaces import Surfaces
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    open_tables,
    play_round,
    play_to_the_end,
    start_next_round,
)
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Result
from tournaments.services.attendance import withdraw
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.lineups import substitute
from tournaments.services.penalties import penalise
from tournaments.services.results import record_result
from tournaments.services.rounds import publish_round
from tournaments.services.stages import record_cut

FINAL_OF_TWO = {"system": "knockout", "takes": {"stage": 1, "places": [1, 2]}}


@pytest.fixture
def surfaces(client, organiser):
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    return lambda tournament: Surfaces(client, tournament)


def column(rows, heading):
    return [cells[heading] for _, cells in rows]


def titles(tables):
    return [title for title, _ in tables]


@pytest.mark.slow
def test_after_a_knockout_each_stage_is_named_and_the_prizes_follow(club, surfaces):
    tournament = make_tournament(club, 4, plan=[{"system": "swiss", "rounds": 2}, FINAL_OF_TWO])
    seen = surfaces(play_to_the_end(tournament))
    picture, sheets = dict(seen.picture()), seen.workbook()
    assert list(picture) == [
        *("Final standings", "Knockout · Standings", "Swiss · Standings", "Prize list", "Club totals")
    ]
    assert column(picture["Final standings"], "Last stage played") == ["Knockout"] * 2 + ["Swiss"] * 2
    assert "Match points" not in picture["Final standings"][0][1]
    assert column(picture["Swiss · Standings"], "Match points") == ["4", "2", "2", "0"]
    assert list(sheets)[2:] == ["Standings", "Swiss", "Knockout", "Cross-table", "Prize list", "Club totals"]
    assert column(sheets["Standings"], "Stage of these figures") == ["Swiss"] * 4
    assert column(sheets["Knockout"], "Match points") == ["2", "0"]
    champion = sheets["Cross-table"][0][1]
    assert (champion["Swiss Match points"], champion["Knockout Match points"]) == ("4", "2")
    assert column(sheets["Prize list"], "Award") == ["Champion", "Runner-up", "Third place"]
    assert column(sheets["Club totals"], "Total") == column(picture["Club totals"], "Total")


def test_the_embed_of_a_knockout_says_who_is_still_in(club, surfaces):
    tournament = make_tournament(club, 4, format="knockout")
    play_round(tournament)
    ((_, rows),) = surfaces(tournament).embed()
    assert column(rows, "Status") == ["Still in", "Still in", "", ""]
    file = surfaces(tournament).csv()
    assert (column(file, "Still in"), set(column(file, "Remarks"))) == (["Still in"] * 2 + ["–"] * 2, {"–"})


def test_the_bracket_opens_when_a_knockout_by_lot_is_published_and_not_started(club, surfaces):
    tournament = make_tournament(club, 4, plan=[{"system": "knockout", "draw": "lot"}])
    publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    for route in ("public:bracket", "wall:bracket", "wall:projector"):
        assert tournament.name in surfaces(tournament).get(route).text


def test_the_embed_of_duplicate_pairs_has_the_pages_columns(club, surfaces):
    tournament = make_tournament(club, 4, is_duplicate=True, board_count=2, round_count=2)
    for pairing, boards in zip(open_tables(start_next_round(tournament)), [(3, 1), (-1, 1)], strict=True):
        record_result(pairing, Result(boards=boards), by=SYSTEM)
    seen = surfaces(tournament)
    assert seen.embed() == seen.page()
    assert column(seen.embed()[0][1], "Score (percent)") == ["75", "75", "25", "25"]
    assert "Match points" not in seen.embed()[0][1][0][1]


@pytest.mark.slow
def test_pairs_that_cancel_before_play_have_no_rank_anywhere(club, surfaces):
    tournament = make_tournament(club, 4, round_count=1)
    for number in (1, 2):
        withdraw(entry_numbered(tournament, number), by=SYSTEM)
    seen = surfaces(play_to_the_end(tournament))
    sheets = seen.workbook()
    shown = [seen.page(), seen.embed(), seen.projector(), seen.picture(), seen.paper()]
    shown.append(seen.paper("wall:cross_table"))
    for rows in [*(tables[0][1] for tables in shown), seen.csv(), sheets["Standings"], sheets["Cross-table"]]:
        assert column(rows, "Rank") == ["1", "2", "–", "–"]
    assert column(seen.picture(top=9)[0][1], "Rank") == ["1", "2"]
    for route in ("public:cross_table", "console:dashboard"):
        assert "None" not in seen.html(route).first("main").text
    assert not seen.html("public:entry", 1).first("figures", "stage-place").text


@pytest.mark.slow
def test_halves_and_negative_points(club, surfaces):
    tournament = make_tournament(club, 2, round_count=1, scoring=PRESETS["margin_points"].to_json())
    seen = surfaces(play_to_the_end(tournament))
    for rows in (seen.page()[0][1], seen.projector()[0][1], seen.csv(), seen.workbook()["Standings"]):
        assert column(rows, "Level points") == ["2.5", "-0.5"]


@pytest.mark.slow
def test_best_scores_and_a_cut_have_columns_and_part_an_entry_from_the_next(club, surfaces):
    tournament = make_tournament(
        club, 4, round_count=2, scoring={"tie_breaks": ["wins", "best_scores", "cut"]}
    )
    play_to_the_end(tournament)
    seen = surfaces(tournament)
    ((_, rows),) = seen.page()
    assert column(rows, "Best scores") == ["18 · 18", "18 · 8", "18 · 8", "8 · 8"]
    assert (column(rows, "Rank"), "Cut of the cards" in rows[0][1]) == (["1", "2", "2", "4"], False)
    assert "Shares the place with 周卫东 / 吴淑珍." in seen.html("public:entry", 2).text
    record_cut(tournament, 1, [entry_numbered(tournament, 3), entry_numbered(tournament, 2)], by=SYSTEM)
    assert column(seen.page()[0][1], "Cut of the cards") == ["–", "1", "2", "–"]
    assert column(seen.csv(), "Best scores") == column(rows, "Best scores")
    page = seen.html("public:entry", 3).text
    assert "Behind 赵建国 / 钱秀英: Wins, 1 against 2." in page
    assert "Ahead of 孙志强 / 李桂兰: Cut of the cards, 1 against 2." in page


@pytest.mark.slow
def test_carried_points_and_penalties_complete_the_cross_tables_sum(club, surfaces):
    final = {"system": "round_robin", "takes": {"stage": 1, "places": [1, 2], "carry": 0.25}}
    tournament = make_tournament(club, 4, plan=[{"system": "swiss", "rounds": 1}, final])
    play_round(tournament)
    (pairing,) = open_tables(start_next_round(tournament))
    penalise(entry_numbered(tournament, 1), by=SYSTEM, reason="迟到", match_points=1, pairing=pairing)
    record_result(pairing, Result(levels=("K", "8")[:: 1 if pairing.first.number == 1 else -1]), by=SYSTEM)
    seen = surfaces(tournament)
    assert column(dict(seen.page())["Round robin"], "Match points brought in") == ["0.5", "0.5"]
    winner = seen.paper("wall:cross_table")[1][1][0][1]
    parts = ("Match points brought in", "Round 2", "Match points docked", "Match points")
    assert [winner[part] for part in parts] == ["0.5", "2 / 18", "-1", "1.5"]


@pytest.mark.slow
def test_a_divisions_final_bears_its_name_and_the_api_has_its_places(club, surfaces, client):
    plan = [{"system": "swiss", "rounds": 1, "division": name} for name in "MW"]
    plan += [{"system": "round_robin", "takes": {"stage": stage, "places": [1, 2]}} for stage in (1, 2)]
    tournament = make_tournament(club, 0, plan=plan)
    entries = [NewEntry([f"东{n}", f"西{n}"], division="MW"[n // 4]) for n in range(8)]
    add_entries(tournament, entries, by=SYSTEM)
    play_to_the_end(tournament)
    assert titles(surfaces(tournament).page()) == [
        f"{division} · {name}" for name in ("Final standings", "Round robin", "Swiss") for division in "MW"
    ]
    rows = client.get(f"/api/v1/tournaments/{tournament.slug}/standings/").json()["results"]
    assert [(row["division"], row["division_rank"]) for row in rows] == [
        (division, rank) for division in "MW" for rank in (1, 2, 3, 4)
    ]


@pytest.mark.slow
def test_divisions_that_never_meet_each_have_a_first_place(club, surfaces):
    plan = [{"system": "swiss", "rounds": 1, "division": name} for name in ("甲组", "乙组")]
    plan += [FINAL_OF_TWO | {"name": "甲组决赛"}]
    plan += [{"system": "knockout", "takes": {"stage": 2, "places": [1, 2]}, "name": "乙组决赛"}]
    tournament = make_tournament(club, 0, plan=plan)
    add_entries(
        tournament,
        [NewEntry([f"东{n}", f"西{n}"], division="甲乙"[n // 4] + "组") for n in range(8)],
        by=SYSTEM,
    )
    play_round(tournament)
    seen = surfaces(tournament)
    assert titles(seen.page()) == ["甲组 · Swiss", "乙组 · Swiss"]
    play_to_the_end(tournament)
    tables = seen.page()
    assert titles(tables)[:4] == ["甲组 · Final standings", "乙组 · Final standings", "甲组决赛", "乙组决赛"]
    assert column(tables[1][1], "Rank") == column(seen.csv(), "Rank in the division")[4:] == list("1234")
    assert seen.html("public:entry", 5).first("figures").first("dd").own_text == "1"


def test_a_stage_that_has_not_begun_is_not_found(client, club):
    tournament = make_tournament(club, 4, plan=[{"system": "swiss", "rounds": 1}, FINAL_OF_TWO])
    address = reverse("api:standings", args=[tournament.slug])
    assert [client.get(address, {"stage": n}).status_code for n in (0, 1, 2, 3)] == [400, 200, 404, 404]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["", "红队"])
def test_round_one_names_who_played_it_after_a_substitution(club, surfaces, name):
    tournament = make_tournament(club, 4, round_count=2)
    tournament.entries.filter(number=1).update(name=name)
    play_round(tournament)
    substitute(entry_numbered(tournament, 1).members[0], "新人", by=SYSTEM)
    play_round(tournament)
    seen = surfaces(tournament)
    rows = [cells for _, cells in seen.csv("wall:export", "results", "csv")]
    by_round = {n: str([cells for cells in rows if cells["Round"] == n]) for n in "12"}
    assert [("赵建国" in text, "新人" in text) for text in by_round.values()] == [
        (True, False),
        (False, True),
    ]
    assert "赵建国" in seen.html("public:round", 1).text
