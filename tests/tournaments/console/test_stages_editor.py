import random
from datetime import date

import pytest
from django import forms

from accounts.actors import SYSTEM
from core.errors import Refused
from tests.support.plans import random_plan
from tests.support.tournaments import make_tournament, play_round
from tournaments.console.forms._dates import read_days
from tournaments.console.forms.stages import StageList
from tournaments.formats.plan import Take
from tournaments.formats.plan_json import read_plan
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Tournament
from tournaments.services.draws import discard_round, draw_round
from tournaments.services.tournaments import update_tournament
from tournaments.wording.stage_summary import METHODS

PAGE = "settings/format/"
RARE = [
    {"system": "swiss", "division": "甲", "dates": ["2027-03-07"], "minutes": 60, "closing_minutes": 0},
    {"system": "club_match", "division": "乙", "name": "对抗", "hands": 8, "scoring": {"win": "3"}},
    {
        "system": "round_robin",
        "takes": [{"stage": 1, "places": [1, 2], "carry": 0.3333}, {"stage": 2, "places": [2, None]}],
        "deal": "division",
        "overall": "points",
        "rules": {"tribute": False, "starting_levels": ["2", "2"], "ace_attempts": None},
    },
]


def saved():
    return Tournament.objects.get()


def typed(stage, **values):
    return {f"stage{stage}-{name}": value for name, value in values.items()}


def test_every_way_of_drawing_is_offered():
    assert METHODS.keys() == {(name, draw) for name, system in SYSTEMS.items() for draw in system.draws}


@pytest.mark.slow
def test_any_plan_comes_through_the_controls_unchanged():
    for stages in [RARE, *(random_plan(random.Random(seed), 24) for seed in range(60))]:
        editor = StageList.of(read_plan(stages))
        editor.bind((), date(2027, 1, 1), has_divisions=False, is_duplicate=False)
        assert read_plan(editor.plan_json()) == read_plan(stages)


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"plan": RARE}, {"format": "groups_knockout"}, {"format": "team"}])
def test_saving_it_untouched_changes_nothing(visit, club, settings):
    tournament = make_tournament(club, 0, first_round="drawn", keep_clubs_apart=True, **settings)
    assert "The settings are saved." in visit(tournament, PAGE).press("Save").text
    assert (saved().revision, saved().has_own_plan) == (tournament.revision, "plan" in settings)


@pytest.mark.slow
def test_stages_are_added_moved_and_removed_and_the_chain_holds(visit, club):
    page = visit(make_tournament(club, 16), PAGE).press("Add a stage", **typed(1, rounds=3))
    assert "Played by the top 4 in stage 1. Knockout, on a fixed bracket." in page.text
    page = page.press("Add a stage", **typed(33, last_0=8))
    page = page.press("Save", action="up 34")
    assert len(saved().plan) == 1
    page = page.press("Save")
    assert [(stage.system, stage.rounds, stage.takes) for stage in saved().stage_plans] == [
        ("swiss", 3, ()),
        ("round_robin", None, (Take(1, 1, 8),)),
        ("knockout", None, (Take(2, 1, 4),)),
    ]
    assert "12 rounds · 8 tables" in page.text
    page.press("Remove this stage").press("Save")
    assert [(stage.system, stage.takes) for stage in saved().stage_plans] == [
        ("round_robin", ()),
        ("knockout", (Take(1, 1, 4),)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (typed(2, first_0="5"), "The last place cannot come before the first."),
        (typed(2, source_0=""), "Name the division"),
        (typed(2, survivors="3"), "Stage 2: A bracket can stop at 2, 4, 8"),
        (typed(2, carry_0="50"), "Stage 2: Points carried into a knockout would count for nothing."),
        (typed(1, dates="3-7, 2-30"), "“2-30” is not a date."),
        (typed(1, closing_minutes="5"), "Stage 1: The match needs a time limit"),
        (typed(1, split="groups", groups=""), "This field is required."),
        (typed(1, rounds="9") | {"expected": "8"}, "Stage 1: 8 entries can play at most 7 rounds"),
        (typed(2, method="individual lot"), "Stage 2: Individuals and pairs"),
        ({"is_duplicate": "on"}, "Pairs cannot play a knockout as duplicate"),
    ],
)
def test_an_impossible_plan_is_refused_and_what_was_typed_stays(visit, club, mistake, complaint):
    tournament = make_tournament(club, 0, format="swiss_knockout")
    everything = mistake | typed(1, name="预赛")
    page = visit(tournament, PAGE).press("Save", **everything)
    assert complaint in page.text
    assert page.values().items() >= everything.items()
    assert saved().revision == tournament.revision


@pytest.mark.slow
def test_too_few_entries_so_far_is_only_a_warning(visit, club):
    page = visit(make_tournament(club, 4, format="swiss_knockout"), PAGE).press("Save", **typed(2, last_0=8))
    assert "With 4 entries it could not be played. Stage 2: It takes place 8" in page.text
    assert saved().stage_plans[1].takes[0].last == 8


