from datetime import date

import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.people import create_players, update_profile
from tests.support.api import Script
from tests.support.tournaments import make_tournament
from tournaments.api.tokens import issue_token
from tournaments.clubs.selectors import next_name
from tournaments.ladder.selectors import ladder_of
from tournaments.models import Tournament
from tournaments.rosters.selectors import waiting_singles
from tournaments.rosters.services import wait_for_partner
from tournaments.series.services import create_series
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.tournaments import update_tournament


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return client


def pairs_in(event):
    return {frozenset(str(player) for player in entry.members) for entry in event.entries.all()}


def confirmation(page, ticks, **more):
    """What the page of pairs sends back."""
    numbers = {f"group-{person.key}": number for person, number in page.context["numbered"]}
    form = page.context["form"]
    return ticks | numbers | {field.name: field.value() for field in form or ()} | {"enter": "draw"} | more


def hold(desk, address, **ticks):
    page = desk.post(address, ticks)
    return desk.post(address, confirmation(page, ticks), follow=True)


def repeat_of(event):
    return reverse("clubs:repeat", args=[event.slug])


@pytest.mark.slow
def test_the_clubs_page_shows_each_visitor_what_they_may_see(client, club, last_week, regulars, organiser):
    make_tournament(club, 0, slug="inner", name="内部赛", visibility="private")
    create_series(club, by=SYSTEM, name="秋季联赛", tournaments=[last_week])
    create_series(club, by=SYSTEM, name="内部榜", tournaments=[last_week], is_public=False)
    update_profile(regulars[0], name="张三", is_masked=True)
    address = reverse("clubs:home", args=[club.slug])
    for elsewhere in ("/", last_week.get_absolute_url()):
        assert f'href="{address}"' in client.get(elsewhere).text
    public = client.get(address).text
    assert "周三夜场第9期" in public
    assert "秋季联赛" in public
    assert "李四" in public
    assert not any(text in public for text in ("内部赛", "内部榜", "张三", repeat_of(last_week)))
    client.force_login(organiser)
    assert all(text in client.get(address).text for text in ("内部赛", "内部榜", repeat_of(last_week)))


def test_regulars_come_first_and_are_found_by_initials(desk, club, last_week, regulars):
    [rare] = create_players(["阿三"], club)
    rows = [row.known.user for row, *_ in desk.get(repeat_of(last_week)).context["rows"]]
    assert set(rows[:8]) == set(regulars)
    assert rare in rows
    assert desk.get(repeat_of(last_week)).text.count("data-came-last-time") == len(regulars)
    assert desk.get(repeat_of(last_week), {"q": "zs"}).json() == {"found": [regulars[0].pk]}


@pytest.mark.slow
def test_a_repeat_keeps_the_pairs_who_came_and_is_made_once(desk, last_week, regulars):
    update_tournament(last_week, by=SYSTEM, requires_check_in=True)
    ticks = {"came": [p.pk for p in regulars[:5] + regulars[7:]], "method": "last_time"}
    page = desk.post(repeat_of(last_week), ticks)
    assert "will have a bye" in page.text
    assert Tournament.objects.count() == 1
    for _tap in range(2):
        desk.post(repeat_of(last_week), confirmation(page, ticks))
    tonight = Tournament.objects.exclude(pk=last_week.pk).get()
    assert (tonight.name, tonight.round_count) == ("周三夜场第10期", 2)
    assert pairs_in(tonight) == set(map(frozenset, [("张三", "李四"), ("王五", "赵六"), ("钱七", "吴十")]))
    entered = [[str(player) for player in entry.members] for entry in tonight.entries.order_by("number")]
    assert entered == [list(map(str, group)) for group, _is_new in page.context["groups"]]
    assert tonight.entries.filter(club="一中").count() == 2
    assert (tonight.rounds.get().status, tonight.rounds.get().pairings.count()) == ("published", 2)


