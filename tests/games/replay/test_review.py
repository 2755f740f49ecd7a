import re
from concurrent.futures import Future

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from core.subprocesses import SubprocessFailed
from games import store
from games.bots.strong_moves import strong_move
from games.engine.hand import default_move
from games.engine.views import seat_view
from games.replay import review
from games.replay.policies import Visibility
from games.services import control
from tests.support.browser import PHONE
from tests.support.tables import RULING, as_message, get_ready, make_match, play_hand, play_moves, send


@pytest.fixture
def match(players, club):
    match = make_match(players, club=club, between_hands_seconds=600)
    get_ready(match)
    return match


def ask(client, user, match, seat):
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.get(reverse("replay:review", args=[match.key, 1, seat]))


def move(match, chosen):
    fields = as_message(chosen)
    return send(match, chosen.seat, fields.pop("type"), **fields)["seq"]


def test_only_moves_that_stand_and_differ_are_listed(client, match, players, policy):
    hand = store.load(match.pk).hand
    seat = hand.awaited[0]
    control.rewind(match, move(match, default_move(hand, seat)), RULING)
    preferred = strong_move(seat_view(hand, seat))
    careless = move(match, type(preferred)(seat, hand.holdings[seat][:1]))
    play_moves(match, 3)
    move(match, strong_move(seat_view(store.load(match.pk).hand, seat)))
    control.award_hand(match, 1, 0, RULING)

    answer = ask(client, players[seat], match, seat).json()
    (difference,) = answer["differences"]
    assert answer["moves"] == 2
    assert (difference["event"], difference["trick"], difference["to_beat"]) == (careless, 1, None)
    assert difference["made"]["cards"] == [hand.holdings[seat][0]]
    assert sorted(difference["preferred"]["cards"]) == sorted(preferred.cards)


@pytest.mark.slow
def test_a_review_is_of_a_finished_hand_and_of_cards_on_show(
    client, match, players, referee, organiser, policy
):
    def seats_for(user):
        return [seat for seat in range(5) if ask(client, user, match, seat).status_code != 403]

    policy.allow = {"as_player": Visibility.OWN_SEAT, "live": True}
    play_moves(match, 4)
    assert seats_for(players[1]) == seats_for(referee) == []
    control.award_hand(match, 1, 0, RULING)
    assert (seats_for(players[1]), seats_for(referee), seats_for(organiser)) == ([1], [0, 1, 2, 3], [])
    policy.allow["withheld"] = frozenset({1})
    assert seats_for(players[1]) == seats_for(referee) == []


def test_a_review_is_worked_out_once_and_a_failure_is_not_kept(client, match, players, policy, monkeypatch):
    play_moves(match, 4)
    control.award_hand(match, 1, 0, RULING)
    failed = Future()
    failed.set_exception(SubprocessFailed())

    def ask_with_no_subprocess():
        with monkeypatch.context() as patch:
            patch.setattr(review, "ask_for_review", lambda views: failed)
            return ask(client, players[0], match, 0)

    assert [ask_with_no_subprocess().status_code for _ in range(3)] == [503] * 3
    assert ask(client, players[0], match, 0).json() == ask_with_no_subprocess().json()


def test_a_player_reads_the_review_on_a_phone(open_page, match, players):
    hand = store.load(match.pk).hand
    (seat,) = hand.awaited
    send(match, seat, "play", cards=hand.holdings[seat][:1])
    play_hand(match)
    path = reverse("replay:hand", args=[match.key, 1])
    page = open_page(path, players[seat], viewport=PHONE, locale="zh-CN", has_touch=True)
    page.get_by_text("高手机器人会怎么打？").tap()
    panel = page.locator(".replay-review")
    expect(panel).to_contain_text("仅供参考")
    expect(page.get_by_label("看哪一家")).to_have_value(str(seat))
    expect(panel.get_by_role("button").first).to_contain_text("机器人的选择", timeout=30_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not re.search("[a-z]{3}", panel.inner_text())

    panel.get_by_role("button").last.tap()
    event = page.request.get(page.url.split("?")[0] + f"review/{seat}.json").json()["differences"][-1][
        "event"
    ]
    page.get_by_role("button", name="下一步").tap()
    expect(page).to_have_url(re.compile(f"at={event}$"))
