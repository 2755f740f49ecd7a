"""Any plan can be run by its one obvious button, and its rounds and tables say what they are."""

from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from django.utils import translation

from accounts.actors import SYSTEM
from tests.support.tournaments import entry_numbered, make_tournament, play_round, play_to_the_end, table_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import next_step
from tournaments.services.draws import draw_round
from tournaments.services.entries import set_seeds, update_entry

TOP_FOUR = {"stage": 1, "places": [1, 4]}
GROUPS = [
    {"system": "round_robin", "groups": 2},
    {"system": "knockout", "takes": TOP_FOUR, "third_place": True},
]
TWO_POOLS = [
    {"system": "knockout"},
    {"system": "round_robin", "takes": {"stage": 1, "places": [1, 2]}, "name": "冠军组"},
    {"system": "round_robin", "takes": {"stage": 1, "places": [3, 4]}, "name": "名次组"},
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plan", "entries", "titles"),
    [
        (GROUPS, 6, "小组赛第1轮 小组赛第2轮 小组赛第3轮 半决赛 决赛"),
        ([{"system": "knockout", "draw": "lot"}], 9, "第1轮 四分之一决赛 半决赛 决赛"),
        ([{"system": "knockout", "survivors": 2}], 5, "第1轮 第2轮"),
        ([{"system": "double_knockout"}], 2, "第1轮 总决赛"),
        ([{"system": "swiss", "rounds": 1, "groups": 2, "in_turn": True}], 4, "A组第1轮 B组第1轮"),
    ],
)
def test_a_round_has_the_same_title_before_and_after_its_draw(club, plan, entries, titles):
    tournament = make_tournament(club, entries, plan=plan)
    with translation.override("zh-hans"):
        for title in titles.split():
            assert next_step(tournament).text == f"请编排{title}。"
            assert str(play_round(tournament)) == title
    assert tournament.status == "finished"


@pytest.mark.slow
def test_rounds_stored_without_titles_get_them(club):
    tournament = make_tournament(club, 6, format="swiss_knockout", round_count=1, knockout_size=4)
    drawn = [round.phases for round in play_to_the_end(tournament).rounds.all()]
    tournament.rounds.update(phases=[])
    apps = MigrationLoader(None).project_state().apps
    import_module("tournaments.migrations.0010_round_phases").give_phases(apps, None)
    assert [round.phases for round in tournament.rounds.all()] == drawn


@pytest.mark.slow
def test_the_final_is_named_on_every_page_and_third_place_at_its_table(visit, client, club):
    tournament = make_tournament(club, 4, format="knockout", third_place=True)
    play_round(tournament)
    page = (
        visit(tournament).press("Draw the final").press("Publish the pairings").press("Start the final now")
    )
    assert "2 Third-place match" in page.text
    assert "2 Third-place match" in page.press("Enter results").text
    for path in ("/t/{}/rounds/", "/wall/{}/projector/", "/wall/{}/pairings/"):
        html = client.get(path.format(tournament.slug), headers={"Accept-Language": "en"}).text
        assert "The final" in html
        assert "Third-place match" in html
    assert client.get(f"/api/v1/tournaments/{tournament.slug}/rounds/2/").json()["title"] == "The final"


@pytest.mark.slow
def test_stages_and_divisions_in_one_hall_share_one_run_of_labelled_tables(visit, club):
    tournament = make_tournament(club, 4, plan=TWO_POOLS)
    play_round(tournament)
    text = visit(tournament).press("Draw round 2").text
    assert "1 冠军组" in text
    assert "2 名次组" in text
    divided = make_tournament(club, 4, plan=[{"system": "round_robin", "deal": "division"}])
    for entry in divided.entries.all():
        update_entry(entry, by=SYSTEM, division="甲乙"[entry.number % 2])
    labels = [(each.table, each.label) for each in pairings_of(draw_round(divided, by=SYSTEM))]
    assert labels == [(1, "乙"), (2, "甲")]


def test_a_round_on_a_later_day_says_so_and_suggests_that_day(visit, club):
    tournament = make_tournament(club, 4, plan=[{"system": "swiss", "rounds": 2, "dates": ["2090-05-07"]}])
    page = visit(tournament)
    assert "It is planned for May 7, 2090." in page.text
    assert page.press("Draw round 1").values()["at"] == "2090-05-07T09:00"


def test_seeds_are_spoken_of_only_where_there_are_some(visit, club):
    tournament = make_tournament(club, 4)
    page = visit(tournament).press("Draw round 1")
    assert "Paired by entry number" in page.text
    assert "against seed" not in page.text
    set_seeds(tournament, [entry_numbered(tournament, 3)], by=SYSTEM)
    assert "Seed 1 against seed 4" in visit(tournament).press("Make a new draw").text


@pytest.mark.slow
def test_a_pair_is_held_at_its_table_and_a_clash_is_pointed_out(visit, club):
    tournament = make_tournament(club, 6)
    for number in (1, 2):
        page = visit(tournament, f"entries/{entry_numbered(tournament, number).pk}/")
        page.send(
            next(e.form for e in page.elements if e.attrs.get("name") == "fixed_table"), fixed_table="3"
        )
    text = visit(tournament).press("Draw round 1").text
    assert table_of(tournament.rounds.get(), 1).table == 3
    assert f"{entry_numbered(tournament, 1)} stays at table 3" in text
    assert f"{entry_numbered(tournament, 2)} could not stay at table 3" in text
