"""Nothing of a board reaches those who could still play it."""

import io
import re
import zipfile

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.clubs import change_role
from accounts.models import AuditRecord, Role, User
from core.append_only import triggers_dropped
from games.replay.access import access_to
from games.selectors import may_open
from games.services import control
from games.services.clocks import play_out
from tests.support.tables import RULING
from tests.support.tournaments import open_tables, refused, start_next_round
from tournaments.formats.results import Result
from tournaments.models import Decision, ResultRecord
from tournaments.referee.models import Ruling
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import rulings
from tournaments.services.boards import open_hand_records
from tournaments.services.changes import touch
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.lineups import substitute
from tournaments.services.people import Bot
from tournaments.services.results import record_result

pytestmark = pytest.mark.django_db

REASON = "南家手里有四个王"
# Cards and finishing orders, as data or in a diagram.
PLAY = re.compile(r'"holdings?\d?"|"CardsPlayed"|"order"|class="holding|"hands": ?\[\[')
# Tokens and versions, which differ from one request to the next.
NOISE = re.compile(r"[\w:.-]{30,}|\d{13,}|[\d-]{10}T[\d:.+]+")
NOT_OURS = ("admin", "accounts", "casual")


def routes(patterns=None, prefix=""):
    """The name of every route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + (pattern.name or ""), set(pattern.pattern.regex.groupindex)
        elif pattern.namespace not in NOT_OURS:
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            for name, blanks in routes(pattern.url_patterns, inner):
                yield name, blanks | set(pattern.pattern.regex.groupindex)


def addresses(tournament, tables):
    """Each route that can be filled in with this tournament and one of these tables."""
    found = set()
    for name, blanks in routes():
        for pairing in tables:
            values = {
                "slug": tournament.slug,
                "pk": pairing.pk,
                "table": pairing.pk,
                "key": pairing.match.key,
            }
            values |= {
                "number": 1,
                "deal": 1,
                "board": 1,
                "name": "results",
                "extension": "csv",
                "kind": "csv",
            }
            try:
                found.add(reverse(name, kwargs={blank: values[blank] for blank in blanks}))
            except (KeyError, NoReverseMatch):
                continue
    ours = [tournament.slug, *(pairing.match.key for pairing in tables)]
    return sorted(address for address in found if any(map(address.count, ours)))


def text_of(response):
    if not response.content.startswith(b"PK"):
        return response.content.decode()
    with zipfile.ZipFile(io.BytesIO(response.content)) as book:
        return "".join(book.read(name).decode() for name in book.namelist() if name.startswith("xl/"))


def crawl(user, paths):
    client = Client()
    if user:
        client.force_login(user)
    return {path: text_of(client.get(path)) for path in paths}


def reverse_the_hidden_scores(tournament):
    with triggers_dropped(), connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {ResultRecord._meta.db_table} SET boards = '-3 -3', hands = '13 13', "
            "first_points = 0, second_points = 6 WHERE boards <> ''"
        )
        cursor.execute(f"UPDATE {Ruling._meta.db_table} SET score = '0 : 3'")
    touch(tournament.pk)


@pytest.fixture
def slow_table(duplicate, organiser, referee):
    """The organiser's table has not begun. Their other room has finished, and a third table is under way."""
    tournament = duplicate(format="team", is_online=True, bots=True, people=[organiser], spectators="delayed")
    own, other_room, third, _fourth = tables = open_tables(start_next_round(tournament))
    assert own.seating[0].user == organiser
    for pairing in (other_room, third):
        rulings.rule(pairing, RulingRequest("award", REASON, deal=1, sides=(0,)), by=referee)
    play_out(other_room.match)
    return tournament, tables


