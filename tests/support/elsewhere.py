"""A change that somebody else commits while the test's own connection is in the middle of something."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connection


def commit_elsewhere(change):
    def commit():
        with closing(connection):
            change()

    with ThreadPoolExecutor(1) as other:
        other.submit(commit).result(20)
