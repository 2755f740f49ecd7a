"""What the sockets of public pages send, and to whom."""

import asyncio
import gc
import json
import re
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import OperationalError
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.models import Membership
from accounts.people import set_credentials, update_profile
from config.routing import sockets
from core.realtime import feeds
from tests.support.browser import session_cookie
from tests.support.elsewhere import commit_elsewhere
from tests.support.tournaments import make_tournament, open_tables, start_next_round, win_for
from tournaments.permissions import insider_ids, is_insider
from tournaments.public import boards
from tournaments.public.shared import SharedPage
from tournaments.scorekeeping.selectors import slip_path
from tournaments.services.clock import pause_round
from tournaments.services.entries import NewEntry, add_entry, update_entry
from tournaments.services.results import record_result
from tournaments.services.tournaments import update_tournament
from tournaments.ui.watches import Watch, WatchConsumer

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def _quick_feeds(monkeypatch):
    monkeypatch.setattr(feeds, "_MIN_REST_SECONDS", 0)


def socket_of(client, address):
    found = re.search(r'data-path="(.+?)" data-version="(\d+)" data-digest="(\w+)"', client.get(address).text)
    return "{}?version={}&digest={}".format(*found.groups())


async def opened(path, cookie=""):
    socket = WebsocketCommunicator(sockets, path, [(b"cookie", f"sessionid={cookie}".encode())])
    assert (await socket.connect(20))[0]
    return socket


def change(service, *args, **kwargs):
    return sync_to_async(service)(*args, **kwargs)


def test_a_result_is_rendered_once_and_all_get_the_same_patch(client, club, players, monkeypatch):
    tournament = make_tournament(club, 8, people=players)
    first, second, *_ = open_tables(start_next_round(tournament))
    update_profile(players[0], name="陈东", is_masked=True)
    record_result(first, win_for(0), by=SYSTEM)
    path = socket_of(client, tournament.get_absolute_url())
    assert socket_of(client, f"{tournament.get_absolute_url()}?after=99&q=x") == path
    drawn, tables = [], boards.StandingsTables
    monkeypatch.setattr(boards, "StandingsTables", lambda *args: drawn.append(args) or tables(*args))

    async def follow():
        onlookers = [await opened(path) for _ in range(20)]
        await change(record_result, second, win_for(1), by=SYSTEM)
        frames = {await each.receive_from(20) for each in onlookers}
        late, lost = await opened(path), await opened(path.partition("?")[0])
        frames.add(await late.receive_from(20))
        whole = await lost.receive_from(20)
        for each in (late, lost, *onlookers):
            await each.disconnect()
        return frames, whole

    (patch,), whole = asyncio.run(follow())
    assert (len(drawn), json.loads(patch)["from"], json.loads(whole)["from"]) == (1, path[-16:], None)
    assert ("陈**" in whole, "陈东" in whole, "陈" in patch) == (True, False, False)


def test_a_result_renders_one_row_of_the_pairings_again(client, club, players):
    tournament = make_tournament(club, 8, people=players)
    first, *_ = open_tables(start_next_round(tournament))
    address = reverse("public:pairings", args=[tournament.slug])
    client.get(address)
    record_result(first, win_for(0), by=SYSTEM)
    page = client.get(address)
    assert [each.name for each in page.templates].count("ui/results/pairing_row.html") == 1
    assert page.text.count(">Winner<") == 1
    assert ">Winner<" not in client.get(address, headers={"Accept-Language": "zh-hans"}).text


def test_a_page_reads_its_tournament_once_unless_it_has_changed(club, django_assert_num_queries, monkeypatch):
    tournament = make_tournament(club, 2)
    page = SharedPage(tournament.pk, tournament.slug, "en", boards.Board("standings"))
    push = page.load(None)
    with django_assert_num_queries(1):
        assert page.load(push) == (push.rendering, None)

    def made_private_meanwhile(*args):
        commit_elsewhere(lambda: update_tournament(tournament, by=SYSTEM, visibility="private"))
        return ""

    add_entry(tournament, NewEntry(["甲", "乙"]), by=SYSTEM)
    monkeypatch.setattr(boards.Board, "html", made_private_meanwhile)
    assert page.load(push).readers == insider_ids(tournament)


def test_once_it_is_private_only_insiders_are_pushed_to_while_they_are_insiders(client, club, players):
    tournament = make_tournament(club, 4)
    first, _ = open_tables(start_next_round(tournament))
    path, cookies = socket_of(client, tournament.get_absolute_url()), list(map(session_cookie, players[:2]))
    gone = {"type": "websocket.close", "code": 4404}

    async def follow():
        stranger, leaver, member = [await opened(path, cookie) for cookie in ("", *cookies)]
        await change(update_tournament, tournament, by=SYSTEM, visibility="private", name="内部赛")
        assert await stranger.receive_output(20) == gone
        assert all(["内部赛" in await each.receive_from(20) for each in (leaver, member)])
        await change(Membership.objects.filter(user=players[0]).delete)
        await change(record_result, first, win_for(0), by=SYSTEM)
        assert await leaver.receive_output(20) == gone
        assert "place-1" in await member.receive_from(20)
        with_the_address = await opened(path.partition("?")[0])
        assert await with_the_address.receive_output(20) == gone
        for each in (stranger, leaver, member, with_the_address):
            await each.disconnect()

    asyncio.run(follow())