@pytest.mark.slow
def test_the_odd_one_out_waits_and_joins_a_latecomer(desk, last_week, regulars):
    done = hold(desk, repeat_of(last_week), came=[p.pk for p in regulars[:7]], method="last_time")
    assert "Waiting for a partner: 周九" in done.text
    tonight = Tournament.objects.first()
    address = reverse("clubs:tick", args=[tonight.slug])
    assert desk.get(f"/manage/{tonight.slug}/entries/singles/").url == address
    assert desk.get(address).context["came"].ticked == {str(regulars[6].pk)}
    ticks = {"came": [regulars[6].pk], "newcomer": ["郑新"], "workplace": ["二中"], "method": "lot"}
    desk.post(address, confirmation(desk.post(address, ticks), ticks, enter="only"))
    assert frozenset(["周九", "郑新"]) in pairs_in(tonight)
    assert waiting_singles(tonight) == []
    assert tonight.club.memberships.get(user__name="郑新").workplace.name == "二中"
    assert tonight.rounds.get().is_outdated


@pytest.mark.slow
def test_a_typed_name_never_makes_a_second_member_silently(desk, club, last_week, regulars):
    twins = create_players(["林涛", "林涛"], club)
    before = club.memberships.count()
    ticks = {"came": [p.pk for p in regulars[:2]], "newcomer": ["张 三", "王五", "林涛"], "method": "lot"}
    assert "Which 林涛 is this?" in desk.post(repeat_of(last_week), ticks).text
    hold(desk, repeat_of(last_week), **ticks, **{"who3-林涛": twins[1].public_id.hex[:8]})
    assert set().union(*pairs_in(Tournament.objects.first())) == {"张三", "李四", "王五", "林涛"}
    assert (club.memberships.count(), twins[1].places.count()) == (before, 1)


@pytest.mark.slow
def test_an_answer_changed_on_the_page_of_pairs_shows_them_again(desk, last_week, regulars):
    ticks = {"came": [p.pk for p in regulars[:3]], "newcomer": ["赵六"], "method": "lot"}
    page = desk.post(repeat_of(last_week), ticks)
    again = desk.post(repeat_of(last_week), confirmation(page, ticks, **{"who1-赵六": "new"}))
    assert "look at the pairs again" in again.text
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [("1112", "Number 1 needs 2 people"), ("11  ", "no number yet"), ("11x2", "is not a number")],
)
@pytest.mark.slow
def test_wrong_numbers_by_hand_are_named_and_kept(desk, last_week, regulars, numbers, cause):
    ticks = {"came": [p.pk for p in regulars[:4]], "method": "hand"}
    given = {f"group-{p.pk}": number for p, number in zip(regulars, numbers, strict=False)}
    page = desk.post(
        repeat_of(last_week), confirmation(desk.post(repeat_of(last_week), ticks), ticks, **given)
    )
    assert cause in page.text
    assert {f"group-{p.key}": n or " " for p, n in page.context["numbered"]} == given
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(
    ("ticks", "cause"),
    [
        ({}, "Tick who has come"),
        ({"came": ["999999"]}, "Look again"),
        ({"newcomer": ["甲一、乙二"]}, "one name in each box"),
        ({"newcomer": [""], "workplace": ["一中"]}, "needs a name"),
    ],
)
@pytest.mark.slow
def test_unusable_ticks_are_refused_with_the_cause(desk, last_week, ticks, cause):
    assert cause in str(desk.post(repeat_of(last_week), ticks | {"method": "lot"}).context["refusal"])


def test_nobody_is_paired_across_divisions(desk, club):
    plan = [{"system": "swiss", "division": name} for name in "AB"]
    source = make_tournament(club, 0, plan=plan)
    pairs = [NewEntry([f"{name}{n}甲", f"{name}{n}乙"], division=name) for name in "AB" for n in range(3)]
    people = [player.user_id for entry in add_entries(source, pairs, by=SYSTEM) for player in entry.members]
    hold(desk, repeat_of(source), came=people, method="lot")
    entries = Tournament.objects.exclude(pk=source.pk).get().entries.all()
    assert (
        sorted(e.division + "".join(str(p)[0] for p in e.members) for e in entries)
        == ["AAA"] * 3 + ["BBB"] * 3
    )


