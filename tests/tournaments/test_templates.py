from datetime import date

import pytest

from accounts.actors import SYSTEM
from accounts.anonymising import anonymise_self
from core.errors import Refused
from tests.support.tournaments import make_tournament, play_round
from tournaments.formats.plan_checks import forecast
from tournaments.models import Tournament
from tournaments.selectors.templates import saved_template, templates_for
from tournaments.services.cancelling import cancel_tournament
from tournaments.services.templates import (
    copy_tournament,
    create_from_template,
    delete_template,
    rename_template,
    save_template,
)
from tournaments.services.tournaments import SETTINGS, update_tournament
from tournaments.wording.gallery import examples

DAY = date(2027, 3, 7)
UNUSUAL = {
    "date": DAY,
    "venue": "工会礼堂",
    "time_zone": "Pacific/Auckland",
    "match_minutes": 55,
    "scoring": {"win": "3"},
    "awards": [{"name": "冠军", "places": 1}],
    "rules_options": {"tribute": False},
    "visibility": "unlisted",
}
DIVISIONS = [{"system": "swiss", "division": "甲", "rounds": 5}, {"system": "swiss", "division": "乙"}]


def differences(one, other):
    one.refresh_from_db()
    return {name for name in (*SETTINGS, "has_own_plan") if getattr(one, name) != getattr(other, name)}


@pytest.mark.parametrize(
    "shape",
    [
        {"format": "groups_knockout", "group_count": 3, "knockout_size": 6, "third_place": True},
        {"format": "team", "team_format": "round_robin", "team_size": 3},
        {"format": "team", "plan": [{"system": "swiss", "draw": "lot"}, {"system": "knockout"}]},
        {"plan": DIVISIONS},
        {"is_duplicate": True, "board_count": 6, "scoring": {}},
    ],
)
@pytest.mark.slow
def test_a_copy_and_a_saved_template_have_every_setting(club, shape):
    source = make_tournament(club, 2, seed=1_000_001, **UNUSUAL | shape)
    copy = copy_tournament(source, by=SYSTEM, date=DAY)
    assert differences(source, copy) == {"slug", "seed"}
    assert not copy.entries.exists()

    saved = save_template(source, "周末赛", by=SYSTEM)
    saved.refresh_from_db()
    made = create_from_template(club, saved_template(saved), by=SYSTEM, date=DAY)
    assert differences(source, made) == {"slug", "seed", "name"}


def test_a_field_that_is_no_setting_is_known_not_to_be_copied():
    """A new one belongs in this list only if a copy should start without it."""
    assert {field.name for field in Tournament._meta.fields} - set(SETTINGS) == {
        *("id", "club", "status", "has_own_plan", "is_cancelled", "is_demo", "version", "settled_version"),
        *("revision", "advance_at", "opening_step", "created_at", "finished_at"),
    }


def test_a_copy_starts_afresh_on_its_own_days(club):
    plan = [{"system": "swiss", "rounds": 2, "dates": ["2026-03-07", "2026-03-14"]}]
    source = make_tournament(club, 4, date=date(2026, 3, 7), plan=plan, visibility="unlisted")
    play_round(source)
    copy = copy_tournament(cancel_tournament(source, by=SYSTEM), by=SYSTEM, date=date(2027, 4, 4))
    assert copy.stage_plans[0].dates == (date(2027, 4, 4), date(2027, 4, 11))
    assert (copy.status, copy.visibility, copy.rounds.count()) == ("upcoming", "unlisted", 0)
    with pytest.raises(Refused, match="dates"):
        copy_tournament(copy, by=SYSTEM, date=date.max)


def test_changes_go_on_top_of_what_is_copied(club):
    source = make_tournament(club, 0, plan=[{"system": "swiss", "draw": "lot", "rounds": 3}], **UNUSUAL)
    copy = copy_tournament(source, by=SYSTEM, round_count=4, scoring={"bye": "3"})
    assert (copy.stage_plans[0].draw, copy.stage_plans[0].rounds) == ("lot", 4)
    assert (copy.scheme.win, copy.scheme.bye) == (3, 3)
    assert copy_tournament(source, by=SYSTEM, format="knockout").stage_plans[0].is_knockout


@pytest.mark.parametrize("key", examples())
def test_a_built_in_template_can_be_played_by_its_usual_number(club, key):
    template = templates_for([club])[key]
    tournament = create_from_template(club, template, by=SYSTEM)
    assert all(stage.meetings for stage in forecast(tournament.stage_plans, {"": template.entries}))


def test_a_clubs_templates_come_first_and_only_organisers_keep_them(club, organiser, referee):
    source = make_tournament(club, 0, match_minutes=55)
    saved = save_template(source, " 周末赛 ", by=organiser)
    update_tournament(source, by=SYSTEM, match_minutes=70)
    first = next(iter(templates_for([club]).values()))
    assert (first.name, first.settings["match_minutes"]) == ("周末赛", 55)
    for name, complaint in (("周末赛", "already has"), (" ", "a name"), ("a\u202eb", "a name")):
        with pytest.raises(Refused, match=complaint):
            save_template(source, name, by=organiser)
    for attempt in (
        lambda: save_template(source, "x", by=referee),
        lambda: rename_template(saved, "x", by=referee),
        lambda: delete_template(saved, by=referee),
        lambda: copy_tournament(source, by=referee),
    ):
        with pytest.raises(Refused, match="Only an organiser"):
            attempt()


def test_a_plan_is_named_by_its_steps(club):
    def name(key):
        return create_from_template(club, templates_for([club])[key], by=SYSTEM).plan_name

    assert name("batches") == "Swiss → Group stage → Knockout"
    assert name("knockout_placing") == "Knockout → Round robin"
    assert (name("by_lot"), name("club_match")) == ("Rounds by lot", "Club against club")
    assert name("team") == "Team event · Swiss"


def test_a_template_does_not_bring_back_an_erased_name(club, players):
    source = make_tournament(club, 2, people=players, contact=f"联系人：{players[0].name}。")
    saved = save_template(source, "周末赛", by=SYSTEM)
    anonymise_self(players[0])
    saved.refresh_from_db()
    assert create_from_template(club, saved_template(saved), by=SYSTEM).contact == "联系人：*。"


def test_two_clubs_that_meet_see_the_score_between_them(club):
    rule = make_tournament(club, 0, **examples()["club_match"].settings).club_rule
    assert (rule.by, rule.is_live) == ("match_points", True)
