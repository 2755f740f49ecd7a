from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import Club
from core.sqlite import base
from tests.support.browser import wait_until


@transaction.atomic
def found(slug):
    Club.objects.create(slug=slug, name=slug)


def test_a_writer_that_is_waiting_goes_before_one_that_comes_straight_back(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite locks the whole database")
    with ThreadPoolExecutor(1) as sweep:
        with transaction.atomic():
            found("first")
            sweep.submit(found, "waiting")
            wait_until(base._next_to_write.locked)
        found("again")
        sweep.submit(lambda: connection.close())
    assert list(Club.objects.order_by("pk").values_list("slug", flat=True)) == ["first", "waiting", "again"]
