"""The shapes that outside scripts rely on."""

import csv
import io

import openpyxl

from tests.support.tournaments import make_tournament, play_round, play_to_the_end, start_next_round


def test_tournaments_are_listed_with_their_status(client, club):
    play_to_the_end(make_tournament(club, 2, slug="cup", name="Cup", format="knockout"))
    page = client.get("/api/v1/tournaments/").json()
    assert page["next"] is None
    expected = {"slug": "cup", "name": "Cup", "format": "knockout", "status": "finished"}
    assert expected.items() <= page["results"][0].items()


def test_standings_list_every_entry_in_one_reply_before_any_result(client, club):
    make_tournament(club, 120, slug="cup")
    page = client.get("/api/v1/tournaments/cup/standings/?page_size=5").json()
    assert (len(page["results"]), page["next"], page["after_round"]) == (120, None, 0)


def test_points_are_numbers_and_the_deciding_tie_break_is_named(client, club):
    play_round(make_tournament(club, 5, slug="cup"))
    page = client.get("/api/v1/tournaments/cup/standings/").json()
    rows = page["results"]
    points = [(row["rank"], row["match_points"], row["level_points"], row["wins"]) for row in rows]
    assert points == [(1, 2, 18, 1), (2, 2, 18, 1), (3, 1.5, 17, 0), (4, 0, 8, 0), (5, 0, 8, 0)]
    assert [row["decided_by"] for row in rows] == ["lot", "lot", "match_points", "lot", "lot"]
    assert list(rows[0]["tiebreaks"]) == page["tiebreak_order"]
    assert {"id", "name"} <= rows[0]["entry"].keys()


def test_matches_have_sides_outcomes_and_levels(client, club):
    tournament = make_tournament(club, 3, slug="cup")
    play_round(tournament)
    start_next_round(tournament)
    rows = client.get("/api/v1/tournaments/cup/matches/").json()["results"]
    assert [(row["round"], row["table"], row["outcome"], len(row["sides"][1])) for row in rows] == [
        (1, 1, "played", 1),
        (1, None, "bye", 0),
        (2, 1, None, 1),
        (2, None, "bye", 0),
    ]
    assert sorted(rows[0]["levels"]) == ["8", "K"]
    assert rows[0]["levels"][rows[0]["result"]["winner"]] == "K"
    assert [row["levels"] for row in rows[1:]] == [None] * 3


def test_the_files_hold_the_same_table(client, club):
    play_round(make_tournament(club, 4, slug="cup"))
    names = [
        row["entry"]["name"] for row in client.get("/api/v1/tournaments/cup/standings/").json()["results"]
    ]
    text = client.get("/api/v1/tournaments/cup/standings.csv", headers={"Accept": "text/csv"}).content
    assert text.startswith(b"\xef\xbb\xbf")
    assert [row[2] for row in csv.reader(io.StringIO(text.decode()))][1:] == names
    reply = client.get("/api/v1/tournaments/cup/standings.xlsx")
    assert reply["Content-Disposition"].endswith(".xlsx")
    assert [row[2] for row in openpyxl.load_workbook(io.BytesIO(reply.content)).active.values][1:] == names
