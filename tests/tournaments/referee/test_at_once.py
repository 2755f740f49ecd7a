from decimal import Decimal
from functools import partial

import pytest
from django.contrib.auth.models import AnonymousUser

from core.errors import Refused
from tests.support.elsewhere import at_once
from tournaments.models import Penalty
from tournaments.referee.models import Case
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import rule

pytestmark = pytest.mark.django_db(transaction=True)


def done_by_each(job, people):
    outcomes = at_once(*(partial(job, person) for person in people), expecting=Refused)
    return [each.code if isinstance(each, Refused) else each for each in outcomes]


def test_of_two_referees_who_reach_for_a_case_one_gets_it(real, referee, colleague):
    case = calls.call_referee(real, by=AnonymousUser())
    outcomes = done_by_each(lambda by: queue.take(case, by=by).referee, [referee, colleague])
    assert set(outcomes) == {"taken", Case.objects.get().referee}


def test_a_ruling_sent_twice_at_once_is_made_once(online, referee):
    order = RulingRequest("penalise", "拖延时间", entry=online.first_id, level_points=Decimal(1))
    first, second = done_by_each(lambda by: rule(online, order, by=by), [referee, referee])
    assert first == second
    assert Penalty.objects.count() == Case.objects.count() == 1
