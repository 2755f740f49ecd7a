"""The public socket, the embedded table, the reference and the example client, on a real server."""

import asyncio
import functools
import json
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest
import requests
from channels.testing import WebsocketCommunicator
from django.conf import settings
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.links import issue_links
from config.routing import sockets
from core.realtime import feeds
from games import store
from tests.support.browser import session_cookie
from tests.support.tables import make_match
from tests.support.tournaments import make_tournament, start_next_round
from tournaments.api import consumers
from tournaments.services.changes import touch

CUP = "tournaments/cup/"
SOCKET = "/ws/v1/tournaments/cup/standings/"


def win_a_match(script):
    match = script.rows(f"{CUP}matches/?outcome=none")[0]
    script.post(f"{CUP}matches/{match['id']}/result/", levels=["K", "8"])


@pytest.fixture
def remote(server, script, secret):
    """The script, with its writes sent to the server's process, where the sockets are."""

    def call(method, path, body=None):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {secret}"}
            reply = session.request(method, f"{server}/api/v1/{path}", json=body, headers=headers)
        assert reply.ok, reply.text
        return reply.json()

    script.call = call
    return script


def test_a_running_score_does_not_build_the_standings_again(client, club, django_assert_num_queries):
    tournament = make_tournament(club, 2, slug="cup")
    before = client.get(f"/api/v1/{CUP}standings/")
    touch(tournament.pk, running_score_only=True)
    with django_assert_num_queries(1):
        assert client.get(f"/api/v1/{CUP}standings/").content == before.content


def test_the_socket_pushes_changes_to_any_origin_until_it_is_private(server, remote, club, organiser):
    start_next_round(make_tournament(club, 4, slug="cup"))
    follow = functools.partial(connect, server.replace("http", "ws") + SOCKET, proxy=None)
    with follow(origin="https://club.example") as socket:
        assert json.loads(socket.recv(20)) == {"type": "standings", **remote.get(f"{CUP}standings/")}
        remote.post(f"{CUP}announcements/", text="No change to the standings")
        win_a_match(remote)
        assert json.loads(socket.recv(8))["results"][0]["match_points"] == 2
        remote.patch(CUP, visibility="private")
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.recv(8)
    cookie = {"Cookie": f"sessionid={session_cookie(organiser)}"}
    with follow(additional_headers=cookie) as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.recv(20)


def test_many_sockets_share_one_reading_of_a_change(transactional_db, club, script, monkeypatch):
    start_next_round(make_tournament(club, 4, slug="cup"))
    readings, read = [], consumers.standings_reply
    monkeypatch.setattr(consumers, "standings_reply", lambda stamp: readings.append(stamp) or read(stamp))

    async def follow():
        followers = [WebsocketCommunicator(sockets, SOCKET) for _ in range(20)]
        for follower in followers:
            await follower.connect(20)
            await follower.receive_from(20)
        win_a_match(script)
        frames = {await follower.receive_from(20) for follower in followers}
        for follower in followers:
            await follower.disconnect()
        await asyncio.sleep(0.05)
        return frames

    assert len(asyncio.run(follow())) == 1
    assert (len(readings), feeds._feeds) == (2, {})


def test_the_feed_goes_on_while_the_channel_layer_is_down(transactional_db, club, script, monkeypatch):
    start_next_round(make_tournament(club, 2, slug="cup"))
    monkeypatch.setattr(feeds, "site_layer", Mock(side_effect=ConnectionError))
    monkeypatch.setattr(feeds, "_CHECK_SECONDS", 0.1)

    async def follow():
        follower = WebsocketCommunicator(sockets, SOCKET)
        await follower.connect(20)
        before = await follower.receive_json_from(20)
        win_a_match(script)
        after = await follower.receive_json_from(20)
        await follower.disconnect()
        return before["after_round"], after["after_round"]

    assert asyncio.run(follow()) == (0, 1)


def test_the_example_client_plays_a_hand_against_bots(server, club, organiser, players):
    link = issue_links(club, players[:1], actor=organiser)[players[0].pk]
    match = make_match([players[0], "basic", "basic", "basic"], max_hands=1)
    example = settings.BASE_DIR / "examples" / "table_client.py"
    command = [sys.executable, example, server + link.path, f"{server}/tables/{match.key}/"]
    run = subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=os.environ | {"no_proxy": "*"}
    )
    assert (run.returncode, run.stderr) == (0, "")
    printed, table = json.loads(run.stdout), store.load(match.pk)
    assert (printed["hands_played"], printed["result"]["receipt"]) == (1, table.receipt)
    assert not table.seats[0].autopilot


@pytest.fixture
def club_site(tmp_path):
    """Another origin, which serves `tmp_path`."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_the_organisers_line_shows_live_standings_in_another_site(
    open_page, server, remote, club, organiser, club_site, tmp_path
):
    start_next_round(make_tournament(club, 4, slug="cup", name='"Cup" <b>'))
    remote.patch(f"{CUP}entries/{remote.rows(f'{CUP}entries/')[0]['id']}/", name="<i>红队")
    page = open_page("/clubs/xichu/api/", organiser)
    (tmp_path / "index.html").write_text(page.locator(".embedding").inner_text(), "utf-8")
    page.goto(club_site)
    frame = page.frame_locator("iframe")
    expect(frame.locator("#name")).to_have_text('"Cup" <b>')
    expect(frame.locator("tbody")).to_contain_text("<i>红队")
    win_a_match(remote)
    expect(frame.locator("tbody tr").first.locator("td").nth(3)).to_have_text("18")
    poll = """async (address) => {
        const etag = (await fetch(address)).headers.get("ETag");
        return (await fetch(address, { headers: { "If-None-Match": etag } })).status;
    }"""
    assert page.evaluate(poll, f"{server}/api/v1/{CUP}standings/") == 304
    remote.patch(CUP, visibility="private")
    expect(frame.get_by_text("These standings are not public.")).to_be_visible()
    expect(frame.locator("tbody tr")).to_have_count(0)
    make_tournament(club, 6, slug="groups", format="groups_knockout")
    remote.post("tournaments/groups/rounds/")
    remote.post("tournaments/groups/rounds/1/start/")
    page.goto(f"{server}/embed/groups/")
    expect(page.locator("caption")).to_have_text(["Group A", "Group B"])
    expect(page.locator("tbody td:first-child")).to_have_text(list("123123"))


def test_the_reference_works_without_another_host(open_page, server):
    page, asked = open_page("/healthz"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    page.get_by_text("The clubs that have a public tournament").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"count": 0')
    assert [url for url in asked if not url.startswith((server, "data:", "blob:"))] == []
