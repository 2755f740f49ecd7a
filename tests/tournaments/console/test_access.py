import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import SYSTEM
from accounts.models import Club, Role
from tests.support.people import member
from tests.support.tournaments import make_tournament, open_tables, play_round, start_next_round
from tournaments.models import Round
from tournaments.referee.services.calls import call_referee
from tournaments.scorekeeping.selectors import sheet_of
from tournaments.scorekeeping.services import add_hand
from tournaments.services.draws import draw_round
from tournaments.services.penalties import penalise

FOR_REFEREES = ["", "results/", "results/1/", "results/penalties/", "history/"]
FOR_ORGANISERS = ["rounds/", "rounds/1/", "settings/", "settings/scoring/", "cancel/"]


@pytest.mark.slow
def test_each_role_opens_only_its_own_pages(client, club, referee, players):
    tournament = make_tournament(club, 4)
    table = start_next_round(tournament).pairings.first()
    for_referees = [*FOR_REFEREES, f"results/table/{table.pk}/", f"results/table/{table.pk}/points/"]
    stranger = member(Club.objects.create(slug="other", name="Other"), "other", Role.ORGANISER)
    for user in (referee, players[0], stranger):
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        for path in for_referees + FOR_ORGANISERS:
            status = 200 if user == referee and path in for_referees else 403
            assert client.get(f"/manage/{tournament.slug}/{path}").status_code == status, (user, path)
        assert client.get("/manage/new/").status_code == (200 if user == stranger else 403)
    for path in ("announce/", "do/pause/", f"results/table/{table.pk}/slip/"):
        assert client.post(f"/manage/{tournament.slug}/{path}").status_code == 403
    own = make_tournament(stranger.memberships.get().club, 0)
    assert (
        client.post(f"/manage/{own.slug}/results/table/{table.pk}/slip/", {"score": "K 8"}).status_code == 404
    )


def test_a_referee_is_not_offered_and_cannot_take_an_organisers_step(visit, club, referee):
    tournament = make_tournament(club, 4)
    page = visit(tournament, user=referee)
    assert page.primary == []
    assert "Settings" not in page.text
    refused = page.client.post(f"{page.path}do/draw/", {"seen": ""}, follow=True)
    assert "Only an organiser" in refused.text
    assert not Round.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_online", [False, True])
def test_no_page_makes_more_queries_for_more_entries(visit, club, is_online):
    def queries(entries):
        tournament = make_tournament(club, entries, is_online=is_online)
        table = play_round(tournament).pairings.first()
        for entry in tournament.entries.all():
            penalise(entry, by=SYSTEM, reason="Noise")
        counts = {}

        def count(paths, when):
            client = visit(tournament).client  # This first visit fills the caches.
            for path in paths:
                with CaptureQueriesContext(connection) as made:
                    client.get(f"/manage/{tournament.slug}/{path}")
                counts[when, path] = len(made)

        draw_round(tournament, by=SYSTEM)
        count(["", "rounds/"], "draft")
        visit(tournament, "rounds/").press("Publish the pairings").press("Start round 2 now")
        for playing in [] if is_online else open_tables(tournament.rounds.last()):
            add_hand(playing, "02", revision=sheet_of(playing).revision)
            call_referee(playing, by=AnonymousUser(), topic="score", text="")
        count([*FOR_REFEREES, *FOR_ORGANISERS, f"results/table/{table.pk}/"], "in play")
        return list(counts.values())

    assert queries(5) == queries(9)
