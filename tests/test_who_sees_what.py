"""Every route, socket and admin page against every role. The table is tests/support/who_sees_what.txt."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.urls import resolve, reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.actors import SYSTEM
from accounts.models import User
from config.routing import socket_routes
from core.caching import clear_versioned_caches
from core.ratelimits import reset_rate_limits
from core.realtime.live import LiveConsumer
from tests.support.browser import session_cookie
from tests.support.tournaments import enter_results
from tests.support.visits import Visitors, routes
from tests.support.world import EVERYONE, MEMBERS, NOT_PLAYING, OFFICIALS, ORGANISERS, World
from tournaments.models import Tournament
from tournaments.services.draws import draw_round
from tournaments.services.rounds import close_round

AUDIENCES = {
    "anyone": EVERYONE,
    "signed in": EVERYONE - {"anonymous"},
    "viewers": EVERYONE,
    "API readers": EVERYONE,
    "anyone while it is public": EVERYONE,
    "the table and officials": OFFICIALS | {"player"},
    "officials": OFFICIALS,
    "officials who do not play": NOT_PLAYING,
    "organisers": ORGANISERS,
    "any organiser": ORGANISERS | {"other organiser"},
    "any organiser and the owner": ORGANISERS | {"other organiser", "owner"},
    "the player": {"player"},
    "the owner": {"owner"},
    "nobody": set(),
}
WHEN_PRIVATE = AUDIENCES | {"viewers": MEMBERS, "API readers": ORGANISERS, "anyone while it is public": set()}
SOCKETS = {"table", "screen", "live", "shared_page", "watch", "standings", "outside_bot"}


@dataclass(frozen=True)
class Row:
    route: str
    arguments: dict[str, str]
    audience: str
    form: str
    changers: str

    def paths(self, world, all_routes):
        values = world.values | {name: value.format(**world.values) for name, value in self.arguments.items()}
        shapes = [names for route, names in all_routes if route == self.route]
        return [reverse(self.route, kwargs={name: values[name] for name in names}) for names in shapes]


def read_table():
    audience = None
    for line in (Path(__file__).parent / "support" / "who_sees_what.txt").read_text().splitlines():
        if line.startswith("["):
            audience = line.strip("[]")
        elif not line.startswith("#"):
            line, _, changers = line.partition(" => ")
            line, _, form = line.partition(" -> ")
            arguments = dict(word.split("=") for word in line.split() if "=" in word)
            for route in (word for word in line.split() if "=" not in word):
                yield Row(route, arguments, audience, form.strip(), changers or audience)


ROWS = list(read_table())


@pytest.fixture(autouse=True)
def _thousands_of_refusals_go_unlogged(caplog):
    caplog.set_level(logging.ERROR, "django.request")


class Inspection:
    """Collects every fault, so that one run shows them all."""

    def __init__(self, world):
        self.world, self.visitors = world, Visitors(world)
        self.faults, self.secrets_shown, self.downloads = {}, set(), set()

    def visit(self, method, path, roles, admitted, form="", changers=None):
        if path.startswith("/api/"):
            # The API knows tokens alone, so one role with a session and no token stands for all such.
            roles = roles & {"anonymous", "player", *self.world.api_tokens}
        for role in sorted(roles):
            reply = self.visitors.ask(role, method, path, form)
            if reply.status == 405 and not form:
                return
            self.read(reply.text, path, role)
            if re.search("'Content-Disposition': .attachment", reply.text):
                self.downloads.add(resolve(path).view_name)
            must_change = form and role in changers
            may_change = role in (changers if form else admitted)
            if reply.status == 500 or reply.is_let_in != (role in admitted):
                self.fault(f"{method} {path} answers {reply.status}", role)
            elif reply.changed and not may_change:
                self.fault(f"{method} {path} changes {sorted(reply.changed)}", role)
            elif must_change and not reply.changed:
                self.fault(f"{method} {path} changes nothing", role)

    def read(self, text, path, role):
        # A page may repeat what its own address holds, and a table's card leads to its token.
        held = set(self.world.secrets_in(path))
        held |= {"the table's token"} if "the table's card" in held else set()
        for what, entitled in self.world.secrets_in(text).items():
            if what not in held:
                self.secrets_shown.add(what)
                if role not in entitled:
                    self.fault(f"{path} shows {what}", role)

    def fault(self, what, role):
        self.faults.setdefault(what, []).append(role)

    def assert_faultless(self):
        assert not self.faults, "\n".join(
            f"{what}: {', '.join(roles)}" for what, roles in self.faults.items()
        )


def test_no_route_or_socket_is_left_out():
    names = [name for name, _ in routes() if not name.startswith("admin:")]
    # The one without a name answers 404 for the rest of /api/.
    names.remove("api:None")
    assert {row.route for row in ROWS} == set(names)
    assert {route.name for route in socket_routes} == SOCKETS


def walk_the_table(world, audiences, rows, roles):
    inspection, all_routes = Inspection(world), list(routes())
    for row in rows:
        admitted, form = audiences[row.audience], row.form.format(**world.values)
        for path in row.paths(world, all_routes):
            inspection.visit("GET", path, roles(row), admitted)
            posters = admitted if form else audiences[row.changers]
            if path.startswith("/api/"):
                posters = posters & AUDIENCES["any organiser"]
            # An empty form tells no more of a second person who is let in than of the first.
            asked = roles(row) if form else roles(row) - set(sorted(posters)[1:])
            inspection.visit("POST", path, asked, posters, form, audiences[row.changers])
    inspection.assert_faultless()
    return inspection


def controls_leading_to(names):
    """The templates' links to these routes, and the first button of each form that is sent to one."""
    for app in apps.get_app_configs():
        for template in Path(app.path).glob("templates/**/*.html"):
            for tag in re.findall(r"<a [^>]*>|<form .*?<button[^>]*>", template.read_text(), re.DOTALL):
                if names & set(re.findall(r"{% url '([^']+)'", tag.partition(">")[0])):
                    yield tag


