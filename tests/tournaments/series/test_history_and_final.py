from base64 import b64encode

import pytest
from django.urls import reverse

from accounts.models import User
from accounts.people import create_players
from tournaments.members.services import merge
from tournaments.models import Tournament
from tournaments.series.models import Series
from tournaments.series.reading import read_history
from tournaments.series.services import plan_history

YEAR = "clubs/xichu/series/year/"
PLACES = (
    "比赛,日期,名次,姓名,单位\n一月,2026/1/5,冠军,张三、李四,一中\n"
    ",,第2名,王 五/赵六,二中\n二月,2026年2月2日,1,张三 王五,\n"
)


@pytest.fixture(autouse=True)
def _year(script):
    script.post("clubs/xichu/series/", slug="year", name="联赛", place_points=[10, 8], qualify_top=4)


def sheet(text, **more):
    return {"file": b64encode(text.encode()).decode(), **more}


def points(script):
    return {row["name"]: row["points"] for row in script.rows(f"{YEAR}standings/")}


def test_places_come_in_once_and_a_namesake_is_asked_about(script, club):
    create_players(["张三", "张三", "李四"], club)
    preview = script.post(f"{YEAR}import/", **sheet(PLACES, dry_run=True))
    assert (preview["new_members"], points(script)) == (["王五", "赵六"], {})
    assert script.refusal("post", f"{YEAR}import/", sheet(PLACES))[1] == "which_member"
    [question] = preview["questions"]
    answers = {question["key"]: question["options"][0]["key"]}
    script.post(f"{YEAR}import/", **sheet(PLACES, answers=answers))
    assert points(script) == {"张三": 20, "王五": 18, "李四": 10, "赵六": 8}
    assert script.refusal("post", f"{YEAR}import/", sheet(PLACES, answers=answers))[1] == "unreadable_rows"


@pytest.mark.parametrize("second_round", ["C/D,A/B,8:K", "A/C,B/E,A+ 3"])
@pytest.mark.slow
def test_matches_become_a_tournament_that_counts_for_the_ladder(script, second_round):
    text = f"轮次,甲方,乙方,比分\n1,A/B,C/D,K:8\n2,{second_round}\n"
    script.post(f"{YEAR}import/", **sheet(text, name="去年", date="2025-05-01"))
    assert Tournament.objects.get().status == "finished"
    assert points(script)["A"] == 10
    ladder = script.rows("clubs/xichu/ladder/")
    assert (ladder[0]["wins"], sum(row["losses"] for row in ladder)) == (2, 4)


@pytest.mark.parametrize("row", ["3,4,A", "2026-01-05,5-8,A", "2026-01-05,1,A/A", "2026-01-05,1,A(弃权)"])
def test_a_row_that_is_not_understood_is_named(row):
    [problem] = read_history(f"日期,名次,姓名\n{row}\n".encode(), "一月").problems
    assert problem.row == 2


def test_a_reason_does_not_give_a_masked_name_away(script, client, organiser):
    script.post(f"{YEAR}import/", **sheet(PLACES))
    [row] = [each["id"] for each in script.rows(f"{YEAR}standings/") if each["name"] == "李四"]
    script.post(f"{YEAR}adjustments/", row=row, points=-1, reason="李四迟到")
    User.objects.filter(name="李四").update(is_masked=True)
    masked = f"{User.objects.get(name='李四').public_name}迟到"
    reasons = [each["reason"] for row in script.rows(f"{YEAR}standings/") for each in row["adjustments"]]
    assert reasons == [masked] != ["李四迟到"]
    address = reverse("series:row", args=["xichu", "year", row])
    assert masked in client.get(address).text
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert "李四迟到" in client.get(address).text


def test_the_pages_import_a_season_and_start_its_final(client, organiser, script):
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert "王五 / 赵六" in client.post(f"/{YEAR}import/", {"text": PLACES}).text
    client.post(f"/{YEAR}import/", {"text": PLACES, "confirm": ""})
    ticked = client.get(f"/{YEAR}final/").context["form"].initial["rows"]
    form = {"rows": ticked, "carry": "0.5", "partners": "balanced"}
    assert "3 players" in client.post(f"/{YEAR}final/", form | {"rows": ticked[:3]}).text
    assert not Tournament.objects.exists()
    client.post(f"/{YEAR}final/", form)
    again = client.get(f"/{YEAR}final/").context["form"]
    assert (again["rows"].value(), again["carry"].value()) == (ticked, None)
    script.post(f"{YEAR}adjustments/", row=ticked[0], points=1, reason="Corrected")
    script.post(f"{YEAR}final/", carry=0.5)
    assert script.refusal("post", f"{YEAR}final/", {})[1] == "carry_needed"
    entries = {str(each): each.carried_match_points for each in Tournament.objects.get().entries.all()}
    assert entries == {"张三 / 赵六": 14.5, "王五 / 李四": 14}


