from accounts.models import Club
from tests.support.tournaments import make_tournament


def test_a_copy_has_the_settings_and_no_entries(script, club):
    source = make_tournament(club, 4, slug="cup", match_minutes=55, plan=[{"system": "swiss", "draw": "lot"}])
    copy = script.post("tournaments/", copy_of="cup", slug="again", scoring={"bye_is_win": True})
    assert (copy["name"], copy["match_minutes"], copy["plan"]) == (source.name, 55, source.plan)
    assert copy["scoring"] == script.get("tournaments/cup/")["scoring"] | {"bye_is_win": True}
    assert script.rows("tournaments/again/entries/") == []


def test_what_cannot_be_copied_is_named(script):
    make_tournament(Club.objects.create(slug="b", name="B"), 0, slug="theirs")
    for body, field in (
        ({"copy_of": "theirs"}, "copy_of"),
        ({"template": "nothing"}, "template"),
        ({"template": "swiss", "copy_of": "theirs"}, "template"),
        ({"template": "swiss", "scoring": {"win": "x"}}, "scoring"),
        ({"slug": "cup"}, "name"),
    ):
        reply = script.send("post", "tournaments/", body)
        assert (reply.status_code, list(reply.json()["error"]["fields"])) == (400, [field])


def test_a_template_is_saved_used_renamed_and_deleted(script, club):
    make_tournament(club, 0, slug="cup", format="knockout", match_minutes=55)
    path = f"clubs/{club.slug}/templates/"
    key = script.post(path, tournament="cup", name="周末赛")["key"]
    assert script.refusal("post", path, {"tournament": "cup", "name": "周末赛"})[1] == "name_taken"
    script.patch(f"{path}{key}/", name="月赛")
    assert [(row["key"], row["is_own"]) for row in script.rows(path)[:2]] == [(key, True), ("swiss", False)]
    made = script.post("tournaments/", template=key)
    assert (made["name"], made["format"], made["match_minutes"]) == ("月赛", "knockout", 55)
    script.call("delete", f"{path}{key}/")
    assert script.refusal("get", f"{path}{key}/")[0] == 404
    assert script.refusal("delete", f"{path}swiss/") == (403, "built_in")


def test_the_forecast_counts_shared_rounds_once(script):
    script.post("tournaments/", template="knockout_placing", slug="cup", match_minutes=60)
    forecast = script.get("tournaments/cup/forecast/?entries=64")
    assert (forecast["rounds"], forecast["tables"], forecast["minutes"]) == (7, 32, 7 * 60 + 6 * 10)
    assert [stage["tables"] for stage in forecast["stages"]] == [[32, 16, 8, 4], [2, 2, 2], [2, 2, 2]]
    assert script.refusal("get", "tournaments/cup/forecast/?entries=6")[1] == "too_few_places"
    assert script.refusal("get", "tournaments/cup/forecast/")[0] == 400


def test_a_new_tournament_takes_its_prizes_under_their_older_name(script):
    awards = [{"name": "一等奖", "places": 2}]
    for source in ({}, {"template": "swiss"}):
        made = script.post("tournaments/", name="Cup", awards=awards, **source)
        assert (made["awards"], made["prizes"]) == (awards, awards)
