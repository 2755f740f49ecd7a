import json

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from core.append_only import triggers_dropped
from games import store
from games.flow import fold
from games.flow.messages import Message
from games.models import Event, Match, RefusedAttempt
from games.services import clocks, commands
from games.signals import table_changed
from games.verification import all_discrepancies
from tests.support.tables import BOTS, get_ready, make_match, play_moves, send, sensible_move


@pytest.fixture
def match(players):
    match = make_match(players, max_hands=2)
    get_ready(match)
    return match


@pytest.mark.slow
def test_bots_play_a_match_until_a_side_passes_a(db):
    match = make_match(BOTS)
    clocks.play_out(match)
    result = store.load(match.pk).result
    assert (match.status, result.cause, result.levels[result.winner]) == ("finished", "passed_ace", "A+")
    assert match.deadline is None
    assert list(all_discrepancies()) == []


def test_the_cached_state_is_what_the_stream_gives(match):
    play_moves(match, 30)
    assert store.load(match.pk) == fold.replay(store.records_of(match.pk))


def test_a_rolled_back_move_is_forgotten(match):
    before = store.load(match.pk)
    with transaction.atomic():
        play_moves(match, 3)
        transaction.set_rollback(True)
    assert store.load(match.pk) == before


def test_a_repeated_command_gets_the_first_answer_and_acts_once(match):
    table = store.load(match.pk)
    seat = table.awaited[0]
    command = Message(id="once", seq=table.seq, **sensible_move(table, seat))
    first = commands.submit(match.pk, table.players[seat], command)
    play_moves(match, 3)
    seq = store.load(match.pk).seq
    assert first == {"type": "ack", "id": "once", "seq": table.seq + 1}
    assert commands.submit(match.pk, table.players[seat], command._replace(seq=seq)) == first
    assert store.load(match.pk).seq == seq


def test_a_repeated_refusal_stays_refused_when_the_move_has_become_legal(match):
    follower = (store.load(match.pk).awaited[0] + 1) % 4
    assert send(match, follower, "pass", id="early")["code"] == "not_your_turn"
    play_moves(match, 1)
    assert send(match, follower, "pass", id="early")["code"] == "not_your_turn"
    assert send(match, follower, "pass")["type"] == "ack"


def test_a_move_is_stale_only_when_its_decision_has_passed(match):
    play_moves(match, 1)
    table = store.load(match.pk)
    seat = table.awaited[0]
    send(match, (seat + 1) % 4, "autopilot", on=True)
    assert send(match, seat, "pass", seq=table.seq - 1)["code"] == "stale"
    assert send(match, seat, "pass", seq=table.seq + 50)["code"] == "stale"
    assert send(match, seat, "pass", seq=table.seq)["type"] == "ack"
    assert send(match, seat, "pass", seq=table.seq)["code"] == "stale"


def test_refused_attempts_are_kept_within_a_limit_and_change_nothing(match):
    table = store.load(match.pk)
    for _ in range(25):
        assert send(match, table.awaited[0], "play", cards=("\0\ud800x",))["code"] == "bad_card"
    assert [attempt.cards for attempt in RefusedAttempt.objects.all()] == [["??"]] * 20
    assert store.load(match.pk) == table


def test_a_host_is_given_the_row_as_it_is_stored(players):
    def compare(match, **kwargs):
        stored = Match.objects.values().get(pk=match.pk)
        agreed.append({name: getattr(match, name) for name in stored} == stored)

    agreed = []
    table_changed.connect(compare)
    get_ready(make_match(players))
    table_changed.disconnect(compare)
    assert agreed == [True] * 4


def test_a_match_does_not_end_if_its_result_cannot_be_stored(db):
    def fail(table, **kwargs):
        if table.is_over:
            raise RuntimeError("disk full")

    match = make_match(BOTS, max_hands=1)
    table_changed.connect(fail)
    with pytest.raises(RuntimeError):
        clocks.play_out(match)
    table_changed.disconnect(fail)
    assert not store.load(match.pk).is_over
    clocks.play_out(match)
    assert match.status == "finished"


@pytest.mark.parametrize("statement", ["UPDATE games_event SET body = ''", "DELETE FROM games_event"])
def test_the_database_refuses_to_change_events(match, statement):
    with (
        pytest.raises(IntegrityError, match="append-only"),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute(statement)


def test_streams_name_nobody(match, players):
    stored = json.dumps([json.loads(event.body) for event in Event.objects.all()], ensure_ascii=False)
    assert players[0].public_id.hex in stored
    assert not any(player.name in stored or player.username in stored for player in players)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda: Event.objects.filter(number=9).update(hash="0" * 64), "event 9: its hash does not match"),
        (lambda: Event.objects.filter(number=9).delete(), "event 9: it is numbered 10"),
        (lambda: Event.objects.filter(number=9).update(type="Readied"), "event 9: its columns differ"),
        (lambda: Event.objects.filter(number=9).update(body="[]"), "event 9: an event is a JSON object"),
        (lambda: Event.objects.filter(type="MatchEnded").delete(), "its stored status is finished"),
        (lambda: Match.objects.update(summary={}), "its stored summary is {}"),
    ],
)
def test_verify_names_what_differs(capsys, tamper, complaint):
    clocks.play_out(make_match(BOTS, max_hands=1))
    call_command("verify")
    assert capsys.readouterr().out.startswith("OK: 1 matches")
    with triggers_dropped():
        tamper()
    with pytest.raises(CommandError):
        call_command("verify")
    assert complaint in capsys.readouterr().out


def test_verify_notices_a_dropped_trigger(db):
    with triggers_dropped():
        assert "the trigger games_event_no_update is missing" in list(all_discrepancies())