@pytest.mark.parametrize(
    ("settings", "row", "refusal"),
    [
        ({}, "2,<b>王五</b>,二中,4", "“<b>王五<” is not understood"),
        ({}, "2,,,4", "names nobody"),
        ({}, "2,,二中,4", "names nobody"),
        ({"points_from": "match_points"}, "2,王五,二中,", "points are missing"),
    ],
)
def test_one_bad_row_stops_the_import_and_says_why(script, client, organiser, settings, row, refusal):
    script.patch(YEAR, **settings)
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    text = f"名次,姓名,单位,场分\n1,张三,一中,6\n{row}\n"
    page = client.post(f"/{YEAR}import/", {"text": text, "name": "一月", "day": "2026-01-05", "confirm": ""})
    [problem] = page.context["plan"].history.problems
    assert problem.row == 3
    assert refusal in str(problem)
    assert "<b>" not in page.text
    assert points(script) == {}


@pytest.mark.parametrize(
    ("ranks", "row", "warning"),
    [
        ("players", "2,王五,二中,", "kept as 0"),
        ("pairs", "2,王五,二中,0", "not a pair"),
        ("clubs", "2,王五,,0", "no workplace"),
    ],
)
def test_what_earns_nothing_gets_a_note(script, ranks, row, warning):
    script.patch(YEAR, ranks=ranks)
    text = f"比赛,日期,名次,姓名,单位,场分\n一月,2026-01-05,{row}\n"
    history = plan_history(Series.objects.get(), text.encode(), {}).history
    [note] = history.warnings
    assert (history.problems, note.row) == ([], 2)
    assert warning in str(note)


@pytest.mark.slow
def test_a_team_is_known_by_its_name_and_sends_its_latest_line_up(script, night):
    played = night("teams", "ABCD@East EFGH@West", format="team", round_count=1)
    script.patch(YEAR, ranks="teams", tournaments=[played.slug])
    text = "名次,队名,姓名\n1,east,张三、李四、王五、赵六\n2,North,孙七、周八、吴九、郑十\n"
    script.post(f"{YEAR}import/", **sheet(text, name="去年", date="2020-05-01"))
    assert points(script) == {"East": 20, "North": 8, "West": 8}
    script.post(f"{YEAR}final/")
    entries = Series.objects.get().final.entries.all()
    assert {each.name: "".join(map(str, each.members)) for each in entries} == {
        "East": "ABCD",
        "West": "EFGH",
        "North": "孙七周八吴九郑十",
    }


def test_the_final_lists_an_events_winner_before_those_who_did_not_qualify(script, client, organiser):
    script.patch(YEAR, qualify_top=None, qualify_each=1)
    text = "比赛,日期,名次,姓名\n一月,2026/1/5,1,张三\n,,2,李四\n二月,2026/2/2,1,王五\n,,2,李四\n"
    script.post(f"{YEAR}import/", **sheet(text))
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    choices = client.get(f"/{YEAR}final/").context["form"].fields["rows"].choices
    assert [label for _id, label in choices][-1].startswith("1. 李四")


def test_imported_places_are_in_a_members_history_through_a_merge(script, client, club, organiser):
    script.post(f"{YEAR}import/", **sheet(PLACES))
    [kept] = create_players(["张珊"], club)
    merge(club, User.objects.get(name="张三"), kept, by=organiser)

    def places(person):
        rows = script.rows(f"clubs/xichu/members/{person.public_id}/places/")
        return [(row["event"], row["place"], row["partners"]) for row in rows]

    assert places(kept) == [("二月", 1, ["王五"]), ("一月", 1, ["李四"])]
    assert places(User.objects.get(name="王五")) == [("二月", 1, ["张珊"]), ("一月", 2, ["赵六"])]
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    page = client.get(f"/clubs/xichu/members/{kept.public_id}/").text
    assert "Events entered: 2" in page
    assert "二月" in page


@pytest.mark.parametrize("heading", ["级差分", "級差分", "级分"])
def test_level_points_are_read_under_the_products_own_heading(heading):
    [event] = read_history(f"日期,名次,姓名,{heading}\n2026-01-05,1,张三,-3\n".encode(), "一月").events
    assert event.rows[0].level_points == -3
