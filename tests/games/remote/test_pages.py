import pytest
from django.urls import reverse

from accounts.anonymising import anonymise_self
from games import store
from games.casual.models import Room
from games.casual.selectors import seat_rows_of
from games.casual.services import open_room, play_again, remove_bot, table_settings
from games.engine.rules import Rules
from games.remote import services
from games.remote.models import OutsideBot
from games.remote.selectors import bot_with_secret
from games.services import control
from tests.support.tournaments import refused

PAGE = "/outside-bots/"


@pytest.fixture
def owner(client, players):
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    return players[0]


def test_a_person_makes_a_bot_seats_it_and_revokes_it(client, owner):
    client.post(reverse("remote:create"))
    client.post(reverse("remote:open_table"))
    bot, match = OutsideBot.objects.get(), Room.objects.get().match
    page = client.post(reverse("remote:seat", args=[match.key]), {"bot": bot.pk, "seat": 2}, follow=True)
    assert f"ws://testserver/ws/bots/{bot.secret}/" in page.text
    assert "no-store" in page.headers["Cache-Control"]
    assert match.seats.get(index=2).user == bot.account
    assert store.load(match.pk).rules.show_counts == "always"
    for shared in (match, match.room):
        assert bot.secret not in client.get(shared.get_absolute_url()).text
    page = client.post(reverse("remote:change", args=[bot.pk]), {"revoke": "1"}, follow=True)
    assert "ws://" not in page.text
    assert (OutsideBot.objects.get().secret, store.load(match.pk).players[2]) == (None, None)


def test_another_persons_bot_and_table_are_out_of_reach(client, owner, players):
    theirs, mine = services.create_bot(players[1]), services.create_bot(owner)
    assert theirs.secret not in client.get(PAGE).text
    assert client.post(reverse("remote:change", args=[theirs.pk]), {"renew": "1"}).status_code == 404
    seat = reverse("remote:seat", args=[services.open_table(owner).match.key])
    assert client.post(seat, {"bot": theirs.pk, "seat": 1}).status_code == 400
    with refused("not_seated"):
        services.seat_bot(mine, services.open_table(players[1]), 1, by=owner)


def test_a_bot_sits_at_one_table_and_only_where_counts_are_shown(owner):
    bot = services.create_bot(owner)
    with refused("counts_hidden"):
        services.seat_bot(bot, open_room(owner, Rules(), table_settings(30)), 1, by=owner)
    services.seat_bot(bot, services.open_table(owner), 1, by=owner)
    with refused("already_seated"):
        services.seat_bot(bot, services.open_table(owner), 1, by=owner)


def test_play_again_reseats_a_bot_unless_it_is_revoked_or_at_another_table(owner):
    room = services.open_table(owner)
    revoked, staying, gone = bots = [services.create_bot(owner) for _ in range(3)]
    for seat, bot in enumerate(bots, 1):
        services.seat_bot(bot, room, seat, by=owner)
    control.cancel(room.match)
    services.revoke(revoked)
    services.seat_bot(gone, services.open_table(owner), 1, by=owner)
    seats = play_again(room, owner).match.seats.all()
    assert [seat.user for seat in seats] == [owner, None, staying.account, None]


def test_an_address_is_not_in_the_database_and_needs_the_secret_key(owner, settings):
    bot, other = services.create_bot(owner), services.create_bot(owner)
    secret, signature = bot.secret, bot.secret.partition("-")[2]
    assert signature not in str(list(OutsideBot.objects.values_list()))
    assert bot_with_secret(secret) == bot
    guesses = [bot.nonce, f"{bot.pk}-{bot.nonce}", f"{other.pk}-{signature}", f"{bot.pk}-", "9" * 40 + "-"]
    assert not any(map(bot_with_secret, guesses))
    settings.SECRET_KEY = "another installation"
    assert bot_with_secret(secret) is None


def test_the_bots_of_someone_who_is_anonymised_are_revoked(owner):
    secret = services.create_bot(owner).secret
    anonymise_self(owner)
    assert bot_with_secret(secret) is None


def test_a_person_has_at_most_eight(owner):
    bots = [services.create_bot(owner) for _ in range(8)]
    with refused("too_many_bots"):
        services.create_bot(owner)
    services.revoke(bots[0])
    assert services.create_bot(owner).secret


def test_the_table_shows_it_as_a_bot_and_says_that_counts_are_shown(client, owner):
    bot, room = services.create_bot(owner), services.open_table(owner)
    notice, table = "card count is always shown", room.match.get_absolute_url()
    assert notice not in client.get(table).text
    services.seat_bot(bot, room, 1, by=owner)
    assert notice in client.get(table).text
    assert seat_rows_of(room, real_names=False)[1].player["bot"]
    remove_bot(room, owner, 1)
    assert store.load(room.match_id).players[1] is None
