import csv
import io

import openpyxl
import pytest

from accounts import workplaces
from accounts.actors import SYSTEM
from accounts.anonymising import anonymise_member
from accounts.clubs import create_club
from accounts.people import create_players, update_profile
from tests.support.api import Script
from tests.support.tournaments import enter_results, make_tournament, start_next_round, win_for
from tournaments.members.services import merge, undo_merge
from tournaments.models import Pairing
from tournaments.series.models import Series
from tournaments.services.cancelling import cancel_tournament, restore_tournament
from tournaments.services.results import correct_result

ALL = "clubs/xichu/series/"
YEAR = f"{ALL}year/"
PAGE = f"/{YEAR}"


def start(script, *tournaments, **settings):
    settings = {"place_points": [10, 8, 6], "tournaments": [each.slug for each in tournaments]} | settings
    return script.post(ALL, slug="year", name="联赛", **settings)


def table(reader):
    return {row["name"]: (row["rank"], row["points"]) for row in reader.rows(f"{YEAR}standings/")}


@pytest.mark.slow
def test_players_keep_their_best_two_of_three_with_changing_partners(script, night):
    legs = night("one", "AB CD EF"), night("two", "AC BE DF"), night("three", "FB GA")
    made = start(script, *legs, ranks="players", best=2, least_attendance=2, qualify_top=2)
    assert (made["tournaments"], made["place_points"]) == (["one", "two", "three"], [10, 8, 6])
    expected = {"A": (1, 20), "B": (1, 20), "C": (3, 18), "F": (4, 16), "D": (5, 14), "E": (5, 14)}
    assert table(script) == table(Script()) == expected | {"G": (None, 8)}
    rows = {row["name"]: row for row in script.rows(f"{YEAR}standings/")}
    assert {name for name, row in rows.items() if row["has_qualified"]} == {"A", "B"}
    assert [(each["points"], each["is_counted"]) for each in rows["B"]["scores"]] == [
        *[(10, True), (8, False), (10, True)]
    ]


@pytest.mark.slow
def test_pairs_are_the_same_in_either_order_and_may_go_by_their_own_points(script, night):
    legs = night("one", "AB CD EF"), night("two", "DC BA")
    own = [{r["entry"]["name"]: r for r in script.rows(f"tournaments/{t.slug}/standings/")} for t in legs]
    start(script, *legs, ranks="pairs")
    assert table(script) == {"B / A": (1, 18), "D / C": (1, 18), "E / F": (3, 6)}
    for kind in ("match_points", "level_points"):
        script.patch(YEAR, points_from=kind, total="average")
        assert table(script)["B / A"][1] == (own[0]["A / B"][kind] + own[1]["B / A"][kind]) / 2


@pytest.mark.slow
def test_workplaces_add_up_their_entries_and_follow_a_joined_spelling(script, night, club, organiser):
    start(script, night("one", "AB@East CD@West EF@West GH"), night("two", "AB@东 CD@West"), ranks="clubs")
    assert table(script) == {"West": (1, 22), "East": (2, 10), "东": (2, 10)}
    workplaces.join(club.workplaces.get(name="东"), club.workplaces.get(name="East"), actor=organiser)
    assert table(script) == {"West": (1, 22), "East": (2, 20)}


def test_a_correction_and_its_undo_flow_through(script, night):
    leg = night("one", "AB CD")
    start(script, leg)
    assert table(script)["A"] == (1, 10)
    match = Pairing.objects.get()
    loser = int(match.first.number == 1)
    correct_result(match, win_for(loser), by=SYSTEM, reason="Sides swapped", replaces=match.result_id)
    assert table(script)["A"] == (3, 8)
    script.post("tournaments/one/undo/", reason="No, it was right")
    assert table(script)["A"] == (1, 10)


def test_an_event_counts_once_its_last_result_is_in(script, night):
    leg = night("one", "AB CD", finish=False)
    start(script, leg)
    round = start_next_round(leg)
    assert table(script) == {}
    enter_results(round)
    assert table(script)["C"] == (3, 8)


@pytest.mark.slow
def test_a_merge_joins_results_and_adjustments_and_can_be_undone(script, night, who, club, organiser):
    [who["Z"]] = create_players(["Z"], club)
    start(script, night("one", "AB CD"), night("two", "CD ZB"))
    row = next(row for row in script.rows(f"{YEAR}standings/") if row["name"] == "Z")
    script.post(f"{YEAR}adjustments/", row=row["id"], points=-1.5, reason="Late")
    before = table(script)
    assert (before["A"][1], before["Z"][1]) == (10, 6.5)
    merge(club, who["Z"], who["A"], by=organiser)
    assert (table(script)["A"][1], "Z" in table(script)) == (16.5, False)
    undo_merge(club, who["Z"], by=organiser)
    assert table(script) == before


@pytest.mark.slow
def test_an_adjustment_needs_a_reason_shows_it_and_can_be_removed(
    script, night, client, who, club, organiser
):
    start(script, night("one", "AB CD"))
    row = next(row["id"] for row in script.rows(f"{YEAR}standings/") if row["name"] == "C")
    for body in ({"reason": " "}, {"points": 0}, {"row": "nobody"}, {"points": "NaN"}):
        given = {"row": row, "points": 3, "reason": "x"} | body
        assert script.refusal("post", f"{YEAR}adjustments/", given)[0] in (400, 409)
    made = script.post(f"{YEAR}adjustments/", row=row, points=3, reason="<b>C</b> refereed")
    assert table(script)["C"] == (1, 11)
    assert "&lt;b&gt;C&lt;/b&gt; refereed" in client.get(PAGE).text
    assert script.refusal("patch", YEAR, {"ranks": "pairs"})[1] == "invalid"
    anonymise_member(club, who["C"], actor=organiser)
    assert "&lt;b&gt;*&lt;/b&gt; refereed" in client.get(PAGE).text
    script.call("delete", f"{YEAR}adjustments/{made['id']}/")
    assert table(script)["A"] == (1, 10)


