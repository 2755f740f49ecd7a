import json

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import AuditRecord
from games import store
from games.replay.access import access_to
from games.replay.policies import Visibility
from games.services import control
from games.services.clocks import advance
from tests.support.people import member
from tests.support.tables import RULING, get_ready, make_match, play_hand, play_moves, send

NOTHING, OWN, ALL, OFFICIAL = Visibility
BACKEND = "django.contrib.auth.backends.ModelBackend"


@pytest.fixture
def live(players, club, fake_clock):
    """Two hands are closed, and the third is in play."""
    match = make_match(players, club=club)
    get_ready(match)
    for deal in (1, 2):
        play_moves(match, 3)
        control.award_hand(match, deal, 0, RULING)
        fake_clock.advance(1)
        advance(match.pk)
    play_moves(match, 3)
    return match


def sights(match, visitor):
    access = access_to(match, visitor)
    return [access.visibility(deal) for deal in (1, 2, 3)]


def get(client, user, name, *args):
    client.logout()
    if user:
        client.force_login(user, backend=BACKEND)
    return client.get(reverse(f"replay:{name}", args=args))


def test_a_host_without_a_policy_shows_nothing(live, players, referee):
    control.set_result(live, ("5", "2"), 0, RULING)
    live.host = "another"
    for visitor in (players[0], referee, AnonymousUser()):
        access = access_to(live, visitor)
        assert sights(live, visitor) == [NOTHING] * 3
        assert not access.may_list_hands
        assert not access.may_have_record


@pytest.mark.parametrize(
    ("allow", "player", "official", "public"),
    [
        ({}, [ALL, ALL, NOTHING], [OFFICIAL, OFFICIAL, NOTHING], [NOTHING] * 3),
        ({"live": True}, [ALL, ALL, NOTHING], [OFFICIAL] * 3, [NOTHING] * 3),
        (
            {"as_player": OWN, "public": True},
            [OWN, OWN, NOTHING],
            [OFFICIAL, OFFICIAL, NOTHING],
            [NOTHING] * 3,
        ),
        ({"public_delay": 0}, [ALL, ALL, NOTHING], [OFFICIAL, OFFICIAL, NOTHING], [ALL, ALL, NOTHING]),
        ({"public_delay": 1}, [ALL, ALL, NOTHING], [OFFICIAL, OFFICIAL, NOTHING], [ALL, ALL, NOTHING]),
        ({"public_delay": 2}, [ALL, ALL, NOTHING], [OFFICIAL, OFFICIAL, NOTHING], [ALL, NOTHING, NOTHING]),
        (
            {"public_delay": 1, "withheld": {2}},
            [ALL, NOTHING, NOTHING],
            [OFFICIAL, NOTHING, NOTHING],
            [ALL, NOTHING, NOTHING],
        ),
        # A policy that is too generous still gives nothing to a player, or to nobody in particular.
        (
            {"official": True, "live": True, "as_player": OFFICIAL},
            [ALL, ALL, NOTHING],
            [OFFICIAL] * 3,
            [NOTHING] * 3,
        ),
    ],
)
@pytest.mark.slow
def test_who_sees_what_of_a_live_match(live, policy, players, referee, allow, player, official, public):
    policy.allow = allow
    assert [sights(live, who) for who in (players[1], referee, AnonymousUser())] == [player, official, public]
    assert not any(access_to(live, who).may_have_record for who in (players[1], referee, AnonymousUser()))


def test_the_record_is_for_those_who_may_see_every_card(live, policy, players, referee):
    control.set_result(live, ("5", "2"), 0, RULING)

    def allowed(**allow):
        policy.allow = allow
        return [access_to(live, who).may_have_record for who in (players[0], referee, AnonymousUser())]

    assert allowed() == [True, True, False]
    assert allowed(as_player=OWN) == [False, True, False]
    assert allowed(public=True) == [True, True, True]
    assert allowed(public=True, live=True, withheld={1}) == [False, False, False]


