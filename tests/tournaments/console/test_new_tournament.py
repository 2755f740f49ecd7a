from datetime import date

import pytest

from accounts.actors import SYSTEM
from accounts.models import Club, Membership, Role
from tests.support.tournaments import make_tournament
from tournaments.formats.presets import PRESETS
from tournaments.formats.scheme import Scheme
from tournaments.models import ClubTemplate, Tournament
from tournaments.selectors.templates import templates_for
from tournaments.services.templates import create_from_template, save_template
from tournaments.services.tournaments import SETTINGS

CREATE = "Create the tournament"


def newest():
    return Tournament.objects.latest("pk")


def test_a_name_is_enough(visit):
    page = visit(None)
    assert "4 rounds · 8 tables · about 5.5 h" in page.text
    assert "This field is required" not in page.text
    assert "This field is required" in page.press(CREATE).text
    page = page.press(CREATE, name="迎春杯")
    assert page.path == f"/manage/{newest().slug}/"
    assert page.primary == ["Import a list of entries"]
    assert (newest().format, newest().is_online, newest().scheme) == ("swiss", False, Scheme())


def test_it_takes_its_club_kind_and_scheme(visit, organiser):
    Membership.objects.create(
        club=Club.objects.create(slug="b", name="B"), user=organiser, role=Role.ORGANISER
    )
    typed = {"name": "Cup", "is_online": "True", "has_teams": "on", "team_size": 3, "scheme": "five_hands"}
    page = visit(None, "?club=b").press(CREATE, **{"stage1-rounds": 0}, **typed)
    assert "greater than or equal to 1" in page.text
    page.press(CREATE, match_minutes=70, **{"stage1-rounds": 4})
    made = newest()
    assert (made.club.slug, made.is_online, made.tables_per_meeting, made.round_count) == ("b", True, 3, 4)
    assert (made.scheme, made.match_minutes) == (PRESETS["five_hands"], 70)


def test_its_date_is_on_the_sign_up_page(visit, client):
    visit(None).press(CREATE, name="Cup", date="2031-03-09")
    Tournament.objects.update(signup_open=True)
    assert newest().date == date(2031, 3, 9)
    assert (
        "2031年3月9日"
        in client.get(f"/t/{newest().slug}/sign-up/", headers={"Accept-Language": "zh-hans"}).text
    )


@pytest.mark.slow
def test_the_page_makes_of_each_template_what_the_api_does(visit, club):
    page = visit(None)
    for key, template in templates_for([club]).items():
        wanted = create_from_template(club, template, by=SYSTEM, name=key)
        page.client.post(page.path, page.values() | {"name": key, "template": key})
        differences = {name for name in SETTINGS if getattr(wanted, name) != getattr(newest(), name)}
        assert differences == {"slug", "seed"}, key


def test_a_number_that_cannot_play_the_template_is_refused_with_the_stage_and_cause(visit):
    page = visit(None).press(CREATE, name="Cup", template="batches", expected=20, match_minutes=65)
    assert "Stage 2: It takes place 32 of stage 1, which has only 20 entries." in page.text
    assert page.values().items() >= {"name": "Cup", "template": "batches", "match_minutes": "65"}.items()
    assert not Tournament.objects.exists()
    page.press(CREATE, **{"stage2-last_0": 16, "stage2-groups": 4})
    assert newest().stage_plans[1].groups == 4


def test_a_copy_keeps_what_the_page_does_not_show_and_moves_its_days(visit, club):
    plan = [{"system": "swiss", "dates": ["2026-03-07", "2026-03-14"], "scoring": {"win": "5"}}]
    source = make_tournament(club, 4, date=date(2026, 3, 7), plan=plan, venue="礼堂", scoring={"bye": "1"})
    page = visit(source, "settings/").press("Copy, or save as a template").press("Copy this tournament")
    page.press(CREATE, date="2027-04-04")
    copy, stage = newest(), newest().stage_plans[0]
    assert (copy.name, copy.venue, copy.scheme.bye, copy.entries.count()) == (source.name, "礼堂", 1, 0)
    assert (stage.dates, stage.scoring) == ((date(2027, 4, 4), date(2027, 4, 11)), {"win": "5"})


def test_another_clubs_tournament_and_template_are_not_offered(visit):
    theirs = make_tournament(Club.objects.create(slug="b", name="B"), 0)
    saved = save_template(theirs, "别家的", by=SYSTEM)
    page = visit(None)
    assert "别家的" not in page.text
    assert page.client.get(f"/manage/new/?copy={theirs.slug}").status_code == 404
    assert "Choose another" in page.press(CREATE, name="Cup", template=saved.pk).text


def test_a_template_is_saved_listed_first_renamed_and_deleted(visit, club):
    source = make_tournament(club, 0, format="knockout", third_place=True)
    page = visit(source, "settings/templates/").press("Save as a template", name="周末赛")
    assert "already has a template" in page.press("Save as a template", name="周末赛").text
    page = page.press("Rename", name="月赛")
    gallery = visit(None)
    first = next(element for element in gallery.elements if element.attrs.get("name") == "template")
    gallery.press(CREATE, name="Cup", template=first.attrs["value"])
    assert "月赛" in gallery.text
    assert (newest().name, newest().plan) == ("Cup", source.plan)
    page.press("Delete")
    assert not ClubTemplate.objects.exists()