@pytest.mark.parametrize(
    ("name", "following"),
    [("第09期", "第10期"), ("Night 7", "Night 8"), ("Cup 2026", "Cup 2026"), ("3月4日夜场", "3月11日夜场")],
)
def test_a_repeats_name_moves_on(name, following):
    assert next_name(Tournament(name=name, date=date(2026, 3, 4)), date(2026, 3, 11)) == following


@pytest.mark.slow
def test_a_script_holds_a_night(club, organiser, last_week, regulars):
    script, path = Script(issue_token(club, "website", by=organiser)), f"tournaments/{last_week.slug}/"
    players = [{"id": row["id"]} for row in script.rows(f"{path}regulars/") if row["times"]]
    tried = script.post(f"{path}repeat/", players=players, pairing="rating", dry_run=True)
    assert Tournament.objects.count() == 1
    made = script.post(f"{path}repeat/", players=players, pairing="rating", slug="tonight")
    assert made["groups"] == tried["groups"]
    ratings = {str(row.person.public_id): row.rating for row in ladder_of(club, organiser).rows}
    pairs = sorted([ratings[player["id"]] for player in entry["players"]] for entry in made["entries"])
    order = sorted(ratings.values())
    assert order[0] < order[-1]
    assert pairs == sorted([order[-1 - n], order[n]] for n in range(4))

    late = script.post(
        "tournaments/tonight/partners/", players=["甲", "乙", "丙"], pairing="hand", groups=[[2, 0]]
    )
    assert ([entry["name"] for entry in late["entries"]], late["left_over"]) == (["丙 / 甲"], [1])
    assert [row["name"] for row in script.rows("tournaments/tonight/singles/")] == ["乙"]
    for body, code in (
        ({"players": players[:1] * 2}, "already_entered"),
        ({"players": players[:3], "pairing": "hand", "groups": [[0, 1], [1, 2]]}, "bad_groups"),
        ({"players": players[:3], "pairing": "hand", "groups": [[0, 1, 2]]}, "wrong_size"),
        ({"players": players[:3], "pairing": "hand", "groups": [[0, 7]]}, "invalid"),
    ):
        assert script.refusal("post", f"{path}repeat/", body)[1] == code
    assert Tournament.objects.count() == 2


def test_a_pasted_list_ticks_members_and_gives_newcomers_a_row(desk, last_week, regulars):
    text = (
        "#接龙\r\n周三晚7点，两人一组\r\n1. 张三 李四\r\n2. 郑新 供电局 求搭档\r\n3. 王五（请假）\r\n4. 冯云"
    )
    posted = {"pasted": text, "came": [regulars[7].pk], "newcomer": ["冯云"], "method": "lot"}
    came = desk.post(repeat_of(last_week), posted).context["came"]
    assert came.ticked == {str(regulars[place].pk) for place in (0, 1, 7)}
    assert came.typed == [("冯云", ""), ("郑新", "供电局")]
    assert "Row 5: “王五” has withdrawn or cancelled, and is left out." in came.notes
    page = desk.post(repeat_of(last_week), {"pasted": "今晚打牌\n大家早点来"})
    assert "No name was found" in page.text
    assert "大家早点来</textarea>" in page.text


def test_the_first_draw_warns_of_those_who_could_still_be_paired(desk, club):
    event = make_tournament(club, 4)
    dashboard = reverse("console:dashboard", args=[event.slug])
    wait_for_partner(event, "郑新", by=SYSTEM)
    assert "still waiting for a partner" not in desk.get(dashboard).text
    wait_for_partner(event, "冯云", by=SYSTEM)
    assert "2 people are still waiting for a partner" in desk.get(dashboard).text


def test_members_are_listed_by_pinyin(desk, club, organiser):
    names = ["白露", "陈红", "单明", "曾梅", "张三", "张一", "章一"]
    create_players(names[::-1], club)
    page = desk.get(reverse("accounts:members", args=[club.slug])).context["page"]
    assert [member.user.name for member in page] == [organiser.name, *names]
