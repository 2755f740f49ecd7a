from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Barrier

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection

from core.errors import Refused
from tournaments.models import Penalty
from tournaments.referee.models import Case
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import rule

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(job, people):
    start = Barrier(len(people))

    def run(person):
        start.wait()
        try:
            return job(person)
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(run, people))


def test_of_two_referees_who_reach_for_a_case_one_gets_it(real, referee, colleague):
    case = calls.call_referee(real, by=AnonymousUser())
    outcomes = at_once(lambda by: queue.take(case, by=by).referee, [referee, colleague])
    assert set(outcomes) == {"taken", Case.objects.get().referee}


def test_a_ruling_sent_twice_at_once_is_made_once(online, referee):
    order = RulingRequest("penalise", "拖延时间", entry=online.first_id, level_points=Decimal(1))
    first, second = at_once(lambda by: rule(online, order, by=by), [referee, referee])
    assert first == second
    assert Penalty.objects.count() == Case.objects.count() == 1
