"""A large round opens its online tables in batches."""

from contextlib import contextmanager
from functools import partial
from unittest import mock

import pytest

from accounts.actors import SYSTEM
from core.errors import Refused
from games import store
from games.models import Match
from games.selectors import LIVE
from games.verification import all_discrepancies
from tests.support.screen import cards_of
from tests.support.tournaments import make_tournament
from tournaments.api.tokens import issue_token
from tournaments.models import Pairing, Player, Tournament
from tournaments.screen.feeds import CardSource
from tournaments.services import online_tables, rounds
from tournaments.services.changes import locked_tournament
from tournaments.services.clock import pause_round
from tournaments.services.draws import draw_round
from tournaments.services.schedule import has_work, run_due
from tournaments.services.undoing import undo


@pytest.fixture
def round(club, monkeypatch):
    monkeypatch.setattr(online_tables, "_BATCH", 2)
    return draw_round(make_tournament(club, 10, is_online=True, match_minutes=30), by=SYSTEM)


@contextmanager
def dying_in_the_second_batch():
    create = online_tables.create_matches

    def create_and_die(*args, **kwargs):
        matches = create(*args, **kwargs)
        if Match.objects.count() > 2:
            raise SystemExit
        return matches

    with mock.patch.object(online_tables, "create_matches", create_and_die), pytest.raises(SystemExit):
        yield
    assert Match.objects.count() == 2
    assert list(all_discrepancies()) == []


@pytest.fixture
def killed(round):
    with dying_in_the_second_batch():
        rounds.start_round(round, by=SYSTEM)
    return round


def assert_each_table_opened_once():
    assert (Match.objects.count(), Pairing.objects.filter(match=None).count()) == (5, 0)
    assert Tournament.objects.get().opening_step is None
    assert list(all_discrepancies()) == []


def test_the_start_opens_every_batch_and_is_undone_as_one(round):
    rounds.start_round(round, by=SYSTEM)
    assert_each_table_opened_once()
    undo(round.tournament, by=SYSTEM)
    assert not Pairing.objects.exclude(match=None)
    assert not Match.objects.filter(status__in=LIVE)
    assert list(all_discrepancies()) == []


def test_later_batches_rewrite_only_their_own_players_cards(killed):
    source = CardSource(killed.tournament_id, "en")
    before = source.load(None)
    rounds.open_remaining_tables(killed.tournament_id)
    after = source.load(before)
    assert after.by_user == cards_of(Tournament.objects.get())
    assert sum(card is before.by_user[pk] for pk, card in after.by_user.items()) == 8


def test_a_start_that_is_part_of_the_draws_step(club, monkeypatch):
    monkeypatch.setattr(online_tables, "_BATCH", 2)
    with locked_tournament(make_tournament(club, 10, is_online=True).pk) as tournament:
        rounds.start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    assert_each_table_opened_once()


def test_the_task_finishes_what_a_kill_left_and_no_table_loses_time(killed, fake_clock):
    fake_clock.advance(600)
    assert has_work()
    run_due()
    run_due()
    assert_each_table_opened_once()
    assert not has_work()
    first, *_, last = Match.objects.order_by("pk")
    early, late = store.load(first.pk), store.load(last.pk)
    assert late.settings == early.settings
    assert last.deadline - fake_clock.now == first.deadline - early.created_at


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("key", [{}, {"Idempotency-Key": "start"}])
def test_a_start_through_the_api_survives_a_kill(round, client, club, organiser, key):
    headers = {"Authorization": f"Bearer {issue_token(club, 'script', by=organiser)}", **key}
    path = f"/api/v1/tournaments/{round.tournament.slug}/rounds/1/start/"
    post = partial(client.post, path, content_type="application/json", headers=headers)
    with dying_in_the_second_batch():
        post()
    run_due()
    assert_each_table_opened_once()
    assert post().status_code == (200 if key else 409)


def test_any_other_change_finds_the_round_whole(killed):
    pause_round(killed, by=SYSTEM)
    assert_each_table_opened_once()
    assert {match.summary["paused"] for match in Match.objects.all()} == {"round"}


@pytest.mark.slow
def test_a_start_that_was_cut_short_can_be_undone(killed):
    undo(killed.tournament, by=SYSTEM)
    run_due()
    assert not Pairing.objects.exclude(match=None)
    assert not Match.objects.filter(status__in=LIVE)
    assert list(all_discrepancies()) == []
    rounds.start_round(killed, by=SYSTEM)
    assert Match.objects.filter(status__in=LIVE).count() == 5


def test_a_last_table_that_cannot_open_refuses_the_whole_start(round):
    with locked_tournament(round.tournament_id):
        Player.objects.filter(entry=round.pairings.last().first).update(user=None, bot="retired")
    with pytest.raises(Refused, match="no bot called retired"):
        rounds.start_round(round, by=SYSTEM)
    assert not Match.objects.exists()