@pytest.mark.slow
def test_the_public_gets_masked_names_and_only_public_events(script, night, who, client, organiser):
    update_profile(who["A"], name="张三丰", is_masked=True)
    secret = night("secret", "AB CD", visibility="private")
    start(script, secret)
    assert {client.get(PAGE + part).status_code for part in ("", "embed/", "picture/")} == {404}
    script.patch(YEAR, tournaments=["secret", night("open", "CD AB").slug])
    assert (table(Script())["张**"], table(script)["张**"]) == ((3, 8), (1, 18))
    for path in (
        PAGE,
        f"{PAGE}embed/",
        f"{PAGE}standings.csv",
        f"/api/v1/{YEAR}standings.csv",
        f"{PAGE}?q=张",
    ):
        text = client.get(path).text
        assert ("张**" in text, "张三丰" in text, "secret" in text) == (True, False, False), path
    assert "张**" not in client.get(f"{PAGE}?q=zsf").text
    assert Script().get(YEAR)["tournaments"] == ["open"]
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert "张三丰" in client.get(PAGE).text
    assert "张三丰" not in client.get(f"{PAGE}embed/").text + str(
        client.get(f"{PAGE}picture/").context["content"]
    )
    script.patch(YEAR, is_public=False)
    assert Script().refusal("get", f"{YEAR}standings/") == (404, "not_found")


@pytest.mark.slow
def test_an_adjustment_does_not_show_someone_who_played_only_in_private(script, night):
    start(script, night("secret", "AB EF", visibility="private"), night("open", "AB CD"))
    for row in script.rows(f"{YEAR}standings/"):
        script.post(f"{YEAR}adjustments/", row=row["id"], points=1, reason="helped")
    assert table(script).keys() == set("ABCDEF")
    assert {name: points for name, (_rank, points) in table(Script()).items()} == {
        "A": 11,
        "B": 11,
        "C": 9,
        "D": 9,
    }


@pytest.mark.slow
def test_a_cancelled_event_counts_again_when_it_is_restored(script, night):
    one, two = night("one", "AB CD"), night("two", "AB CD")
    start(script, one, two)
    cancel_tournament(two, by=SYSTEM)
    script.patch(YEAR, tournaments=script.get(YEAR)["tournaments"])
    assert table(script)["A"] == (1, 10)
    restore_tournament(two, by=SYSTEM)
    assert table(script)["A"] == (1, 20)


def test_a_copy_joins_the_series_until_the_season_is_over(script, night):
    start(script, night("one", "AB CD", finish=False))
    script.post("tournaments/", copy_of="one", slug="two")
    script.patch(YEAR, is_closed=True)
    script.post("tournaments/", copy_of="two", slug="three")
    assert script.get(YEAR)["tournaments"] == ["one", "two"]


@pytest.mark.slow
def test_the_files_have_a_column_an_event(script, night, client):
    start(script, night("one", "AB CD", date="2027-01-05"), night("two", "CD AB", date="2027-01-12"), best=1)
    header, first, *_rest = csv.reader(
        io.StringIO(client.get(f"{PAGE}standings.csv").content.decode("utf-8-sig"))
    )
    assert (header[-2:], first) == (
        ["2027-01-05 one", "2027-01-12 two"],
        ["1", "A", "10", "2", "", "", "", "10", "[8]"],
    )
    sheet = openpyxl.load_workbook(io.BytesIO(client.get(f"{PAGE}standings.xlsx").content)).active
    assert [cell.value for cell in sheet[2]][:4] == [1, "A", 10, 2]


@pytest.mark.parametrize(
    "body",
    [
        {"place_points": [8, 10]},
        {"place_points": []},
        {"best": 0},
        {"slug": "new"},
        {"tournaments": ["theirs"]},
    ],
)
@pytest.mark.slow
def test_bad_settings_are_refused_by_name(script, organiser, body):
    make_tournament(create_club("Other", actor=organiser), 0, slug="theirs")
    reply = script.send("post", ALL, {"name": "联赛"} | body)
    assert (reply.status_code, list(reply.json()["error"]["fields"])) == (400, list(body))
    assert not Series.objects.exists()


@pytest.mark.slow
def test_the_organiser_sets_one_up_on_the_page(client, organiser, night, script):
    leg = night("one", "AB CD")
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    form = {"name": "联赛", "slug": "year", "ranks": "pairs", "points_from": "places", "total": "sum"}
    form |= {"other_points": "1", "tournaments": [leg.pk], "is_public": "on"}
    assert "such as 10 8 6 5" in client.post(f"/{ALL}new/", form | {"place_points": "ten"}).text
    assert client.post(f"/{ALL}new/", form | {"place_points": "１２．５，"}).url == PAGE
    assert table(script) == {"A / B": (1, 12.5), "C / D": (2, 1)}
    assert "Another series" in client.post(f"/{ALL}new/", form | {"place_points": "1"}).text
    client.post(f"{PAGE}settings/", {"delete": ""})
    assert script.rows(ALL) == []
