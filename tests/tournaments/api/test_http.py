"""Errors, pages, ETags, CORS, rate limits and query counts."""

import gzip
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.request import Request

from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, open_tables, play_round, start_next_round, win_for
from tournaments.api.throttling import CountingThrottle
from tournaments.services.results import record_result

CUP = "tournaments/cup/"
HUGE = 10**30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "path", "body", "refusal"),
    [
        ("get", "nothing/", None, (404, "not_found")),
        ("post", "tournaments", {}, (404, "not_found")),
        ("put", CUP, {}, (405, "method_not_allowed")),
        ("post", f"{CUP}standings.csv", {}, (405, "method_not_allowed")),
        ("patch", CUP, "{", (400, "parse_error")),
        ("patch", CUP, "[1]", (400, "parse_error")),
        ("patch", CUP, b"\xff", (400, "parse_error")),
        pytest.param("patch", CUP, "[" * 100_000, (400, "parse_error"), id="deep"),
        pytest.param("patch", CUP, '{"seed": %s}' % ("9" * 5000), (400, "parse_error"), id="long"),
        pytest.param("patch", CUP, " " * 3_000_000, (413, "too_large"), id="large"),
        ("patch", CUP, '{"scoring": {"win": 1e999}}', (400, "parse_error")),
        ("patch", CUP, '{"awards": [{"name": "\\u0000", "places": 1}]}', (400, "parse_error")),
        ("patch", CUP, '{"\\ud800": 1}', (400, "parse_error")),
        ("patch", CUP, {"capacity": HUGE}, (400, "invalid")),
        ("patch", CUP, {"nmae": "x"}, (400, "invalid")),
        ("get", f"{CUP}matches/{HUGE}/", None, (404, "not_found")),
        ("get", f"{CUP}rounds/{HUGE}/", None, (404, "not_found")),
        ("get", f"{CUP}matches/?entry={HUGE}", None, (400, "invalid")),
        ("get", f"{CUP}standings/?after_round=last", None, (400, "invalid")),
        ("get", "tournaments/?page_size=0", None, (400, "invalid")),
        ("get", "tournaments/?page=2", None, (404, "not_found")),
    ],
)
def test_every_error_has_one_shape(script, club, method, path, body, refusal):
    make_tournament(club, 0, slug="cup")
    assert script.refusal(method, path, body) == refusal


def test_a_form_is_refused_in_the_same_shape(script):
    assert (
        script.client.post("/api/v1/tournaments/", {"name": "x"}).json()["error"]["code"]
        == "unsupported_media_type"
    )


def test_messages_follow_the_language(visitor):
    reply = visitor.send("get", "token/", Accept_Language="zh-CN")
    assert "令牌" in reply.json()["error"]["message"]


def test_a_read_without_its_slash_is_redirected(visitor):
    assert visitor.send("get", "tournaments?page=1")["Location"] == "/api/v1/tournaments/?page=1"
    assert visitor.get("")["schema"] == "http://testserver/api/v1/schema/"


def test_lists_are_filtered_and_paged(visitor, club):
    make_tournament(club, 0, slug="spring", name="Spring", date="2030-03-01", format="knockout")
    play_round(make_tournament(club, 6, slug="cup", name="Cup", date="2030-06-01"))

    def slugs(query):
        return [row["slug"] for row in visitor.rows(f"tournaments/?{query}")]

    assert (slugs("status="), slugs("ordering=date")) == (["cup", "spring"], ["spring", "cup"])
    assert slugs("format=knockout") == slugs("date_to=2030-05-01") == slugs("search=SPR") == ["spring"]
    assert slugs("status=running") == slugs("date_from=2030-05-01") == ["cup"]
    page = visitor.get(f"{CUP}entries/?page_size=4&ordering=-number")
    rows = page["results"] + visitor.client.get(page["next"]).json()["results"]
    assert [row["number"] for row in rows] == [6, 5, 4, 3, 2, 1]
    player = rows[0]["players"][0]["id"]
    assert visitor.rows(f"{CUP}entries/?player={player}") == rows[:1]
    assert [row["number"] for row in visitor.rows(f"{CUP}entries/?club=宿城区")] == [1, 6]
    (match,) = visitor.rows(f"{CUP}matches/?player={player}&round=1&stage=1")
    assert visitor.rows(f"{CUP}matches/?table={match['table']}") == [match]
    assert [row["slug"] for row in visitor.rows("clubs/?search=西楚")] == ["xichu"]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["standings/", "standings.csv", "standings.xlsx", "matches/"])