@pytest.mark.slow
def test_no_page_file_or_endpoint_tells_of_a_board_in_play(slow_table, organiser, monkeypatch):
    # A saved copy says in which minute it was made.
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    tournament, tables = slow_table
    paths = addresses(tournament, tables[1:3])
    assert len(paths) > 70
    assert {reverse("replay:record", args=[pairing.match.key]) for pairing in tables[1:3]} < set(paths)
    secrets = [REASON, *tournament.boards.values_list("secret", flat=True)]
    before = {user: crawl(user, paths) for user in (None, organiser)}
    reverse_the_hidden_scores(tournament)
    for user, pages in before.items():
        assert [
            path for path, text in pages.items() if PLAY.search(text) or any(map(text.count, secrets))
        ] == []
        shown = [path for path in paths if user or "/api/" in path or "/t/" in path or "/wall/" in path]
        after = crawl(user, shown)
        assert [path for path in shown if NOISE.sub("", after[path]) != NOISE.sub("", pages[path])] == []

    for pairing in open_tables(tables[0].round):
        record_result(pairing, Result(boards=(1, 1)), by=SYSTEM)
    opened = "".join(crawl(None, [path for path in paths if "/replays/" in path]).values())
    assert PLAY.search(opened)
    assert secrets[1] in opened


@pytest.mark.slow
def test_the_admin_shows_no_play_score_or_reason_until_the_round_is_over(slow_table):
    _, (own, other_room, *_others) = slow_table
    owner, result = User.objects.create_superuser("owner"), other_room.results.get()
    play = other_room.match.events.filter(type="CardsPlayed").first()
    ruling = Ruling.objects.get(case__pairing=other_room)
    link = reverse("admin:tournaments_resultrecord_change", args=[result.pk])
    telling = {
        reverse("admin:games_event_change", args=[play.pk]): "cards&#x27;",
        link: result.hands,
        reverse("admin:referee_ruling_change", args=[ruling.pk]): ruling.score,
        f"{reverse('admin:tournaments_resultrecord_changelist')}?boards={result.boards}": link,
    }

    def told():
        return [telling[path] in text for path, text in crawl(owner, telling).items()]

    assert not any(told())
    decision = Decision.objects.filter(note__text=REASON).first()
    [page] = crawl(owner, [reverse("admin:tournaments_decision_change", args=[decision.pk])]).values()
    assert (decision.kind in page, REASON in page) == (True, False)
    for pairing in open_tables(own.round):
        record_result(pairing, Result(boards=(1, 1)), by=SYSTEM)
    assert all(told())


def test_nobody_watches_exports_or_rules_on_cards_that_they_could_play(slow_table, organiser, referee):
    _, (own, other_room, third, _fourth) = slow_table
    assert may_open(own.match, organiser)
    assert not any(may_open(third.match, visitor) for visitor in (AnonymousUser(), organiser, referee))
    with pytest.raises(CommandError, match="yet to play"):
        call_command("export_match", other_room.pk)
    with refused("boards_to_play"):
        rulings.preview(third, RulingRequest("void", "试一试", deal=1), by=organiser)
    with refused("boards_to_play"):
        record_result(third, Result(boards=(3, 3)), by=organiser)


def test_each_board_opens_once_every_table_has_finished_it(duplicate, client):
    tournament = duplicate(is_online=True, bots=True)
    one, other = open_tables(start_next_round(tournament))
    play_out(one.match)
    control.award_hand(other.match, 1, 1, RULING)
    access = access_to(one.match, AnonymousUser())
    assert (bool(access.visibility(1)), bool(access.visibility(2)), access.may_have_record) == (
        True,
        False,
        False,
    )
    first, second = (client.get(reverse("duplicate:board", args=[tournament.slug, 1, n])) for n in (1, 2))
    assert [play.value for _line, play in first.context["rows"]][1] == -3
    assert ("diagram" in first.context, "diagram" in second.context) == (True, False)
    assert "until every table" in client.get(reverse("replay:match", args=[one.match.key])).text
    assert "Other tables play the same" in client.get(reverse("replay:hand", args=[one.match.key, 2])).text


