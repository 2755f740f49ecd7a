import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.links import issue_links
from games import store
from games.remote.entrants import OUTSIDE
from games.remote.models import OutsideBot
from tests.support.research_bot import all_play_until
from tests.support.tournaments import make_tournament, refused, start_next_round, table_of
from tournaments.selectors.pairings import pairings_of
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.lineups import substitute
from tournaments.services.people import Bot
from tournaments.services.rounds import close_round


def online(club, entries, people=(), **settings):
    settings |= {"is_online": True, "match_hands": 1}
    return make_tournament(club, entries, people=people, bots=True, **settings)


def sign_in(client, user):
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")


def test_one_connection_plays_round_after_round(server, club, connect_bot):
    tournament = online(club, 2, [Bot(OUTSIDE)] * 4, format="round_robin", double_round_robin=True)
    clients = [connect_bot(bot) for bot in OutsideBot.objects.all()]
    for _ in range(2):
        round = start_next_round(tournament)
        result = all_play_until(clients, "gameResult")[0]
        (pairing,) = pairings_of(round)
        assert result["victoryNum"][pairing.result.value.hands[0][0]] == 1
        assert {record.auto for record in store.records_of(pairing.match_id)} == {None}
        close_round(round, by=SYSTEM)
    assert [len(client.told("episodeOver")) for client in clients] == [2] * 4


def test_a_board_that_others_have_yet_to_play_stays_out_of_rest_cards(server, club, connect_bot):
    tournament = online(club, 4, [Bot(OUTSIDE)] * 8, is_duplicate=True, board_count=1)
    playing, _waiting = pairings_of(start_next_round(tournament))
    clients = [connect_bot(seat.user.outside_bot) for seat in playing.match.seats.all()]
    for seat, over in enumerate(all_play_until(clients, "episodeOver")):
        assert {holder for holder, _ in over["restCards"]} <= {seat}
    assert any(store.load(playing.match_id).hand.holdings)


def test_counts_are_shown_at_its_table_alone(club):
    round = start_next_round(online(club, 4, [Bot(OUTSIDE)]))
    assert store.load(table_of(round, 1).match_id).rules.show_counts == "always"
    assert {store.load(each.match_id).rules.show_counts for each in pairings_of(round)} == {"always", "ten"}


def test_in_duplicate_counts_are_shown_at_every_table_that_it_is_compared_with(club):
    round = start_next_round(online(club, 4, [Bot(OUTSIDE)], is_duplicate=True, board_count=1))
    assert [store.load(each.match_id).rules.show_counts for each in pairings_of(round)] == ["always"] * 2


def test_only_organisers_see_and_change_the_addresses(client, club, organiser, referee):
    tournament = online(club, 1)
    page = reverse("rosters:outside_bots", args=[tournament.slug])
    sign_in(client, organiser)
    added = client.post(
        reverse("rosters:add_bots", args=[tournament.slug]), {"bot": OUTSIDE, "count": 1}, follow=True
    )
    first, second = OutsideBot.objects.all()
    assert first.secret in added.text
    assert second.secret in added.text
    client.post(page, {"bot": first.pk, "revoke": "1"})
    assert first.secret not in client.get(page).text
    assert (
        client.post(
            reverse("rosters:outside_bots", args=[online(club, 1).slug]), {"bot": second.pk}
        ).status_code
        == 404
    )
    sign_in(client, referee)
    assert client.get(page).status_code == 403
    assert second.secret not in client.get(tournament.get_absolute_url()).text


def test_it_is_a_bot_to_the_tournament_and_gets_no_link(club, organiser):
    entry = online(club, 1, [Bot(OUTSIDE)] * 2).entries.get()
    assert [player.user for player in entry.members] == [None, None]
    assert issue_links(club, [bot.account for bot in OutsideBot.objects.all()], actor=organiser) == {}
    with refused("no_bots"):
        add_entry(make_tournament(club, 1), NewEntry([Bot(OUTSIDE)] * 2), by=SYSTEM)


@pytest.mark.parametrize("counts_are_shown", [True, False])
@pytest.mark.slow
def test_it_comes_into_a_match_only_if_counts_are_shown_there(club, counts_are_shown):
    tournament = online(club, 2, [Bot(OUTSIDE)] * counts_are_shown)
    (pairing,) = pairings_of(start_next_round(tournament))
    outgoing = tournament.entries.get(number=2).members[0]
    if counts_are_shown:
        substitute(outgoing, Bot(OUTSIDE), by=SYSTEM)
    else:
        with refused("counts_hidden"):
            substitute(outgoing, Bot(OUTSIDE), by=SYSTEM)
    assert (
        pairing.match.seats.filter(user__isnull=False).count()
        == OutsideBot.objects.count()
        == 2 * counts_are_shown
    )
