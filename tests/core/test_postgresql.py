"""The backend, against a PostgreSQL of its own. Nothing here uses the tests' database."""

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from core import database
from tests.support.services import PostgreSQL

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture
def connect(postgresql, monkeypatch, settings, django_db_blocker):
    monkeypatch.setenv("DATABASE_URL", postgresql.url)
    settings.DATABASE_TIMEOUT = 0.4
    handler = ConnectionHandler({"default": {}, "own": environment.postgresql("DATABASE_URL", 20)})
    made = []

    def connect():
        made.append(handler.create_connection("own"))
        made[-1].ensure_connection()
        return made[-1]

    with django_db_blocker.unblock():
        yield connect
        for connection in made:
            connection.close()
        made[0].close_pool()


def ask(connection, query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def test_no_connection_from_before_a_restart_is_used(connect, postgresql):
    for connection in [connect() for _ in range(5)]:
        connection.close()
    postgresql.restart()
    assert [ask(connect(), "SELECT 1") for _ in range(5)] == [1] * 5


def test_a_frozen_server_is_given_up_on_and_used_again_later(connect, postgresql):
    connection = connect()
    with postgresql.frozen(), pytest.raises(OperationalError, match="did not answer in 1 seconds"):
        ask(connection, "SELECT 1")
    connection.close()
    assert ask(connection, "SELECT 1") == 1


def test_whoever_waits_for_a_frozen_process_gets_its_lock(connect):
    frozen, waiting = connect(), connect()
    ask(frozen, "BEGIN; SELECT pg_advisory_xact_lock(1)")
    ask(waiting, "SELECT pg_advisory_xact_lock(1)")
    with pytest.raises(Exception, match=r"idle-in-transaction timeout|server closed the connection"):
        ask(frozen, "COMMIT")


def test_locks_and_statements_are_limited_except_in_long_work(connect, monkeypatch):
    holder, connection = connect(), connect()
    ask(holder, "SELECT pg_advisory_lock(2)")
    with pytest.raises(OperationalError, match="lock timeout"):
        ask(connection, "SELECT pg_advisory_lock(2)")
    monkeypatch.setattr(database, "connection", connection)
    with database.time_limit():
        ask(connection, "SELECT pg_sleep(1.1)")
    with pytest.raises(OperationalError, match="statement timeout"):
        ask(connection, "SELECT pg_sleep(5)")


def test_a_commit_waits_for_the_disk_whatever_the_server_prefers(connect):
    connection = connect()
    assert ask(connection, "SELECT reset_val FROM pg_settings WHERE name = 'synchronous_commit'") == "off"
    assert ask(connection, "SHOW synchronous_commit") == "on"
