from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import Club
from core.sqlite import base
from games.services import outages
from tests.support.browser import wait_until
from tests.support.tables import get_ready, make_match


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


@pytest.mark.parametrize("beat", [outages.record_web_heartbeat, outages.check_in])
def test_a_heartbeat_queues_with_the_moves_and_tells_the_time_after_its_wait(
    transactional_db, fake_clock, players, beat
):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite locks the whole database")
    get_ready(make_match(players))
    outages.check_in()
    fake_clock.advance(1)
    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            beating = thread.submit(beat)
            wait_until(base._next_to_write.locked)
            fake_clock.advance(2)
        beating.result(60)
        thread.submit(lambda: connection.close())
    assert max(outages.heartbeats().values()) == fake_clock.now
