from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.models import User
from tests.support.tournaments import make_tournament
from tournaments.services.cancelling import cancel_tournament


def test_a_cancelled_tournament_can_be_read_and_not_changed(club, client):
    tournament = cancel_tournament(make_tournament(club, 2), by=SYSTEM)
    client.force_login(User.objects.create_superuser("owner"))
    page = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
    assert client.get(page).status_code == 200
    assert (
        client.post(page, {"name": "改名", "date": "2030-01-01", "visibility": "public"}).status_code == 403
    )
