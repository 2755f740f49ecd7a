from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from accounts.anonymising import anonymise_self
from accounts.people import update_profile
from tests.support.api import Script
from tests.support.elsewhere import at_once
from tests.support.tournaments import make_tournament
from tournaments.api.models import KeyedRequest
from tournaments.api.tokens import issue_token
from tournaments.services import draws

ENTRIES, ROUNDS = "tournaments/cup/entries/", "tournaments/cup/rounds/"
PAIR = {"players": ["张三丰", "李四"], "club": "宿城区"}


@pytest.fixture
def cup(club):
    return make_tournament(club, 4, slug="cup")


def test_a_retry_gets_the_first_reply_and_changes_nothing(script, cup):
    first = script.send("post", ENTRIES, PAIR, Idempotency_Key="k")
    again = script.send("post", ENTRIES, dict(reversed(PAIR.items())), Idempotency_Key="k")
    assert (again.status_code, again.content, again["Idempotent-Replayed"]) == (201, first.content, "true")
    assert cup.entries.count() == 5


def test_a_retry_works_when_the_first_took_its_address_away(script, cup):
    for method, path, body in (
        ("delete", f"{ENTRIES}{cup.entries.first().pk}/", None),
        ("patch", "tournaments/cup/", {"slug": "shield"}),
    ):
        replies = [script.call(method, path, body, Idempotency_Key=method) for _ in range(2)]
        assert replies[0] == replies[1]


def test_a_key_serves_one_request_of_one_token(script, cup, club, organiser):
    script.call("post", ENTRIES, PAIR, Idempotency_Key="k")
    assert script.refusal("post", ENTRIES, PAIR | {"club": ""}, Idempotency_Key="k") == (422, "key_reused")
    assert script.refusal("post", ROUNDS, PAIR, Idempotency_Key="k") == (422, "key_reused")
    assert script.refusal("post", ENTRIES, PAIR, Idempotency_Key="k" * 256) == (400, "invalid")
    Script(issue_token(club, "other", by=organiser)).call("post", ENTRIES, PAIR, Idempotency_Key="k")
    KeyedRequest.objects.update(at=F("at") - timedelta(hours=25))
    script.call("post", ENTRIES, PAIR, Idempotency_Key="k")
    assert cup.entries.count() == 7


def test_a_refused_request_leaves_its_key_free(script, club):
    make_tournament(club, 1, slug="cup")
    assert script.refusal("post", ROUNDS, Idempotency_Key="draw")[0] == 409
    assert script.refusal("post", ENTRIES, {"players": ["一"]}, Idempotency_Key="add")[0] == 400
    script.call("post", ENTRIES, PAIR, Idempotency_Key="add")
    assert script.call("post", ROUNDS, Idempotency_Key="draw")["number"] == 1


@pytest.mark.parametrize(("path", "body", "rows"), [(ENTRIES, PAIR, (5, 0)), (ROUNDS, {}, (4, 1))])
def test_racing_twins_are_carried_out_once(transactional_db, secret, script, cup, path, body, rows):
    sendings = [lambda: Script(secret).send("post", path, body, Idempotency_Key="k")] * 4
    replies = [reply.json() for reply in at_once(*sendings)]
    done = script.call("post", path, body, Idempotency_Key="k")
    waiting = [reply["error"]["code"] for reply in replies if reply != done]
    assert set(waiting) <= ({"in_progress"} if path == ROUNDS else set())
    assert (cup.entries.count(), cup.rounds.count()) == rows


@pytest.mark.parametrize("hide", ["mask", "anonymise"])
def test_a_kept_reply_does_not_outlive_the_name_in_it(script, cup, hide):
    script.call("post", ENTRIES, PAIR, Idempotency_Key="k")
    person = cup.entries.last().members[0].user
    if hide == "mask":
        update_profile(person, name=person.name, is_masked=True)
    else:
        anonymise_self(person)
    assert script.refusal("post", ENTRIES, PAIR, Idempotency_Key="k") == (409, "already_done")
    assert (KeyedRequest.objects.get().reply, cup.entries.count()) == ("", 5)


class Killed(BaseException):
    """Nothing catches it, so nothing tidies up, as after kill -9."""


@pytest.mark.parametrize(
    "during", ["tournaments.services.draws.make_draw", "tournaments.api.idempotency.JSONRenderer"]
)
def test_a_draw_that_was_killed_is_done_when_it_is_repeated(script, cup, monkeypatch, during):
    def kill(*arguments):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(during, kill)
        with pytest.raises(Killed):
            script.send("post", ROUNDS, {}, Idempotency_Key="k")
    assert (cup.rounds.count(), KeyedRequest.objects.count()) == (0, 0)
    replies = [script.call("post", ROUNDS, {}, Idempotency_Key="k") for _ in range(2)]
    assert (replies[0]["number"], replies[1], cup.rounds.count()) == (1, replies[0], 1)


def test_a_keyed_draw_holds_no_transaction_while_it_computes(transactional_db, script, cup, monkeypatch):
    held, make_draw = [], draws.make_draw
    monkeypatch.setattr(
        draws, "make_draw", lambda *given: held.append(connection.in_atomic_block) or make_draw(*given)
    )
    script.call("post", ROUNDS, {}, Idempotency_Key="k")
    assert held == [False]
