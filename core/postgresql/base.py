"""Django's PostgreSQL backend, with a time limit on every wait, and no use of a connection that has died."""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg.pq import TransactionStatus

# In multiples of the time limit. Each outlasts the one before, so whoever waits for a frozen process's lock
# gets it, and a server that can still answer names the cause itself.
_IDLE_IN_TRANSACTION, _LOCK, _STATEMENT, _REPLY = 1, 1.5, 2, 2.5


class Connection(psycopg.Connection[Any]):
    """A frozen server enforces no limit, and its kernel keeps the socket open. So the client counts too."""

    time_limit: float | None = None

    @functools.cached_property
    def cursor_for(self) -> Callable[[str], tuple[psycopg.Cursor[Any], str]]:
        """A cursor keeps its adapters for as long as it is given the very same string."""
        return functools.lru_cache(64)(lambda sql: (psycopg.Cursor(self), sql))

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is None and self.time_limit:
            timeout = self.time_limit * _REPLY
        try:
            return super().wait(gen, interval, timeout)
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(f"PostgreSQL did not answer in {timeout:g} seconds") from error

    def limit_to(self, seconds: float) -> None:
        """Statements, because PgBouncer refuses such settings as options of the connection."""
        if seconds == self.time_limit:
            return
        self.time_limit, milliseconds = seconds, seconds * 1000
        self.execute(
            f"SET idle_in_transaction_session_timeout = {milliseconds * _IDLE_IN_TRANSACTION:.0f};"
            f"SET lock_timeout = {milliseconds * _LOCK:.0f};"
            f"SET statement_timeout = {milliseconds * _STATEMENT:.0f};"
            # For a client that froze while it was being sent rows.
            f"SET tcp_user_timeout = {milliseconds * _STATEMENT:.0f};"
            # Every other value already waits for the disk, and may wait for a standby too.
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )

    def is_alive(self) -> bool:
        """Reads what has arrived and sends nothing, where the pool's own check costs a round trip."""
        try:
            # A server that stops sends its reason, and then the end of the stream.
            self.pgconn.consume_input()
            self.pgconn.consume_input()
        except psycopg.OperationalError:
            return False
        return True


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.time_limit: float = settings.DATABASE_TIMEOUT
        if pool_options := self.settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = Connection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        while not (connection := super().get_new_connection(conn_params)).is_alive():
            self.pool.putconn(connection)
        try:
            connection.limit_to(self.time_limit)
        except psycopg.Error:
            connection.close()
            self.pool.putconn(connection)
            raise
        return connection

    def run_prepared(self, sql: str, params: Sequence[Any]) -> CursorWrapper:
        """The server binds the values, so psycopg prepares a statement that recurs. Leave the cursor open."""
        if self.queries_logged:
            cursor = self.cursor()  # Django cannot log a prepared statement.
        else:
            self.ensure_connection()
            with self.wrap_database_errors:
                kept, sql = self.connection.cursor_for(sql)
            cursor = self.make_cursor(kept)
        cursor.execute(sql, params)
        return cursor

    def set_time_limit(self, seconds: float) -> None:
        self.time_limit = seconds
        if self.connection is not None:
            # If the connection or its transaction has failed, the next query says so.
            with suppress(psycopg.Error):
                self.connection.limit_to(seconds)
