"""Which member a listed or typed name is."""

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts import details, workplaces
from accounts.actors import SYSTEM
from accounts.models import Club, Membership
from accounts.people import create_players, update_profile
from tests.support.tournaments import make_tournament, refused
from tests.tournaments.rosters.test_importing import LIST, bring_in, people, post
from tests.tournaments.rosters.test_signing_up import sign_up
from tournaments.members.services import merge


@pytest.fixture
def regulars(club):
    """林涛 and 何秀英 of 湖滨社区, and 高峰 and 罗敏 of 水务局, who played last week."""
    last_week = make_tournament(club, 0, name="上周赛")
    bring_in(last_week, LIST)
    return people(last_week)


@pytest.fixture
def tonight(club):
    return make_tournament(club, 0, signup_open=True)


@pytest.fixture
def namesake(club, regulars):
    [person] = create_players(["林涛"], club)
    details.change(club, person, {"workplace": "电信局", "number": "N77", "contact": "13877"}, actor=SYSTEM)
    return person


def key(person):
    return person.public_id.hex[:8]


def test_one_member_of_a_name_is_that_member_whatever_the_workplace(club, regulars):
    workplaces.edit(club.workplaces.get(name="水务局"), actor=SYSTEM, spellings=["市水务局"])
    for workplace, notes in (("市水务局", 0), ("", 0), ("水务集团", 2)):
        week = make_tournament(club, 0)
        plan = bring_in(week, f"队员1,队员2,单位\n罗敏,高 峰,{workplace}")
        assert people(week) == regulars[:1:-1]
        assert sum("from 水务局, though this says 水务集团" in note.text for note in plan.warnings) == notes
    assert club.memberships.count() == 4


def test_the_preview_lets_a_noted_name_be_another_person(desk, tonight, regulars):
    text = "队员1,队员2,单位\n高峰,郑伟,电信局"
    assert 'type="checkbox" name="who2.1" value="new"' in post(desk, tonight, text).text
    assert 'name="who2.1" value="new" checked' in post(desk, tonight, text, **{"who2.1": "new"}).text
    post(desk, tonight, text, confirm="1", **{"who2.1": "new"})
    assert len(set(people(tonight)) - set(regulars)) == 2


def test_the_preview_asks_which_of_several(desk, tonight, regulars, namesake):
    page = post(desk, tonight, LIST, confirm="1").text
    assert "Row 2: Which 林涛 is this?" in page
    assert "林涛 · 湖滨社区 · last partner: 何秀英 · last event: 上周赛" in page
    post(desk, tonight, LIST, confirm="1", **{"who2.1": key(regulars[1])})
    assert not tonight.entries.exists()
    post(desk, tonight, LIST, confirm="1", **{"who2.1": key(namesake)})
    assert people(tonight) == [namesake, *regulars[1:]]


def test_the_command_names_the_row(tonight, regulars, namesake, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(LIST, encoding="utf-8")
    command = ("import_roster", path, "--tournament", tonight.slug)
    for options in (["--dry-run"], []):
        with pytest.raises(
            CommandError, match=rf"Row 2: Which 林涛 is this\?\n  2.1={key(regulars[0])}: 湖滨社区"
        ):
            call_command(*command, *options)
    call_command(*command, "--who", f"2.1={key(regulars[0])}")
    assert people(tonight) == regulars


def test_a_members_name_listed_twice_is_asked_about(tonight, regulars):
    text = "1. 罗敏 唐军\n2. 罗敏 韩梅"
    with refused("ambiguous"):
        bring_in(tonight, text)
    plan = bring_in(tonight, text, answers={"2.1": key(regulars[3])})
    assert people(tonight).index(regulars[3]) == 2
    assert any(note.row == 1 and "罗敏 becomes a new member" in note.text for note in plan.warnings)


def test_old_spellings_still_read_after_a_merge_and_a_join(club, organiser, regulars):
    [duplicate] = create_players(["林滔"], club)
    merge(club, duplicate, regulars[0], by=organiser)
    workplaces.edit(club.workplaces.get(name="湖滨社区"), actor=SYSTEM, spellings=["湖滨"])
    singles = make_tournament(club, 0, format="individual")
    for _again in range(2):
        bring_in(singles, "姓名,单位\n林滔,湖滨")
    assert people(singles) == regulars[:1]


@pytest.mark.slow
def test_adding_by_hand_asks_and_notes(desk, tonight, regulars, namesake):
    address = reverse("rosters:entries", args=[tonight.slug])
    fields = {"player1": "高峰", "player2": "林涛", "club": "电信局"}
    assert f'type="radio" name="who2" value="{key(namesake)}"' in desk.post(address, fields).text
    page = desk.post(address, fields | {"who2": key(namesake)}, follow=True).text
    assert "高峰 is taken to be the member from 水务局" in page
    assert people(tonight) == [regulars[2], namesake]
    assert [len(desk.get(address, {"q": text}).context["page"]) for text in ("gf", "zs")] == [1, 0]


@pytest.mark.slow
def test_a_substitute_is_asked_about(desk, tonight, regulars, namesake):
    bring_in(tonight, "1. 高峰 罗敏")
    entry = tonight.entries.get()
    address = reverse("rosters:entry", args=[tonight.slug, entry.pk])
    fields = {"outgoing": entry.members[0].pk, "incoming": "林涛"}
    assert "Which 林涛 is this?" in desk.post(address, fields).text
    desk.post(address, fields | {"who1": key(namesake)})
    assert namesake.places.get().entry == entry


@pytest.mark.slow
def test_sign_up_asks_without_telling_anything_private(client, club, tonight, regulars, namesake):
    bring_in(
        make_tournament(club, 0, name="内部赛", visibility="private"),
        "1. 林涛 唐军",
        answers={"1.1": key(namesake)},
    )
    page = sign_up(client, tonight).text
    assert "林涛 · 湖滨社区 · last partner: 何秀英" in page
    assert "林涛 · 电信局" in page
    assert not [secret for secret in ("N77", "13877", "内部赛", "唐军") if secret in page]
    update_profile(regulars[0], name="林涛", is_masked=True)
    assert "湖滨社区" not in sign_up(client, tonight).text
    sign_up(client, tonight, who1=key(namesake))
    assert people(tonight) == [namesake, regulars[1]]


def test_sign_up_says_when_it_makes_a_second_member(client, tonight, organiser, regulars):
    Membership.objects.create(club=Club.objects.create(slug="other"), user=regulars[0])
    sign_up(client, tonight, organiser.name, "林涛", who1=key(organiser))
    assert not tonight.entries.exists()
    assert f"{organiser.name} becomes a new member" in sign_up(client, tonight, organiser.name, "林涛").text
    assert people(tonight)[1] == regulars[0]


def test_sign_up_asks_about_one_name_twice(client, tonight):
    assert "is written twice" in sign_up(client, tonight, "韩梅", "韩梅").text
    sign_up(client, tonight, "韩梅", "韩梅", is_namesake="on")
    assert len(set(people(tonight))) == 2
