"""Several sockets' writes in one commit: none is answered before it is stored, and none sinks another."""

import json
import threading
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.models import Club, Membership
from core import sql
from core.realtime import push
from core.realtime.batching import BatchingExecutor, CrowdExecutor, PooledExecutor, Row, before_commit
from games import store
from games.flow import messages
from games.flow.pending import TableRefusal
from games.players import player_id
from games.services import commands, presence
from games.signals import table_changed
from games.verification import all_discrepancies
from tests.support.browser import wait_until
from tests.support.tables import make_match


@pytest.fixture
def executor(transactional_db):
    executor = BatchingExecutor()
    yield executor
    executor.submit(lambda: connection.close(), shares_commit=False).result(60)


@contextmanager
def held_up(executor):
    """What is submitted meanwhile waits together."""
    busy, free = threading.Event(), threading.Event()
    executor.submit(lambda: busy.set() or free.wait(60), shares_commit=False)
    assert busy.wait(60)
    yield
    free.set()


def found(executor, slug, then=lambda: None):
    def write():
        with transaction.atomic():
            Club.objects.create(slug=slug, name=slug)
        then()
        return slug

    return executor.submit(write, shares_commit=True)


def stored():
    return sorted(Club.objects.values_list("slug", flat=True))


def test_nobody_is_answered_before_the_one_commit(executor):
    reached, go_on = threading.Event(), threading.Event()
    with held_up(executor):
        first = found(executor, "a")
        read = executor.submit(lambda: (stored(), connection.in_atomic_block), shares_commit=False)
        last = found(executor, "b", lambda: reached.set() or go_on.wait(60))
    assert reached.wait(60)
    assert (first.done(), stored()) == (False, [])
    go_on.set()
    assert [first.result(60), last.result(60)] == stored() == ["a", "b"]
    assert read.result(60) == (["a", "b"], False)


def break_at_the_commit():
    Membership.objects.create(club_id=0, user_id=0)


@pytest.mark.parametrize("fault", [lambda: Club.objects.create(slug="a"), break_at_the_commit])
def test_only_the_write_at_fault_fails_and_pushes_go_once(executor, fault):
    pushed = []
    with held_up(executor):
        first = found(executor, "a", lambda: transaction.on_commit(lambda: pushed.append("a")))
        faulty = executor.submit(fault, shares_commit=True)
        last = found(executor, "b")
    assert isinstance(faulty.exception(60), IntegrityError)
    assert [first.result(60), last.result(60)] == stored() == ["a", "b"]
    assert pushed == ["a"]


def test_a_write_that_hides_its_failure_does_not_lose_the_others(executor):
    def hide():
        with suppress(IntegrityError):
            Club.objects.create(slug="a")

    with held_up(executor):
        first, last = found(executor, "a"), executor.submit(hide, shares_commit=True)
    assert (first.result(60), last.result(60), stored()) == ("a", None, ["a"])


def test_more_than_a_batch_takes_and_one_that_was_given_up(executor):
    slugs = [f"club{number:03}" for number in range(100)]
    with held_up(executor):
        given_up, *outcomes = [found(executor, slug) for slug in slugs]
        given_up.cancel()
    assert [outcome.result(60) for outcome in outcomes] == stored() == slugs[1:]


def test_arrivals_that_were_rolled_back_with_another_are_stored_once(executor, players):
    match = make_match(players)
    with held_up(executor):
        arrivals = [
            executor.submit(
                partial(presence.connect, match, player, f"line{seat}", "phone"), shares_commit=True
            )
            for seat, player in enumerate(players)
        ]
        executor.submit(break_at_the_commit, shares_commit=True)
    assert [arrival.exception(60) for arrival in arrivals] == [None] * 4
    assert_all_seated_once(match)


def test_what_is_committed_is_not_run_again_when_a_push_fails(executor):
    with held_up(executor):
        first, last = found(executor, "a", lambda: transaction.on_commit(lambda: 1 / 0)), found(executor, "b")
    assert [first.result(60), last.result(60)] == stored() == ["a", "b"]


def test_writes_that_cannot_get_the_lock_wait_for_it_only_once(executor):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite locks the whole database")
    executor.submit(
        lambda: connection.cursor().execute("PRAGMA busy_timeout = 1"), shares_commit=False
    ).result()
    with transaction.atomic():
        with held_up(executor):
            writes = [found(executor, slug) for slug in "ab"]
        first, second = (write.exception(20) for write in writes)
    assert isinstance(first, OperationalError)
    assert second is first
    assert found(executor, "c").result(60) == "c"


