"""What a feed pushes when a change commits in the middle of its load."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count

import pytest
from django.db import connection

from accounts.actors import SYSTEM
from core.caching import clear_versioned_caches
from tests.support.tournaments import make_tournament
from tournaments.api.consumers import _StandingsFrame
from tournaments.models import Tournament
from tournaments.public.boards import Board
from tournaments.public.shared import SharedPage
from tournaments.screen.feeds import CardSource
from tournaments.services.draws import draw_round
from tournaments.services.rounds import start_round

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow, pytest.mark.database]


def standings_page(tournament):
    return SharedPage(tournament.pk, tournament.slug, "en", False, Board("standings"))


def interrupted_load(source, change, *, after_reads):
    """Another connection makes the change. Gives None if the load has fewer reads than that."""
    reads = []

    def commit():
        with closing(connection):
            change()

    def interrupt(execute, sql, *rest):
        found = execute(sql, *rest)
        if sql.startswith("SELECT"):
            reads.append(sql)
            if len(reads) == after_reads:
                with ThreadPoolExecutor(1) as other:
                    other.submit(commit).result(20)
        return found

    clear_versioned_caches()
    with connection.execute_wrapper(interrupt):
        loaded = source.load(None)
    return loaded if len(reads) >= after_reads else None


@pytest.mark.parametrize(
    ("source_of", "shown"),
    [
        (lambda tournament: CardSource(tournament.pk, "en"), lambda cards: cards.by_user),
        (standings_page, lambda push: push.rendering.digest),
        (lambda tournament: _StandingsFrame(tournament.pk, "en"), str),
    ],
    ids=["cards", "page", "api"],
)
def test_a_load_has_none_of_the_change_and_the_next_has_all(club, source_of, shown):
    for reads in count(1):
        tournament = make_tournament(club, 3)
        start = partial(start_round, draw_round(tournament, by=SYSTEM), by=SYSTEM)
        source = source_of(tournament)
        before = shown(source.load(None))
        if (loaded := interrupted_load(source, start, after_reads=reads)) is None:
            break
        assert shown(loaded) == before, f"after {reads} reads"
        following = shown(source.load(loaded))
        clear_versioned_caches()
        assert following == shown(source.load(None)) != before
    assert reads > 10


def test_a_page_that_becomes_private_while_it_is_rendered_goes_only_to_insiders(club):
    tournament = make_tournament(club, 3)
    source = standings_page(tournament)
    assert source.load(None).readers is None
    hide = partial(Tournament.objects.update, visibility=Tournament.Visibility.PRIVATE)
    assert interrupted_load(source, hide, after_reads=1).readers is not None