@pytest.mark.slow
def test_during_play_a_begun_stage_is_locked_and_a_later_one_is_not(visit, club):
    tournament = make_tournament(club, 8, format="swiss_knockout", round_count=3, first_round="drawn")
    play_round(tournament)
    page = visit(tournament, PAGE)
    locked = {element.attrs["name"] for element in page.elements if "disabled" in element.attrs}
    assert {"stage1-split", "stage1-first_round", "is_online", "is_duplicate", "has_teams", "seed"} <= locked
    assert not locked & {"stage1-rounds", "stage1-minutes", "stage2-method"}
    assert [each.attrs["value"] for each in page.elements if each.attrs.get("name") == "action"] == [
        "remove 2",
        "add",
    ]
    assert "Stage 2: It takes place 16" in page.press("Save", **typed(2, last_0=16)).text
    with pytest.raises(Refused, match="It takes place 16"):
        update_tournament(
            tournament,
            by=SYSTEM,
            plan=[saved().plan[0], {"system": "knockout", "takes": {"stage": 1, "places": [1, 16]}}],
        )

    page.press("Save", **dict.fromkeys(locked), **typed(1, rounds=2), **typed(2, method="knockout lot"))
    first, second = saved().stage_plans
    assert (first.rounds, first.first_round, second.draw) == (2, "drawn", "lot")


@pytest.mark.parametrize("is_discarded", [False, True])
def test_what_a_draw_fixes_is_kept_though_the_page_does_not_send_it(visit, club, is_discarded):
    tournament = make_tournament(club, 4, is_online=True, is_duplicate=True, board_count=3, round_count=2)
    round = draw_round(tournament, by=SYSTEM)
    page = visit(tournament, PAGE)
    unsent = {element.attrs["name"]: None for element in page.elements if "disabled" in element.attrs}
    if is_discarded:
        discard_round(round, by=SYSTEM)
    page = page.press("Save", **unsent, **typed(1, rounds=3))
    if is_discarded:
        assert page.values().items() >= {"is_online": "True", "is_duplicate": "on"}.items()
    else:
        after = saved()
        assert (after.round_count, after.seed) == (3, tournament.seed)
        assert (after.is_online, after.is_duplicate, after.board_count) == (True, True, 3)


@pytest.mark.slow
def test_a_page_from_before_a_draw_or_a_colleagues_change_says_so(visit, club):
    tournament = make_tournament(club, 8, format="swiss_knockout")
    mine = visit(tournament, PAGE)
    visit(tournament, PAGE).press("Save", **typed(1, rounds=5))
    mine = mine.press("Save", **typed(1, rounds=3))
    assert "The saved ones are: Stage 1: Every entry plays. Swiss: like scores meet, 5 rounds." in mine.text
    mine = mine.press("Save")
    assert saved().round_count == 3
    play_round(saved())
    assert "one has begun" in mine.press("Save", **typed(1, split="groups")).text


@pytest.mark.slow
def test_a_stages_scoring_is_a_step_away_and_moves_with_it(visit, club):
    tournament = make_tournament(club, 0, format="swiss_knockout")
    page = visit(tournament, PAGE).press("Save, and set this stage's scoring", **typed(1, rounds=3))
    editor = visit(tournament, PAGE)
    page.press("Save", win="3")
    editor.press("Move down").press("Save")
    knockout, swiss = saved().stage_plans
    assert (knockout.scoring, swiss.rounds, saved().match_settings(2).scheme.win) == ({}, 3, 3)


@pytest.mark.slow
def test_a_stages_prize_moves_with_it_and_is_not_lost_with_it(visit, club):
    prizes = [{"name": "预赛第一", "places": 1, "stage": 1}]
    page = visit(make_tournament(club, 0, format="swiss_knockout", prizes=prizes), PAGE)
    assert "Change the award first." in page.press("Remove this stage").press("Save").text
    page.press("Move down").press("Save")
    assert (saved().bands[0].stage, saved().stage_plans[1].system) == (2, "swiss")


def test_an_entrys_division_and_other_details_are_on_its_forms(visit, club):
    tournament = make_tournament(club, 0, plan=RARE[:2])
    page = visit(tournament, "entries/")
    form = next(each.form for each in page.elements if each.attrs.get("name") == "player1")
    page.send(form, player1="张三", player2="李四", division="丙")
    assert not tournament.entries.exists()
    page.send(form, player1="张三", player2="李四", division="乙")
    entry = tournament.entries.get(division="乙")
    details = {"division": "甲", "category": "女双", "fixed_table": 3, "carried_match_points": 1.5}
    visit(tournament, f"entries/{entry.pk}/").press("Save", carried_level_points="", **details)
    assert tournament.entries.get().details.items() >= (details | {"carried_level_points": 0}).items()


@pytest.mark.slow
def test_pairs_become_teams_and_keep_their_stages(visit, club):
    tournament = make_tournament(club, 0, plan=[{"system": "swiss", "draw": "lot", "groups": 2}])
    page = visit(tournament, PAGE).press("Save", has_teams="on", team_size=3, expected=8)
    assert (saved().tables_per_meeting, saved().plan) == (3, tournament.plan)
    page.press("Save", has_teams=None)
    assert (saved().tables_per_meeting, saved().plan) == (1, tournament.plan)


def test_days_are_read_as_people_write_them():
    days = read_days("12月27日、１月３日，2027/1/10 2027年1月17号", date(2026, 12, 20))
    assert days == [date(2026, 12, 27), date(2027, 1, 3), date(2027, 1, 10), date(2027, 1, 17)]
    for text in ("3-7-2027", "27-3-7", "3月7日到9日", "0001-01-01", "7"):
        with pytest.raises(forms.ValidationError):
            read_days(text, date(2027, 1, 1))


@pytest.mark.slow
def test_a_stage_added_after_divisions_keeps_them_apart(visit, club):
    tournament = make_tournament(club, 0, plan=[{"system": "swiss", "deal": "division"}])
    visit(tournament, PAGE).press("Add a stage").press("Save")
    final = saved().stage_plans[1]
    assert (final.deal, final.takes) == ("division", (Take(1, 1, 4, per_group=True),))
