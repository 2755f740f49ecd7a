import re
from dataclasses import fields
from decimal import Decimal
from enum import Enum
from typing import get_args, get_type_hints

import pytest
from django.urls import reverse
from django.utils import translation

from accounts.actors import SYSTEM
from accounts.models import Club
from games.engine.rules import Rules
from tests.support.tournaments import make_tournament
from tournaments.formats.awards import Band
from tournaments.formats.club_totals import ClubRule
from tournaments.formats.plan import StagePlan, Take
from tournaments.formats.presets import PRESETS
from tournaments.formats.scheme import Scheme
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.tie_breaks import TieBreak
from tournaments.models import Tournament
from tournaments.regulations import regulations_of
from tournaments.services.tournaments import update_tournament
from tournaments.wording.gallery import examples

SWISS, KNOCKOUT = {"system": "swiss"}, {"system": "knockout"}
STAGES = [
    SWISS,
    KNOCKOUT,
    {"system": "round_robin", "groups": 2},
    SWISS | {"draw": "lot", "minutes": 60},
]
# Two values for each setting whose type does not list them.
VALUES = {
    "highest_level": [0, 32],
    "hand_values": [[3, 2, 1], [4, 2, 1]],
    "tie_breaks": [["wins"], ["match_points"]],
    "round_robin_tie_breaks": [[], ["wins"]],
    "lateness": [[[5, "3"]], [[5, "4"]], [[6, "4"]]],
    "level_penalties": [[1], [2]],
    "match_penalties": [[1], [2]],
    "level_total": [20, 22],
    "level_base": [14, 15],
    "win": [2, 3],
    "dates": [["2027-03-07"], ["2027-03-14"]],
    "rules": [{}, {"tribute": False}],
    "scoring": [{}, {"bye": 7}],
    "takes": [{"stage": 1, "places": [1, 4]}, {"stage": 1, "places": [1, 8]}],
    "starting_levels": [["2", "2"], ["2", "5"], ["5", "5"]],
    "fixed_level": [None, "5"],
    "points": [[3, 2], [3, 1]],
    # A schedule and a bracket follow from the system.
    "draw": ["score", "lot", "lot_within_score"],
}


def text_of(tournament=None, **settings):
    tournament = tournament or Tournament(club=Club(name="Club"), name="Cup", **settings)
    sheet = regulations_of(tournament)
    clauses = [clause for section in sheet.sections for clause in section.clauses]
    return "\n".join(
        line for each in clauses for line in (each.text, *each.lines, *map(" | ".join, each.table))
    )


def values_of(model, name):
    kind = get_type_hints(model)[name]
    if name in VALUES and (model, name) != (Scheme, "draw"):
        return VALUES[name]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [each.value for each in kind]
    usual = {
        bool: [False, True],
        Decimal: [0.25, 0.5],
        str: ["East", "West"],
        int: [4, 8],
        int | None: [4, 8],
    }
    return usual.get(kind) or get_args(kind)


def check_stated(model, name, events):
    """In one of the `events`, which make settings from a value, each value has a sheet of its own."""
    values = values_of(model, name)
    assert len(values) > 1
    assert any(len({text_of(**event(value)) for value in values}) == len(values) for event in events), (
        f"The regulations do not state {model.__name__}.{name}."
    )


def names(model, *but):
    return [field.name for field in fields(model) if field.name not in but]


@pytest.mark.parametrize("name", names(Scheme))
@pytest.mark.slow
def test_every_scoring_setting_has_a_sentence(name):
    def event(plan, preset="standard", **more):
        return lambda value: {"plan": plan, "scoring": PRESETS[preset].to_json() | {name: value}, **more}

    events = [event([stage, SWISS]) for stage in STAGES]
    check_stated(Scheme, name, [*events, event([SWISS], "five_hands"), event([SWISS], is_duplicate=True)])


