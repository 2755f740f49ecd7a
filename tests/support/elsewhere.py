"""What other people do meanwhile, each on a database connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

from django.db import connection


def at_once(*jobs, expecting=(), seconds=None):
    """What each job returned, or raised of the errors that are expected."""
    start = Barrier(len(jobs), timeout=10)

    def run(job):
        with closing(connection):
            # Or the time that connecting takes would keep them apart.
            connection.ensure_connection()
            start.wait()
            try:
                return job()
            except expecting as error:
                return error

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs, timeout=seconds))


def commit_elsewhere(change):
    """While the test's own connection is in the middle of something."""
    at_once(change, seconds=20)
