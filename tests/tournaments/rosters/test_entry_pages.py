import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.models import PersonalLink
from tests.support.tournaments import make_tournament, play_round
from tournaments.models import Seat
from tournaments.rosters.selectors import fingerprint
from tournaments.selectors.entries import entries_of
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entry


def url(name, tournament, *args):
    return reverse(f"rosters:{name}", args=[tournament.slug, *args])


def nth(tournament, number):
    return tournament.entries.get(number=number)


def act(desk, entry, action, **fields):
    return desk.post(url("act", entry.tournament, entry.pk, action), fields, follow=True).text


def names(entry):
    return [str(player) for player in entry.members]


def test_only_organisers_get_in(client, club, referee):
    tournament = make_tournament(club, 2)
    pk = nth(tournament, 1).pk
    pages = ["entries", "import", "check_in_all", "seed_all", "add_bots", "set_opening"]
    addresses = [url(name, tournament) for name in pages]
    addresses += [
        url("entry", tournament, pk),
        url("links", tournament, pk),
        url("act", tournament, pk, "delete"),
    ]
    assert {client.post(address).status_code for address in addresses} == {302}
    client.force_login(referee, backend="django.contrib.auth.backends.ModelBackend")
    assert {client.post(address).status_code for address in addresses} == {403}


def test_an_entry_is_reached_only_through_its_own_tournament(desk, club):
    first, second = make_tournament(club, 1), make_tournament(club, 1)
    pk = nth(second, 1).pk
    assert desk.get(url("entry", first, pk)).status_code == 404
    desk.post(url("act", first, pk, "delete"))
    assert second.entries.exists()


@pytest.mark.slow
def test_the_list_takes_no_more_queries_for_more_entries(desk, club):
    counts = []
    for size in (3, 40):
        tournament = make_tournament(club, size)
        with CaptureQueriesContext(connection) as queries:
            assert len(desk.get(url("entries", tournament)).context["page"]) == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "numbers"),
    [({"q": "孙 志"}, [2]), ({"q": "3"}, [3]), ({"q": "宿"}, [1, 2]), ({"show": "waiting"}, [4])],
)
def test_search(desk, club, query, numbers):
    tournament = make_tournament(club, 4, capacity=3)
    assert [entry.number for entry in desk.get(url("entries", tournament), query).context["page"]] == numbers


@pytest.mark.slow
def test_adding_late_by_hand_asks_about_a_namesake(desk, club, players):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    fields = {"player1": "陈东", "player2": "赵建国"}
    page = desk.post(url("entries", tournament), fields).text
    assert "赵建国 has already entered" in page
    assert 'type="checkbox" name="is_namesake"' in page
    desk.post(url("entries", tournament), fields | {"is_namesake": "on"})
    late = nth(tournament, 5)
    assert late.checked_in
    assert late.members[0].user == players[0]
    assert late.members[1].user != nth(tournament, 1).members[0].user


def test_editing_never_overwrites_a_colleague(desk, club):
    tournament = make_tournament(club, 2)
    entry = nth(tournament, 1)
    first, second = (f"person{player.user_id}" for player in entry.members)
    fields = {
        "name": "飞鹰队",
        "number": 9,
        "seed": 1,
        "seen": fingerprint(entry),
        first: "赵建华",
        second: "钱秀英",
    }
    desk.post(url("entry", tournament, entry.pk), fields)
    assert "Somebody else" in desk.post(url("entry", tournament, entry.pk), fields | {"name": "旧"}).text
    assert "Somebody else" in act(desk, entry, "seed", seed=5, seen="")
    saved = nth(tournament, 9)
    assert (saved.name, saved.seed, names(saved)) == ("飞鹰队", 1, ["赵建华", "钱秀英"])


def test_an_account_with_a_password_keeps_its_name(desk, club, players):
    players[0].set_password("a long password")
    players[0].save()
    tournament = make_tournament(club, 1, people=players[:2])
    entry = nth(tournament, 1)
    fields = {"number": 1, "seen": fingerprint(entry)} | {f"person{p.pk}": "改名" for p in players}
    desk.post(url("entry", tournament, entry.pk), fields)
    assert names(nth(tournament, 1)) == ["陈东", "改名"]
    page = desk.post(url("links", tournament, entry.pk)).text
    assert PersonalLink.objects.get().code in page
    assert "an account of their own" in page