def test_a_substitute_and_whoever_left_keep_to_their_own_hands(live, policy, players, referee, club):
    policy.allow = {"live": True}
    control.substitute(live, 0, referee, RULING)
    assert sights(live, referee) == [NOTHING] * 3
    control.void_hand(live, 3, RULING)
    assert sights(live, referee) == [NOTHING, NOTHING, ALL]
    assert sights(live, players[0]) == [ALL] * 3
    assert sights(live, member(club, "bystander")) == [NOTHING] * 3


def test_each_look_at_live_cards_is_logged(live, policy, referee, client, club):
    policy.allow = {"live": True}
    for name, *deal in [("match",), ("hand", 1), ("hand_data", 2), ("transcript", 1)]:
        assert get(client, referee, name, live.key, *deal).status_code == 200
    assert not AuditRecord.objects.exists()
    for name in ("hand", "hand_data", "transcript"):
        assert "no-store" in get(client, referee, name, live.key, 3)["Cache-Control"]
    logged = AuditRecord.objects.values_list("action", "actor", "club", "detail")
    assert list(logged) == [("live_cards_seen", referee.pk, club.pk, {"match": live.key, "deal": 3})] * 3


def test_every_route_keeps_a_live_hand_from_players_and_the_public(live, policy, players, client):
    policy.allow = {"public_delay": 1, "live": True}
    for user in (players[0], None):
        for name, *deal in [("hand", 3), ("hand_data", 3), ("transcript", 3), ("record",)]:
            assert get(client, user, name, live.key, *deal).status_code == 403
        assert get(client, user, "hand", live.key, 10**30).status_code == 404


def test_no_secret_or_hash_of_a_live_match_leaves(live, policy, referee, client):
    policy.allow = {"live": True}
    pages = [get(client, referee, "match", live.key)]
    pages += [
        get(client, referee, name, live.key, deal) for name in ("hand", "transcript") for deal in (1, 3)
    ]
    sent = b"".join(page.content for page in pages).decode()
    for record in store.records_of(live.pk):
        hidden = [record.hash, *(getattr(record.event, name, None) for name in ("salt", "secret"))]
        assert not [text for text in hidden if text and text in sent]


@pytest.mark.slow
def test_one_seat_gets_only_what_it_knew(players, policy, client, fake_clock):
    match = make_match(players, max_hands=2)
    get_ready(match)
    play_hand(match)
    fake_clock.advance(1)
    advance(match.pk)
    play_hand(match)
    policy.allow = {"as_player": OWN}
    for seat, user in enumerate(players):
        steps = get(client, user, "hand_data", match.key, 2).json()["steps"]
        parts = {
            name for step in steps for name in step["changes"] if name.startswith(("holding", "choices"))
        }
        assert parts == {f"holding{seat}", f"choices{seat}"}
        assert '"holdings"' not in json.dumps(steps)
        assert all(step["seat"] == seat for step in steps if "card" in step)
        assert get(client, user, "transcript", match.key, 2).status_code == 403


def test_refused_attempts_are_for_their_player_and_the_referee(live, policy, players, referee, client):
    policy.allow = {"public_delay": 1}
    seat = (store.load(live.pk).awaited[0] + 1) % 4
    send(live, seat, "play", cards=("S3", "<script>"))
    control.void_hand(live, 3, RULING)

    def refused(user):
        steps = get(client, user, "hand_data", live.key, 3).json()["steps"]
        return [(step["seat"], step["cards"], step["code"]) for step in steps if step["type"] == "Refused"]

    assert refused(players[seat]) == refused(referee) == [(seat, ["S3"], "not_your_turn")]
    assert refused(players[(seat + 2) % 4]) == refused(None) == []


def test_the_public_gets_masked_names(live, policy, players, client):
    policy.allow = {"public_delay": 1}
    players[0].is_masked = True
    players[0].save()
    assert "陈**" in get(client, None, "hand_data", live.key, 1).json()["names"].values()
    assert "陈东" not in get(client, None, "match", live.key).text
    assert "陈东" in get(client, players[1], "match", live.key).text


def test_a_casual_match_is_open_to_its_players_only(players, referee):
    match = make_match(players, host="casual", casual=True)
    get_ready(match)
    control.void_hand(match, 1, RULING)
    assert [access_to(match, who).visibility(1) for who in (players[3], referee, AnonymousUser())] == [
        ALL,
        NOTHING,
        NOTHING,
    ]