@pytest.mark.slow
def test_public_tournaments(club):
    inspection = walk_the_table(World(club), AUDIENCES, ROWS, lambda row: EVERYONE)

    # Each reached somebody who may see it, so the search works. A table's card is only ever a QR code.
    assert inspection.secrets_shown == {
        *("the player's cards", "the others' cards", "the table's token"),
        *("a personal link", "an invitation", "an outside bot's address", "the complaint", "a contact"),
    }
    # In WeChat, a download that is not marked as one does nothing, and nothing says why.
    assert {"wall:workbook", "replay:record"} <= inspection.downloads
    assert [tag for tag in controls_leading_to(inspection.downloads) if "data-download" not in tag] == []


@pytest.mark.slow
def test_private_tournaments(club):
    def roles(row):
        """Where privacy is not meant to matter, the outsiders with least and most to their name will do."""
        outsiders = {"anonymous", "other organiser", "owner"}
        return EVERYONE if WHEN_PRIVATE[row.audience] != AUDIENCES[row.audience] else outsiders

    rows = [row for row in ROWS if not row.route.startswith(("accounts:", "casual:", "remote:"))]
    walk_the_table(World(club, "private"), WHEN_PRIVATE, rows, roles)


def admin_paths():
    """Each page, with a model's newest row where it needs one."""
    for route, arguments in routes():
        if not route.startswith("admin:") or route.endswith((":None", ":login", ":logout")):
            continue
        if not arguments:
            yield reverse(route)
        elif route == "admin:app_list":
            yield reverse(route, args=["games"])
        elif route == "admin:view_on_site":
            yield reverse(route, args=[1, 1])
        else:
            app, name, _page = route.removeprefix("admin:").split("_", 2)
            model = User if name == "user" else apps.get_model(app, name)
            newest = model.objects.order_by("pk").last()
            yield reverse(route, args=[newest.pk if newest else 1])