def test_a_page_whose_reader_cannot_be_looked_up_is_told_to_connect_again(client, club, players, monkeypatch):
    client.force_login(players[0])
    path = socket_of(client, make_tournament(club, 4, visibility="private").get_absolute_url())
    monkeypatch.setattr("accounts.sockets.visitor_of", Mock(side_effect=OperationalError))

    async def follow():
        socket = await opened(path)
        assert await socket.receive_output(20) == {"type": "websocket.close", "code": 4000}
        await socket.disconnect()

    asyncio.run(follow())


def test_the_readers_of_a_private_tournament_are_its_insiders(club, players, organiser):
    tournament = make_tournament(club, 2, people=players[:1])
    Membership.objects.filter(user__in=players[:2]).delete()
    people = [*players, organiser]
    assert [each.pk in insider_ids(tournament) for each in people] == [
        is_insider(each, tournament) for each in people
    ]
    assert insider_ids(tournament) & {players[0].pk, players[1].pk} == {players[0].pk}


def test_an_officials_page_is_not_shared_and_a_changed_address_is_refused(client, club, organiser):
    tournament = make_tournament(club, 2)
    path = socket_of(client, tournament.get_absolute_url())
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert "data-pushed" not in client.get(tournament.get_absolute_url()).text

    async def is_accepted(path):
        socket = WebsocketCommunicator(sockets, path)
        accepted, _ = await socket.connect(20)
        await socket.disconnect()
        return accepted

    watch = WatchConsumer.path_for("tables", tournament.pk, None)
    wrong = (
        path.replace("page/", "page/A"),
        path.replace("version=", "version=x"),
        watch.replace("watch/", "watch/A"),
        watch.replace("watch/", "page/"),
    )
    assert [asyncio.run(is_accepted(each)) for each in (path, watch, *wrong)] == [True] * 2 + [False] * 4


def test_a_score_phone_hears_of_its_own_table_and_the_round_but_of_no_other_table(client, club):
    tournament = make_tournament(club, 4)
    round = start_next_round(tournament)
    tables = open_tables(round)
    paths = [
        re.search(r'data-live="(/ws/live/watch/.+?)"', client.get(slip_path(each)).text)[1] for each in tables
    ]

    async def follow():
        own, other = phones = [await opened(path) for path in paths]
        assert [await each.receive_json_from(20) for each in phones] == [{"type": "changed"}] * 2
        await change(record_result, tables[0], win_for(0), by=SYSTEM)
        await own.receive_from(20)
        assert await other.receive_nothing()
        await change(pause_round, round, by=SYSTEM)
        for each in phones:
            await each.receive_from(20)
            await each.disconnect()

    asyncio.run(follow())


def test_a_new_name_reaches_only_its_own_score_phones_and_a_new_entry_none(club):
    tournament = make_tournament(club, 4)
    own, other = open_tables(start_next_round(tournament))
    watch = Watch("tables", tournament.pk)
    _, before = watch.load(None)
    add_entry(tournament, NewEntry(["甲", "乙"]), by=SYSTEM)
    update_profile(own.seating[0].user, name="改名", is_masked=False)
    _, after = watch.load(None)
    assert [before[subject] == after[subject] for subject in (None, own.pk, other.pk)] == [True, False, True]


def test_a_nameless_players_new_username_reaches_their_score_phones(club):
    tournament = make_tournament(club, 2)
    (table,) = open_tables(start_next_round(tournament))
    watch, person = Watch("tables", tournament.pk), table.seating[0].user
    update_profile(person, name="", is_masked=False)
    _, before = watch.load(None)
    set_credentials(person, username="laowang", password="a long password")
    assert watch.load(None)[1][table.pk] != before[table.pk]


def test_a_place_changes_with_its_own_entry_and_not_with_another(club):
    tournament = make_tournament(club, 2)
    watch, entry = Watch("places", tournament.pk), tournament.entries.first()
    _, before = watch.load(None)
    add_entry(tournament, NewEntry(["甲", "乙"]), by=SYSTEM)
    _, after = watch.load(None)
    assert [before[subject] == after[subject] for subject in (None, entry.pk, 0)] == [True, True, False]
    update_profile(entry.members[0].user, name="改名", is_masked=False)
    assert watch.load(None)[1][entry.pk] != after[entry.pk]


def test_duplicates_pages_hear_of_an_entrys_new_name(club):
    tournament = make_tournament(club, 2)
    watch = Watch("boards", tournament.pk)
    _, before = watch.load(None)
    update_entry(tournament.entries.first(), name="新队名", by=SYSTEM)
    assert watch.load(None)[1] != before


@pytest.mark.parametrize("is_screen", [False, True])
def test_a_closed_socket_and_its_feed_need_no_collection(client, club, players, request, is_screen):
    page = socket_of(client, make_tournament(club, 2, people=players).get_absolute_url()).partition("?")[0]
    cookie = session_cookie(players[0])

    def count():
        return sum(issubclass(type(each), feeds.FeedConsumer | feeds._Feed) for each in gc.get_objects())

    async def come_and_go():
        before, socket = count(), await opened("/ws/screen/" if is_screen else page, cookie)
        await socket.receive_from(20)
        while_open = count()
        await socket.disconnect()
        await asyncio.sleep(0.01)
        return while_open - before, count() - before

    gc.disable()
    request.addfinalizer(gc.enable)
    assert asyncio.run(come_and_go()) == (2, 0)