def test_check_in_and_seeds_for_all(desk, club):
    tournament = make_tournament(club, 3, capacity=2)
    desk.post(url("check_in_all", tournament))
    desk.post(url("seed_all", tournament))
    assert list(tournament.entries.values_list("checked_in", "seed")) == [(True, 1), (True, 2), (False, None)]
    assert "whole number" in act(desk, nth(tournament, 1), "seed", seed="first", seen=1)
    desk.post(url("seed_all", tournament), {"clear": ""})
    assert not tournament.entries.exclude(seed=None).exists()


@pytest.mark.slow
def test_an_entry_that_has_played_withdraws_and_returns_but_is_not_deleted(desk, club):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    entry = nth(tournament, 1)
    assert "Withdraw it instead" in act(desk, entry, "delete")
    assert "Bring back" in act(desk, entry, "withdraw", reason="发烧")
    act(desk, entry, "return")
    assert "has not started" in act(desk, entry, "sit-out", round=1)
    assert "Sits out round 2" in act(desk, entry, "sit-out", round=2)
    act(desk, entry, "sit-out", round=2, undo="")
    entry.refresh_from_db()
    assert (entry.status, entry.sits_out) == ("active", [])


def test_the_waiting_list_moves_up(desk, club):
    tournament = make_tournament(club, 5, capacity=2)
    first = nth(tournament, 1)
    act(desk, first, "delete")
    assert "has been deleted" in act(desk, first, "delete")
    act(desk, nth(tournament, 5), "promote")
    assert list(tournament.entries.filter(status="active").values_list("number", flat=True)) == [2, 3, 5]


def test_a_team_changes_its_order_and_brings_in_its_reserve(desk, club):
    tournament = make_tournament(club, 0, format="team")
    desk.post(url("entries", tournament), {f"player{n}": name for n, name in enumerate("ABCDE", 1)})
    entry = nth(tournament, 1)
    act(desk, entry, "move-up", player=entry.members[2].pk)
    desk.post(url("entry", tournament, entry.pk), {"outgoing": entry.members[0].pk, "incoming": "E"})
    assert names(nth(tournament, 1)) == ["E", "C", "B", "D"]


def test_a_short_team_fills_its_seat_in_the_coming_round_and_then_gains_a_reserve(desk, club):
    tournament = make_tournament(club, 1, format="team")
    entry = add_entry(tournament, NewEntry(["A", "B", "C"]), by=SYSTEM)
    round = draw_round(tournament, by=SYSTEM)
    for name in "DEE":
        page = desk.post(url("entry", tournament, entry.pk), {"reserve": name})
    assert "has already entered" in page.text
    assert names(nth(tournament, 2)) == ["A", "B", "C", "D", "E"]
    seated = Seat.objects.filter(pairing__round=round, player__entry=entry)
    assert sorted(str(seat.player) for seat in seated) == ["A", "B", "C", "D"]
    assert "Added E to" in desk.get(reverse("console:history", args=[tournament.slug])).text


def test_a_pair_cannot_gain_a_third_player(desk, club):
    tournament = make_tournament(club, 1)
    desk.post(url("entry", tournament, nth(tournament, 1).pk), {"reserve": "C"})
    assert len(nth(tournament, 1).members) == 2


def test_bots_enter_only_where_admitted(desk, club):
    closed, open_ = make_tournament(club, 0), make_tournament(club, 0, admits_bots=True)
    for tournament in (closed, open_):
        desk.post(url("add_bots", tournament), {"count": 2, "bot": "basic"})
    desk.post(url("entries", open_), {"player1": "林涛", "bot": "random"})
    assert not closed.entries.exists()
    bots = [[player.bot for player in entry.members] for entry in entries_of(open_).values()]
    assert bots == [["basic", "basic"], ["basic", "basic"], ["", "random"]]