@pytest.mark.slow
def test_a_late_ruling_on_an_open_board_does_not_tell_who_won_the_match(duplicate, client, referee):
    one, other = open_tables(start_next_round(duplicate(is_online=True, bots=True)))
    play_out(one.match)
    control.award_hand(other.match, 1, 1, RULING)
    # The second of these changes the winner, if the first does not.
    for side in (0, 1):
        for deal in (2, 1):
            rulings.rule(one, RulingRequest("award", REASON, deal=deal, sides=(side,)), by=referee)
    address = reverse("replay:hand_data", args=[one.match.key, 1])
    assert '"winner"' not in client.get(address).text
    play_out(other.match)
    assert '"winner"' in client.get(address).text


def test_where_hands_are_not_public_only_those_who_took_part_see_the_cards(duplicate, people, client):
    tournament = duplicate(public_hands=False, people=people[:8])
    for pairing in open_tables(start_next_round(tournament)):
        record_result(pairing, Result(boards=(1, 2)), by=SYSTEM)
    address = reverse("duplicate:board", args=[tournament.slug, 1, 1])
    assert not PLAY.search(client.get(address).text)
    client.force_login(people[0])
    assert PLAY.search(client.get(address).text)


def test_whoever_has_seen_a_board_cannot_come_in_to_play_it(duplicate, people, referee, organiser):
    tournament = duplicate(is_online=True, bots=True, people=people[:1])
    slow, fast = open_tables(start_next_round(tournament))
    assert access_to(fast.match, referee).audited_visibility(1)
    with refused("has_seen_boards"):
        substitute(slow.seating[1], referee, by=SYSTEM)
    stand_in = substitute(fast.seating[0], people[1], by=SYSTEM)
    stand_in = substitute(stand_in, Bot(), by=SYSTEM)
    with refused("has_seen_boards"):
        substitute(slow.seating[1], people[1], by=SYSTEM)
    assert substitute(stand_in, people[1], by=SYSTEM).user == people[1]
    assert substitute(slow.seating[1], organiser, by=SYSTEM).user == organiser


@pytest.mark.parametrize("is_online", [False, True])
@pytest.mark.slow
def test_no_official_comes_in_behind_another_table(duplicate, people, club, referee, organiser, is_online):
    slow, fast = open_tables(start_next_round(duplicate(is_online=is_online, bots=True)))
    if is_online:
        control.award_hand(fast.match, 1, 1, RULING)
    else:
        record_result(fast, Result(boards=(3, 3)), by=SYSTEM)
    change_role(club, referee, Role.PLAYER, actor=organiser)
    for official in (organiser, referee):
        with refused("knows_scores"):
            substitute(slow.seating[1], official, by=SYSTEM)
    assert substitute(slow.seating[1], people[0], by=SYSTEM).user == people[0]
    if is_online:
        control.award_hand(slow.match, 1, 1, RULING)
        assert substitute(slow.seating[2], organiser, by=SYSTEM).user == organiser


def test_hand_records_are_for_officials_who_do_not_play(duplicate, people, referee, organiser):
    tournament = duplicate(people=[organiser])
    with refused("plays"):
        open_hand_records(tournament, 1, by=organiser)
    with refused("forbidden"):
        open_hand_records(tournament, 1, by=people[0])
    printed = open_hand_records(tournament, 1, by=referee)
    assert AuditRecord.objects.get(action="live_cards_seen").actor == referee
    with refused("has_seen_boards"):
        add_entry(tournament, NewEntry([referee, "新人"]), by=SYSTEM)
    tables = open_tables(start_next_round(tournament))
    assert list(tournament.boards.all()) == printed
    with refused("has_seen_boards"):
        substitute(tables[0].seating[1], referee, by=SYSTEM)
    for pairing in tables:
        record_result(pairing, Result(boards=(1, 2)), by=SYSTEM)
    assert substitute(tables[0].seating[1], referee, by=SYSTEM).user == referee
