"""Workplaces, private details and search."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from accounts import workplaces
from accounts.actors import SYSTEM
from accounts.models import Workplace
from accounts.names import is_found_by
from tests.support.tournaments import make_tournament, play_to_the_end, refused
from tournaments.models import Entry
from tournaments.services.entries import NewEntry, add_entry


def enter(tournament, workplace, players=("林涛", "高峰")):
    return add_entry(tournament, NewEntry(list(players), club=workplace), by=SYSTEM)


@pytest.mark.slow
def test_an_entry_takes_the_listed_spelling_and_running_events_follow_a_join(club, organiser):
    past, tonight = (make_tournament(club, 0, format="knockout") for _ in range(2))
    assert [enter(past, text).club for text in ("市水务局(A)", "市 水务局（ａ）")] == ["市水务局(A)"] * 2
    play_to_the_end(past)
    entry, _other = enter(tonight, "市水务局(a)"), enter(tonight, "水务局")
    long, short = club.workplaces.order_by("pk")
    with refused("spelling_taken"):
        workplaces.edit(short, actor=organiser, spellings=["市水务局(a)"])
    workplaces.join(long, short, actor=organiser)
    workplaces.edit(short, actor=organiser, name="水务集团")
    assert {enter(tonight, text).club for text in ("水务局", "市水务局(A)")} == {"水务集团"}
    assert set(tonight.entries.values_list("club", flat=True)) == {"水务集团"}
    assert past.entries.first().club == "市水务局(A)"
    assert entry.members[0].user.memberships.get().workplace == club.workplaces.get()


def test_the_upgrade_lists_workplaces_from_past_entries(club, players):
    for day, text in (("2025-03-01", "ABC 公司"), ("2025-01-01", "水务局"), ("2025-02-01", "abc公司")):
        for pair in (players[:2], players[2:]) if text == "abc公司" else (players[:2],):
            entry = enter(make_tournament(club, 0, date=day), "", pair)
            Entry.objects.filter(pk=entry.pk).update(club=text)
    import_module("tournaments.members.migrations.0002_workplaces_from_entries").list_workplaces(apps, None)
    assert sorted(map(str, Workplace.objects.all())) == ["abc公司", "水务局"]
    assert str(players[0].memberships.get().workplace) == "abc公司"


@pytest.mark.parametrize(
    ("name", "found", "missed"),
    [
        ("张三丰", "zsf ZS sf zhangsanfeng zhsf 三丰 ｚｓ", "zf fs zsfa"),
        ("曾乐", "zl zy", "zs"),
        ("單偉", "sw", "ws"),
    ],
)
def test_pinyin(name, found, missed):
    assert [search for search in f"{found} {missed}".split() if is_found_by(name, search)] == found.split()


def test_the_api_keeps_members_and_workplaces(club, script, players):
    members, places = f"clubs/{club.slug}/members/", f"clubs/{club.slug}/workplaces/"
    place = script.post(places, name="水务局", spellings=["市水务"])
    new = script.post(members, name="林涛", workplace="市水务", number="007", sex="male", contact="138")
    assert (new["workplace"], new["number"]) == ("水务局", "007")
    assert script.refusal("post", members, {"name": "林 涛"}) == (409, "same_name")
    assert script.refusal("post", members, {"name": "高峰", "number": "007"}) == (409, "number_taken")
    assert script.rows(f"{members}?search=lt") == [{k: new[k] for k in ("id", "name", "role", "workplace")}]
    assert script.rows(f"{members}?search=007&private=true") == [new]
    changed = script.patch(f"{members}{new['id']}/", name="林滔", contact="", workplace="电信局")
    assert changed == new | {"name": "林滔", "contact": "", "workplace": "电信局"}
    joined = script.post(f"{places}{script.rows(places)[1]['id']}/join/", into=place["id"])
    assert joined["spellings"] == ["市水务", "电信局"]
    assert script.patch(f"{places}{place['id']}/", spellings=[]) == place | {"spellings": []}
    script.call("delete", f"{places}{place['id']}/")
    assert script.get(f"{members}{new['id']}/")["workplace"] == ""


def test_a_name_in_the_api_is_a_new_member_unless_a_match_is_asked_for(club, script, players):
    def entries():
        return f"tournaments/{make_tournament(club, 0).slug}/entries/"

    matched = script.post(
        entries(), players=[{"name": "陈 东", "match": True}, {"name": "新人", "match": True}]
    )
    assert matched["players"][0]["id"] == str(players[0].public_id)
    assert script.post(entries(), players=["陈东", "林北"])["players"][0]["id"] != str(players[0].public_id)
    body = {"players": [{"name": "陈东", "match": True}, "某人"]}
    assert script.refusal("post", entries(), body) == (409, "which_member")


def test_the_members_page_asks_before_adding_a_namesake(club, desk, players):
    address = reverse("accounts:members", args=[club.slug])
    assert 'type="checkbox" name="is_namesake"' in desk.post(address, {"name": "陈东"}).text
    desk.post(address, {"name": "陈东", "is_namesake": "on"})
    page = desk.get(address, {"q": "cd"})
    assert len(page.context["page"]) == 2
    assert "on the list twice: 1" in page.text
