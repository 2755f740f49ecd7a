from dataclasses import replace

import pytest
from django.urls import reverse

from games import store
from games.engine.transcripts import judge, parse_transcript
from games.flow import fold
from games.flow.events import OutageCredited
from games.replay.access import access_to
from games.replay.policies import Aside
from games.replay.selectors import replay_of
from games.services import control, presence
from games.services.clocks import advance
from tests.support.tables import RULING, get_ready, make_match, play_moves, send


@pytest.fixture
def match(players, policy, fake_clock):
    policy.allow = {"live": True}
    match = make_match(players)
    for seat, player in enumerate(players):
        presence.connect(match, player, f"connection{seat}", f"phone{seat}")
    get_ready(match)
    return match


@pytest.fixture
def steps(referee):
    return lambda match, deal=1, user=referee: replay_of(access_to(match, user), deal)["steps"]


def picture_at_end(steps):
    return {name: part for step in steps for name, part in step["changes"].items()}


def of_type(steps, *types):
    return [step for step in steps if step["type"] in types]


def test_each_step_shows_the_holdings_that_the_table_had(finished, policy, steps):
    tables, table = {}, None
    for record in store.records_of(finished.pk):
        table = tables[record.number] = fold.apply(table, record)
    shown = steps(finished, 2)
    for count, step in enumerate(shown, 1):
        picture, hand = picture_at_end(shown[:count]), tables[step["seq"]].hand
        assert tuple(picture[f"holding{seat}"] for seat in range(4)) == hand.holdings
    assert of_type(shown, "TributesDelivered", "TributeRefused")
    assert [step["type"] for step in shown[-2:]] == ["HandClosed", "MatchEnded"]
    assert steps(finished, 1)[-1]["type"] == "HandClosed"


def test_thinking_time_leaves_out_pauses_and_outages(match, steps, fake_clock):
    fake_clock.advance(3)
    control.pause(match)
    fake_clock.advance(100)
    control.resume(match)
    fake_clock.advance(42)
    with store.appending(match.pk) as pending:
        pending.add(OutageCredited(40_000, 15_000))
    fake_clock.advance(1)
    play_moves(match, 1)
    fake_clock.advance(7)
    play_moves(match, 1)
    assert [step["thinking_ms"] for step in steps(match) if "thinking_ms" in step] == [6000, 7000]


def test_a_timeout_is_marked_and_is_no_long_pause(match, steps, fake_clock):
    play_moves(match, 1)
    fake_clock.advance(600)
    advance(match.pk)
    (timeout,) = of_type(steps(match), "Passed")
    assert (timeout["auto"], timeout.get("sign")) == ("timeout", None)


def test_moves_that_were_taken_back_stay_marked(match, steps, client, referee):
    play_moves(match, 1)
    before = store.load(match.pk)
    play_moves(match, 2)
    control.rewind(match, before.seq + 1, RULING)
    shown = steps(match)
    assert [step["taken_back"] for step in shown if "thinking_ms" in step] == [False, True, True]
    assert [step["type"] for step in shown[-3:]] == ["Ruled", "HandRewound", "Now"]
    assert shown[-3]["text"] == "<b>played out of turn</b>"
    assert [picture_at_end(shown)[f"holding{seat}"] for seat in range(4)] == list(before.hand.holdings)
    client.force_login(referee, backend="django.contrib.auth.backends.ModelBackend")
    written = client.get(reverse("replay:transcript", args=[match.key, 1])).text
    assert judge(parse_transcript(written)).state == before.hand
    assert "<b>" not in client.get(reverse("replay:hand", args=[match.key, 1])).text


def test_a_later_ruling_shows_in_the_hand_that_it_concerns(finished, policy, steps):
    control.note_ruling(finished, replace(RULING, about=steps(finished, 1)[3]["seq"]))
    control.award_hand(finished, 1, 1, RULING)

    def after_close(deal):
        types = [step["type"] for step in steps(finished, deal)]
        return types[types.index("HandClosed") + 1 :]

    assert after_close(1) == ["Ruled", "Ruled", "HandOverruled", "ResultRevised"]
    assert after_close(2) == ["MatchEnded", "Ruled", "ResultRevised"]


@pytest.mark.parametrize(("usual", "pause", "is_sign"), [(2, 15, True), (1, 5, False), (9, 15, False)])
def test_a_pause_before_a_pass_is_long_by_the_seats_own_pace(
    match, steps, players, fake_clock, usual, pause, is_sign
):
    for _ in range(8):
        fake_clock.advance(usual)
        play_moves(match, 1)
    while store.load(match.pk).hand.to_beat is None:
        play_moves(match, 1)
    fake_clock.advance(pause)
    send(match, store.load(match.pk).awaited[0], "pass")
    control.void_hand(match, 1, RULING)
    signs = [(step["sign"]["kind"], step["sign"]["usual_ms"]) for step in steps(match) if "sign" in step]
    assert signs == [("long_pause", usual * 1000)] * is_sign
    assert not any("sign" in step for step in steps(match, user=players[0]))


def test_a_disconnect_deserves_a_look_only_when_somebody_is_nearly_out(match, steps, players):
    presence.disconnect(match.pk, "connection0")
    presence.connect(match, players[0], "connection0", "phone0")
    while min(map(len, store.load(match.pk).hand.holdings)) > 6:
        play_moves(match, 1)
    (seat,) = store.load(match.pk).awaited
    presence.disconnect(match.pk, f"connection{seat}")
    presence.connect(match, players[seat], "again", "tablet")
    signs = [step.get("sign") for step in of_type(steps(match), "Disconnected", "Connected")]
    assert [sign and sign["kind"] for sign in signs] == [None, None, "deciding_disconnect", "new_device"]
    assert signs[2]["on_turn"]


def test_the_hosts_aside_is_shown_beside_the_replay(finished, policy, client):
    policy.allow = {"public": True}
    policy.aside = lambda *_: Aside("replay/fault.html", {"fault": {"message": "From the <host>"}})
    for path in (
        reverse("replay:match", args=[finished.key]),
        reverse("replay:hand", args=[finished.key, 1]),
    ):
        assert "From the &lt;host&gt;" in client.get(path).text
