import gc
import os
import re
import time

import pytest
from django.core.management.commands import flush, migrate
from django.db import OperationalError
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate
from django.utils import translation

from core.append_only import triggers_dropped
from core.database import create_latest_tables

pytest_plugins = [
    "tests.support.browser",
    "tests.support.installation",
    "tests.support.people",
    "tests.support.recording",
    "tests.support.sockets",
    "tests.support.tables",
]

# Playwright's synchronous API keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

_STORAGE = {"db", "transactional_db", "install"}
_OTHER_PROCESSES = {"server", "install", "_chromium"}
# CI has no time to run everything on both databases. It repeats the quick tests, except those of pages,
# and whatever rests on locks, pushes, migrations or dumps.
_PAGES = re.compile("tournaments/(console|duplicate|exports|public|referee|rosters|scorekeeping|wall)/")
_ALWAYS_ON_BOTH = re.compile(
    r"test_(at_once|faults|live|races|releases|socket|store|sweep|tick|upgrading)\.py"
    "|either_database|test_a_first_run_with_the_demo"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not _OTHER_PROCESSES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "open_page" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif not _STORAGE.isdisjoint(item.fixturenames) or item.get_closest_marker("django_db"):
            if item.name.startswith("test_sqlite_"):
                continue  # It would run on SQLite again.
            is_quick = not item.get_closest_marker("slow")
            if (is_quick and not _PAGES.search(item.nodeid)) or _ALWAYS_ON_BOTH.search(item.nodeid):
                item.add_marker(pytest.mark.database)


@pytest.hookimpl(wrapper=True, specname="pytest_collection_modifyitems")
def pytest_collection_modifyitems_server_last(items):
    """Once the shared server runs, its sweep would move the clocks of other tests' matches."""
    yield
    items.sort(key=lambda item: ("server" in item.fixturenames, "open_page" in item.fixturenames))


def pytest_collection_finish():
    # The tests and all that they import stay to the end, so the garbage collector need not scan them.
    gc.freeze()
    # Nothing checks Django's permissions, and each flush would make them all again.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread, where the next test would find it."""
    translation.deactivate()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Makes the tests' database like a new site's. test_upgrading.py compares that with a migrated one."""
    handle = migrate.Command.handle

    def handle_a_new_database(command, **options):
        patch.undo()
        create_latest_tables()
        return handle(command, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrate.Command, "handle", handle_a_new_database)
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Closes the connections that would keep PostgreSQL from dropping the tests' database.

    Django gives each async context a connection that nothing closes, and Channels' test communicator
    switches off the closing that `database_sync_to_async` does.
    """
    opened = set()

    def remember(connection, **kwargs):
        if connection.vendor == "postgresql":
            opened.add(connection)

    connection_created.connect(remember)
    yield
    for wrapper in opened:
        if wrapper.connection is not None:
            wrapper.connection.close()


@pytest.fixture(autouse=True, scope="session")
def _flush_past_the_triggers():
    handle = flush.Command.handle

    def handle_without_triggers(command, **options):
        for attempts_left in (3, 2, 1, 0):
            try:
                with triggers_dropped():
                    return handle(command, **options)
            except (OperationalError, flush.CommandError):
                # PostgreSQL can pick the flush as the loser of a deadlock with the server's sweep.
                if not attempts_left:
                    raise
                time.sleep(0.2)
        return None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", handle_without_triggers)
        yield
