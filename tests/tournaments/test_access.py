import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts import anonymising
from accounts.actors import SYSTEM
from accounts.models import Club, Role, User
from accounts.people import update_profile
from tests.support.people import member
from tests.support.tournaments import (
    make_tournament,
    play_round,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.formats.results import Outcome, Result
from tournaments.models import Decision, Entry, Pairing, Penalty, ResultRecord, Round, Tournament
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.standings import standings_of
from tournaments.selectors.tournaments import announcements_of, listed_tournaments
from tournaments.services import (
    announcements,
    attendance,
    draws,
    entries,
    penalties,
    results,
)
from tournaments.services.entries import NewEntry
from tournaments.shortcuts import for_organisers, for_referees, for_viewers


@pytest.fixture
def outsider(db):
    return member(Club.objects.create(slug="other", name="别家"), "outsider", Role.ORGANISER)


def test_each_role_reaches_only_its_views(club, organiser, referee, players, outsider, rf):
    tournament = make_tournament(club, 0, visibility="private", time_zone="Europe/Paris")

    def status(guard, user):
        request = rf.get("/")
        request.user = user
        view = guard(lambda request, tournament: HttpResponse(timezone.get_current_timezone_name()))
        try:
            response = view(request, slug=tournament.slug)
        except (PermissionDenied, Http404) as error:
            return 404 if isinstance(error, Http404) else 403
        return response.content.decode() or response.status_code

    people = [organiser, referee, players[0], outsider, AnonymousUser()]
    paris = "Europe/Paris"
    assert [status(for_viewers, user) for user in people] == [paris, paris, paris, 404, 302]
    assert [status(for_referees, user) for user in people] == [paris, paris, 403, 404, 302]
    assert [status(for_organisers, user) for user in people] == [paris, 403, 403, 404, 302]
    assert [listed_tournaments(user).count() for user in people] == [1, 1, 1, 0, 0]


def test_services_check_the_role_themselves(club, referee, players, outsider):
    tournament = make_tournament(club, 4)
    for user in (referee, outsider):
        with refused("forbidden"):
            draws.draw_round(tournament, by=user)
    pairing = table_of(start_next_round(tournament), 1)
    for user in (players[0], outsider):
        with refused("forbidden"):
            results.record_result(pairing, win_for(0), by=user)
        with refused("forbidden"):
            attendance.withdraw(pairing.first, by=user)


def test_an_organiser_who_plays_copies_in_their_slip_but_rules_on_nothing_of_their_own(club, organiser):
    pairing = table_of(start_next_round(make_tournament(club, 2, people=[organiser])), 1)
    with refused("own_match"):
        results.record_result(pairing, Result(Outcome.FORFEIT, winner=0), by=organiser)
    with refused("own_match"):
        attendance.disqualify(pairing.second, by=organiser, reason="x")
    with refused("own_match"):
        penalties.penalise(pairing.second, by=organiser, reason="x", pairing=pairing)
    slip = results.record_result(pairing, win_for(1), by=organiser)
    with refused("own_match"):
        results.correct_result(pairing, win_for(0), by=organiser, reason="x", replaces=slip.pk)


def test_a_masked_name_is_masked_in_the_entrys_name_too(club, players):
    tournament = make_tournament(club, 0)
    entries.add_entries(
        tournament, [NewEntry(players[:2], name="陈东林北组"), NewEntry(players[2:])], by=SYSTEM
    )
    version = Tournament.objects.get().version
    for player in players[::2]:
        update_profile(player, name=player.name, is_masked=True)
    assert [row.entry.public_name for row in standings_of(tournament).rows] == ["陈**林北组", "何** / 高南"]
    assert Tournament.objects.get().version > version


def test_anonymising_takes_the_name_out_of_everything_and_keeps_the_results(club, players):
    lines = dict.fromkeys(["venue", "hosted_by", "organised_by", "sponsor"], "陈东茶馆")
    tournament = make_tournament(club, 1, **lines)
    entry = entries.add_entry(tournament, NewEntry(players[:2], name="陈东林北组"), by=SYSTEM)
    play_round(tournament)
    penalties.penalise(entry, by=SYSTEM, reason="陈东迟到")
    announcements.announce(tournament, "请陈东到裁判台", by=SYSTEM)
    anonymising.anonymise_self(players[0])

    history = " ".join(line.text + line.reason for line in describe(tournament, decisions_of(tournament)))
    assert "陈东" not in history + announcements_of(tournament)[0].text
    assert (row_of(tournament, 2).entry.name, row_of(tournament, 2).losses) == ("*林北组", 1)
    assert set(Tournament.objects.values_list(*lines).get()) == {"*茶馆"}


@pytest.mark.parametrize(
    ("name", "written", "left"),
    [
        ("张三", "张三和张三丰迟到", "*和张三丰迟到"),
        ("三丰", "三丰和张三丰迟到", "*和张三丰迟到"),
        ("Ann", "Announcement: Ann, 请Ann到3台", "Announcement: *, 请*到3台"),
        ("J. (Li)", "J. (Li) and Jo Li", "* and Jo Li"),
        ("明", "明天九点开赛", "明天九点开赛"),
    ],
)
@pytest.mark.slow
def test_anonymising_spares_other_names_and_words(club, name, written, left):
    person = member(club, "leaver", name=name)
    tournament = make_tournament(club, 0, description=written)
    entries.add_entry(tournament, NewEntry([person, "张三丰"]), by=SYSTEM)
    announcements.announce(tournament, written, by=SYSTEM)
    anonymising.anonymise_self(person)
    assert (announcements_of(tournament)[0].text, Tournament.objects.get().description) == (left, left)


@pytest.mark.parametrize(
    ("is_duplicate", "points", "words"),
    [
        (False, {"match_points": 1, "level_points": 2}, "(Match points −1, Level points −2)"),
        (True, {"match_points": 1}, "(Matchpoints −1)"),
        (True, {"level_points": 2}, "(Board points −2)"),
    ],
)
@pytest.mark.slow
def test_the_history_names_the_kind_of_points_that_a_penalty_took(club, is_duplicate, points, words):
    tournament = make_tournament(club, 2, is_duplicate=is_duplicate)
    penalties.penalise(table_of(start_next_round(tournament), 1).first, by=SYSTEM, reason="迟到", **points)
    assert words in describe(tournament, decisions_of(tournament))[0].text


@pytest.mark.slow
def test_the_admin_shows_everything_and_changes_only_the_description(club, client):
    tournament = make_tournament(club, 2)
    pairing = table_of(play_round(tournament), 1)
    penalties.penalise(pairing.first, by=SYSTEM, reason="x")
    owner = User.objects.create_superuser("owner")
    client.force_login(owner)
    for model in (Tournament, Round, Entry, Pairing, ResultRecord, Penalty, Decision):
        name, pk = f"admin:tournaments_{model._meta.model_name}", model.objects.first().pk
        assert client.get(reverse(f"{name}_changelist"), {"q": "x"}).status_code == 200
        assert client.get(reverse(f"{name}_changelist")).status_code == 200
        page = client.get(reverse(f"{name}_change", args=[pk]))
        assert pairing.token not in page.text
        assert ('name="_save"' in page.text) == (model is Tournament)
        assert client.post(reverse(f"{name}_delete", args=[pk])).status_code == 403

    form = {"name": "改名", "date": "2030-01-01", "visibility": "private"}
    client.post(reverse("admin:tournaments_tournament_change", args=[tournament.pk]), form)
    assert (Tournament.objects.get().name, decisions_of(tournament)[0].author) == ("改名", owner)


@pytest.mark.parametrize("nobody", [None, AnonymousUser()])
def test_only_the_system_passes_a_check_unasked(club, nobody):
    tournament = make_tournament(club, 4)
    entry = tournament.entries.first()
    for attempt in (
        lambda: draws.draw_round(tournament, by=nobody),
        lambda: attendance.withdraw(entry, by=nobody),
        lambda: attendance.check_in_all(tournament, by=nobody),
    ):
        with refused("forbidden"):
            attempt()
    assert not tournament.rounds.exists()
    assert draws.draw_round(tournament, by=SYSTEM).number == 1