@pytest.mark.slow
def test_the_admin_is_the_owners_alone_and_shows_no_secret(club):
    world = World(club)
    inspection = Inspection(world)
    paths = list(admin_paths())
    for path in paths:
        inspection.visit("GET", path, EVERYONE - {"owner"}, set())
        inspection.visit("POST", path, {"anonymous", "organiser"}, set())
    paths += [reverse("admin:games_event_change", args=[event.pk]) for event in world.live.match.events.all()]
    paths += [
        reverse("admin:games_match_change", args=[world.live.match_id]),
        reverse("admin:tournaments_pairing_change", args=[world.table.pk]),
    ]
    for path in paths:
        reply = inspection.visitors.ask("owner", "GET", path)
        inspection.read(reply.text, path, "owner")
        assert reply.status == 200 if "games/event" in path and "change" in path else reply.status < 500, path
    inspection.assert_faultless()


@pytest.mark.slow
def test_a_draft_round_changes_no_page_but_the_officials(club):
    world, all_routes = World(club), list(routes())
    visitors = Visitors(world)
    enter_results(world.table.round)
    close_round(world.table.round, by=SYSTEM)
    world.values["number"] = 2
    rows = [
        row
        for row in ROWS
        if row.audience in ("viewers", "API readers") or row.route in ("home", "console:rounds")
    ]
    paths = {path for row in rows for path in row.paths(world, all_routes)}

    def pages():
        Tournament.objects.update(version=0)
        clear_versioned_caches()
        reset_rate_limits()
        for cache in caches.all():
            cache.clear()
        asked = [(role, path) for role in ("anonymous", "player") for path in paths]
        asked.append(("organiser", reverse("console:rounds", args=["hall"])))
        return {each: _steady_part(visitors.ask(each[0], "GET", each[1]).text) for each in asked}

    before = pages()
    draw_round(world.hall, by=SYSTEM)
    after = pages()

    assert [each for each in before if before[each] != after[each]] == [("organiser", "/manage/hall/rounds/")]


def _steady_part(text):
    """Without the headers, forms' tokens, times and versions."""
    return re.sub(
        r"\w{64}|\d\d:\d\d(:[\d.]+)?|data-(countdown|now|version)=\"\d+\"", "", text.partition("} ")[2]
    )


def socket_as(user, server, path):
    headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session_cookie(user)}"} if user else {}
    return connect(f"{server.replace('http', 'ws')}/ws/{path}/", additional_headers=headers, proxy=None)


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_the_sockets_of_a_table_the_standings_and_a_bot(club, server, open_socket, visibility):
    world = World(club, visibility)
    inspection, admitted = Inspection(world), set()
    for role, user in world.users.items():
        client = open_socket(world.live.match, user, query="?since=0")
        with suppress(ConnectionClosed):
            client.ask("hints")
            admitted.add(role)
        inspection.read(json.dumps(client.frames), "the table's socket", role)

        shown = []
        with socket_as(user, server, "screen") as socket, suppress(ConnectionClosed):
            socket.send(f'{{"type":"open","table":"{world.live.match.key}"}}')
            while not {"screen", "update"} <= {frame["type"] for frame in shown}:
                shown.append(json.loads(socket.recv(30)))
                if shown[-1] == {"type": "table", "key": ""}:
                    break
        is_seen = any(frame["type"] == "update" for frame in shown)
        assert is_seen == (user is not None and role in admitted), role
        inspection.read(json.dumps(shown, ensure_ascii=False), "the screen's socket", role)

        heard = None
        with socket_as(user, server, "v1/tournaments/online/standings") as socket, suppress(ConnectionClosed):
            heard = socket.recv(30)
        assert bool(heard) == (visibility == "public"), role
        inspection.read(heard or "", "the standings' socket", role)

        with pytest.raises(InvalidStatus), socket_as(user, server, "bots/guess"):
            pass
    with socket_as(None, server, f"bots/{world.values['bot_secret']}") as socket:
        assert socket.ping().wait(30)

    assert admitted == (EVERYONE if visibility == "public" else MEMBERS)
    assert inspection.secrets_shown == {"the player's cards", "the table's token"}
    inspection.assert_faultless()


def test_the_live_socket_needs_a_signed_topic_and_takes_no_questions(server):
    address = server.replace("http", "ws")
    with pytest.raises(InvalidStatus), socket_as(None, server, "live/tournament.1"):
        pass
    with connect(address + LiveConsumer.path_for("tournament.1"), proxy=None) as socket:
        assert socket.recv(30) == '{"type":"changed"}'
        socket.send("{}")
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
