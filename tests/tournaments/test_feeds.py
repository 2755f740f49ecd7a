"""What a feed pushes when a change commits in the middle of its load."""

from functools import partial
from itertools import count

import pytest
from django.db import connection

from accounts.actors import SYSTEM
from core.caching import clear_versioned_caches
from tests.support.elsewhere import commit_elsewhere
from tests.support.tournaments import make_tournament
from tournaments.api.consumers import _StandingsFrame
from tournaments.public.boards import Board
from tournaments.public.shared import SharedPage
from tournaments.screen.feeds import CardSource
from tournaments.services.draws import draw_round
from tournaments.services.rounds import start_round

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow, pytest.mark.database]


def cards(tournament):
    return CardSource(tournament.pk, "en")


def api_standings(tournament):
    return _StandingsFrame(tournament.pk, "en")


def standings_page(tournament):
    return SharedPage(tournament.pk, tournament.slug, "en", Board("standings"))


def interrupted_load(source, change, *, after_reads):
    """Another connection makes the change. Gives None if the load has fewer reads than that."""
    reads = []

    def interrupt(execute, sql, *rest):
        found = execute(sql, *rest)
        if sql.startswith("SELECT"):
            reads.append(sql)
            if len(reads) == after_reads:
                commit_elsewhere(change)
        return found

    clear_versioned_caches()
    with connection.execute_wrapper(interrupt):
        loaded = source.load(None)
    return loaded if len(reads) >= after_reads else None


@pytest.mark.parametrize(
    ("source_of", "shown"),
    [
        (cards, lambda loaded: loaded.by_user),
        (standings_page, lambda push: push.rendering.digest),
        (api_standings, str),
    ],
    ids=["cards", "page", "api"],
)
def test_a_load_has_all_of_the_change_or_none_and_the_next_has_all(club, source_of, shown):
    for reads in count(1):
        tournament = make_tournament(club, 3)
        start = partial(start_round, draw_round(tournament, by=SYSTEM), by=SYSTEM)
        source = source_of(tournament)
        before = shown(source.load(None))
        if (loaded := interrupted_load(source, start, after_reads=reads)) is None:
            break
        following = shown(source.load(loaded))
        clear_versioned_caches()
        after = shown(source.load(None))
        assert shown(loaded) in (before, after), f"after {reads} reads"
        assert following == after != before
    assert reads > 10


@pytest.mark.parametrize("source_of", [cards, standings_page, api_standings])
def test_with_no_change_a_load_is_one_query_and_opens_no_snapshot(club, source_of, django_assert_num_queries):
    source = source_of(make_tournament(club, 3))
    loaded = source.load(None)
    with django_assert_num_queries(1):
        assert source.load(loaded) == loaded
