from base64 import b64encode

import pytest

from accounts.people import create_players
from tournaments.models import Tournament
from tournaments.series.reading import read_history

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


def test_the_pages_import_a_season_and_start_its_final(client, organiser, script):
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert "王五 / 赵六" in client.post(f"/{YEAR}import/", {"text": PLACES}).text
    client.post(f"/{YEAR}import/", {"text": PLACES, "confirm": ""})
    ticked = client.get(f"/{YEAR}final/").context["form"].initial["rows"]
    form = {"rows": ticked, "carry": "0.5", "partners": "balanced"}
    assert "3 players" in client.post(f"/{YEAR}final/", form | {"rows": ticked[:3]}).text
    assert not Tournament.objects.exists()
    client.post(f"/{YEAR}final/", form)
    script.post(f"{YEAR}adjustments/", row=ticked[0], points=1, reason="Corrected")
    script.post(f"{YEAR}final/", carry=0.5)
    entries = {str(each): each.carried_match_points for each in Tournament.objects.get().entries.all()}
    assert entries == {"张三 / 赵六": 14.5, "王五 / 李四": 14}