def test_pooled_calls_outlive_lost_connections_and_give_theirs_back(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("only PostgreSQL has a pool")

    def ask(number):
        if number % 3 == 0:
            connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")
        return Club.objects.count() + number

    def lent():
        stats = connection.pool.get_stats()
        return stats["pool_size"] - stats["pool_available"]

    connection.close()
    executor = PooledExecutor()
    asked = [executor.submit(partial(ask, number), shares_commit=False) for number in range(12)]
    assert [isinstance(each.exception(60), OperationalError) for each in asked] == [True, False, False] * 4
    assert [each.result() for each in asked[1::3]] == [1, 4, 7, 10]
    wait_until(lambda: lent() == 0)


def test_a_step_that_many_writes_want_is_taken_once_before_their_commit(executor):
    taken = []

    def wanting(key):
        return lambda: before_commit(key, lambda: taken.append((key, connection.in_atomic_block, stored())))

    with held_up(executor):
        writes = [found(executor, slug, wanting(key)) for slug, key in zip("abc", (2, 1, 2), strict=True)]
    assert [write.result(60) for write in writes] == stored()
    assert taken == [(1, True, ["a", "b", "c"]), (2, True, ["a", "b", "c"])]
    wanting(3)()
    assert taken[-1][0] == 3


@pytest.fixture
def crowd(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one executor for all")
    return CrowdExecutor(PooledExecutor())


def arrive(crowd, match, players):
    def sit_down(seat):
        presence.connect(match, players[seat], f"line{seat}", "phone")
        return sql.fetch("SELECT txid_current()", [])[0][0]

    row = Row(match.pk, store.holding)
    return [crowd.submit(partial(sit_down, seat), shares_commit=True, row=row) for seat in range(4)]


def assert_all_seated_once(match):
    assert [record.type for record in store.records_of(match.pk)].count("Connected") == 4
    assert [seat.connection for seat in store.load(match.pk).seats] == ["line0", "line1", "line2", "line3"]
    assert list(all_discrepancies()) == []


def test_a_crowd_shares_a_commit_and_passes_a_table_that_is_busy(crowd, players):
    busy, *free = (make_match(players) for _ in range(3))
    with store.appending(busy.pk):
        with held_up(crowd):
            late = arrive(crowd, busy, players)
            early = [arrival for match in free for arrival in arrive(crowd, match, players)]
        assert len({arrival.result(60) for arrival in early}) == 1
        assert crowd.submit(stored, shares_commit=False).exception(60) is None
        assert not any(arrival.done() for arrival in late)
    assert [arrival.exception(60) for arrival in late] == [None] * 4
    for match in (busy, *free):
        assert_all_seated_once(match)


def test_a_tables_arrivals_are_one_append_and_each_command_keeps_its_key(crowd, players, monkeypatch):
    match, pushed = make_match(players), []
    before = store.load(match.pk).seq
    monkeypatch.setattr(push, "push", lambda group, update: pushed.append((update["since"], update["seq"])))
    ready = messages.read(json.dumps({"type": "ready", "id": "r", "seq": before}))
    submits = [partial(commands.submit, match.pk, player_id(player), ready) for player in players]
    with held_up(crowd):
        arrive(crowd, match, players)
        acks = [crowd.submit(each, shares_commit=True, row=Row(match.pk, store.holding)) for each in submits]
    assert [ack.result(60)["seq"] - before for ack in acks] == [5, 6, 7, 8]
    assert pushed == [(before, store.load(match.pk).seq)]
    assert [again() for again in submits] == [ack.result() for ack in acks]
    assert store.row_of(match.pk).status == "playing"
    assert_all_seated_once(match)


def test_a_crowd_does_not_wait_for_another_lock_that_one_of_them_wants(crowd, club, players):
    match, other = make_match(players), make_match(players)
    rename = partial(Club.objects.filter(pk=club.pk).update, name="Renamed")
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        with held_up(crowd):
            waiting = crowd.submit(rename, shares_commit=True, row=Row(other.pk, store.holding))
            arrivals = arrive(crowd, match, players)
        assert [arrival.exception(60) for arrival in arrivals] == [None] * 4
        assert not waiting.done()
    assert waiting.result(60) == 1
    assert_all_seated_once(match)


def test_a_crowd_is_seated_although_one_of_its_writes_fails(crowd, players):
    match = make_match(players)
    with held_up(crowd):
        arrivals = arrive(crowd, match, players)
        faulty = crowd.submit(break_at_the_commit, shares_commit=True, row=Row(match.pk, store.holding))
    assert isinstance(faulty.exception(60), IntegrityError)
    assert [arrival.exception(60) for arrival in arrivals] == [None] * 4
    assert_all_seated_once(match)


def test_an_append_that_its_host_refuses_is_not_stored_with_a_crowd(crowd, players):
    refused, other = make_match(players), make_match(players)

    def refuse(match, **kwargs):
        if match.pk == refused.pk:
            raise TableRefusal("not_seated")

    def try_to_sit_down():
        with suppress(TableRefusal):
            presence.connect(refused, players[0], "line", "phone")

    table_changed.connect(refuse)
    try:
        with held_up(crowd):
            attempt = crowd.submit(try_to_sit_down, shares_commit=True, row=Row(refused.pk, store.holding))
            arrivals = arrive(crowd, other, players)
        assert [each.exception(60) for each in (attempt, *arrivals)] == [None] * 5
    finally:
        table_changed.disconnect(refuse)
    assert "Connected" not in [record.type for record in store.records_of(refused.pk)]
    assert_all_seated_once(other)