@pytest.mark.parametrize("name", names(StagePlan, "number", "source_division"))
@pytest.mark.slow
def test_every_setting_of_a_stage_has_a_sentence(name):
    optional = any(name in system.options for system in SYSTEMS.values())
    stages = [each for each in STAGES if not optional or name in SYSTEMS[each["system"]].options]
    check_stated(
        StagePlan, name, [lambda v, stage=stage: {"plan": [SWISS, stage | {name: v}]} for stage in stages]
    )


@pytest.mark.parametrize("name", names(Take))
def test_whom_a_stage_takes_has_a_sentence(name):
    def event(value):
        take = {"stage": 1, "first": 1, "last": 16, name: value // 4 if name == "stage" else value}
        take["places"] = [take.pop("first"), take.pop("last")]
        return {"plan": [SWISS, SWISS, SWISS | {"takes": take}]}

    check_stated(Take, name, [event])


@pytest.mark.parametrize("name", names(Rules))
def test_every_rule_option_has_a_sentence(name):
    check_stated(Rules, name, [lambda value: {"rules_options": {name: value}}])


@pytest.mark.parametrize("name", names(ClubRule))
def test_every_setting_of_club_totals_has_a_sentence(name):
    check_stated(ClubRule, name, [lambda value: {"club_totals": {name: value}}])


@pytest.mark.parametrize("name", names(Band))
def test_every_setting_of_a_prize_has_a_sentence(name):
    band = {"name": "Cup", "places": int(name != "percent"), "among": "category"}
    check_stated(Band, name, [lambda value: {"prizes": [band | {name: value}]}])


def test_every_tie_break_has_a_sentence():
    orders = [["match_points", each] for each in TieBreak if each != "match_points"]
    assert len({text_of(scoring={"tie_breaks": order}) for order in orders}) == len(orders)


def test_the_examples_are_the_real_arithmetic_and_points_that_rank_nobody_are_left_out():
    text = text_of(scoring=PRESETS["margin_points"].to_json())
    assert "K : 8 | 2.5 : −0.5\n" in text
    assert "Match points" not in text


def test_the_examples_show_the_level_difference_where_it_comes_second():
    scoring = {"highest_level": 32, "tie_breaks": ["match_points", "level_difference"]}
    assert "17 : 9 | 2 : 0 | 8 : −8" in text_of(scoring=scoring)


def test_the_sheet_says_whom_a_stage_takes_as_the_editor_does():
    plan = [SWISS, KNOCKOUT | {"takes": {"stage": 1, "places": [1, 4]}}]
    assert "It takes the top 4 in stage 1." in text_of(plan=plan)


def test_a_rule_that_differs_names_its_stages():
    text = text_of(plan=[SWISS, SWISS, KNOCKOUT | {"minutes": 120}], match_minutes=70)
    assert "(Stage 1, 2) A match lasts 70 minutes" in text
    assert "(Stage 3) A match lasts 120 minutes" in text
    assert "\nTribute is paid" in text


@pytest.mark.slow
def test_the_sheet_of_every_template_is_wholly_in_chinese(club):
    with translation.override("zh-hans"):
        for key, example in examples().items():
            tournament = make_tournament(club, 0, slug=key, is_online=key == "swiss", **example.settings)
            assert re.findall(r"[a-z]{2,}|%\(", text_of(tournament).replace(club.name, "")) == [], key


def test_the_page_the_printout_and_the_api_follow_the_settings(club, client):
    tournament = make_tournament(club, 0, eligibility="Staff <b>only</b>")
    pages = [
        reverse(name, args=[tournament.slug])
        for name in ("public:about", "wall:regulations", "api:regulations")
    ]
    assert all("Staff &lt;b&gt;only" in client.get(page).text for page in pages[:2])
    update_tournament(tournament, by=SYSTEM, match_minutes=60, closing_minutes=3)
    assert all("No new hand begins after 57 minutes" in client.get(page).text for page in pages)