def test_an_unchanged_poll_gets_304_for_one_query(visitor, club, path, django_assert_num_queries):
    round = start_next_round(make_tournament(club, 4, slug="cup"))
    etag = visitor.send("get", CUP + path)["ETag"]
    with django_assert_num_queries(1):
        reply = visitor.send("get", CUP + path, If_None_Match=etag)
    assert (reply.status_code, reply.content, reply["ETag"]) == (304, b"", etag)
    record_result(open_tables(round)[0], win_for(0), by=SYSTEM)
    assert visitor.send("get", CUP + path, If_None_Match=etag).status_code == 200


def test_kept_replies_differ_by_language_and_are_compressed(visitor, club):
    make_tournament(club, 4, slug="cup", bots=True)
    plain = visitor.send("get", f"{CUP}standings/").content
    assert gzip.decompress(visitor.send("get", f"{CUP}standings/", Accept_Encoding="gzip").content) == plain
    assert b"Bot" in plain
    assert b"Bot" not in visitor.send("get", f"{CUP}standings/", Accept_Language="zh-CN").content


def test_other_sites_may_read_and_get_no_cookies(visitor):
    reply = visitor.send("get", "tournaments/", Origin="https://club.example")
    assert (reply["Access-Control-Allow-Origin"], bool(reply.cookies)) == ("*", False)
    assert "Access-Control-Allow-Credentials" not in reply
    assert "ETag" in reply["Access-Control-Expose-Headers"]
    asked = visitor.send(
        "options", "tournaments/", Origin="https://club.example", Access_Control_Request_Method="POST"
    )
    assert "POST" not in asked["Access-Control-Allow-Methods"]
    assert "if-none-match" in asked["Access-Control-Allow-Headers"]


def test_a_hall_behind_one_address_gets_through(visitor, club, rf):
    """500 phones that ask every two seconds. All but the last request go straight to the throttle."""
    make_tournament(club, 2, slug="cup")
    throttle, request = CountingThrottle(), Request(rf.get("/"))
    assert all(throttle.allow_request(request, None) for _ in range(500 * 30 - 1))
    reply = visitor.send("get", f"{CUP}standings/")
    assert (reply.status_code, reply["Allow"]) == (200, "GET, HEAD")


def test_too_many_requests_wait_out_the_minute(visitor, script, settings, monkeypatch):
    rates = {"address": "2/minute", "token": "3/minute"}
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"DEFAULT_THROTTLE_RATES": rates}
    assert [visitor.send("get", "clubs/").status_code for _ in range(3)] == [200, 200, 429]
    assert visitor.refusal("get", "clubs/", X_Forwarded_For="192.0.2.1") == (429, "throttled")
    assert visitor.refusal("get", "clubs/", Authorization="Bearer wrong") == (429, "throttled")
    assert visitor.client.get("/api/v1/clubs/", REMOTE_ADDR="192.0.2.1").status_code == 200
    assert [script.send("get", "clubs/").status_code for _ in range(4)] == [200, 200, 200, 429]
    wait = int(visitor.send("get", "clubs/")["Retry-After"])
    assert 0 < wait <= 60
    later = time.time() + wait
    monkeypatch.setattr(time, "time", lambda: later)
    assert visitor.rows("clubs/") == []


@pytest.mark.slow
def test_query_counts_do_not_grow_with_rows(script, club):
    paths = [
        "",
        "entries/",
        "rounds/",
        "rounds/1/draw/",
        "matches/",
        "standings/",
        "standings.csv",
        "bracket/",
    ]
    paths += ["penalties/", "announcements/"]

    def counts(size):
        tournament = make_tournament(club, size, format="knockout")
        prefix = f"tournaments/{tournament.slug}/"
        for _ in range(size // 4):
            play_round(tournament)
            script.post(f"{prefix}announcements/", text="午休")
            script.post(f"{prefix}penalties/", entry=tournament.entries.first().pk, reason="Late")
        counted = {}
        for path in [
            "tournaments/",
            "clubs/",
            "clubs/xichu/members/",
            "clubs/xichu/ladder/",
            *(prefix + path for path in paths),
        ]:
            with CaptureQueriesContext(connection) as queries:
                assert script.send("get", path).status_code == 200
            counted[path.removeprefix(prefix)] = len(queries)
        return counted

    assert counts(4) == counts(12)
