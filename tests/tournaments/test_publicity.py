"""An event's logo and hosts, its club totals and its zone, wherever they are shown."""

import base64
import io
import os
import re
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from accounts.actors import SYSTEM
from tests.support.api import Script
from tests.support.tournaments import make_tournament, open_tables, play_to_the_end, start_next_round, win_for
from tournaments.api.tokens import issue_token
from tournaments.console.forms.settings import GROUPS
from tournaments.models import Tournament
from tournaments.services.draws import draw_round
from tournaments.services.logos import store_logo
from tournaments.services.results import record_result
from tournaments.services.rounds import schedule_round
from tournaments.services.templates import save_template
from tournaments.services.tournaments import update_tournament


def picture(size=(1200, 300)):
    file = io.BytesIO()
    Image.new("RGBA", size, "red").save(file, "PNG")
    return file.getvalue() + b"<script>"


def page(client, name, tournament, **headers):
    return client.get(reverse(name, args=[tournament.slug]), headers=headers).text


def save(client, tournament, group, **typed):
    form = GROUPS[group](tournament)
    data = {name: value for name, value in form.initial.items() if value not in (None, False)}
    address = reverse("console:settings", args=[tournament.slug, group])
    response = client.post(address, data | {"seen": form.seen} | typed)
    tournament.refresh_from_db()
    return response


@pytest.mark.slow
def test_the_logo_and_the_hosts_are_on_every_surface(club, organiser, client):
    tournament = play_to_the_end(make_tournament(club, 2))
    client.force_login(organiser)
    hosts = {"hosted_by": "City <Union>", "organised_by": "The Library", "sponsor": "A Bakery"}
    refused = save(client, tournament, "hosts", picture=SimpleUploadedFile("a.png", b"<svg/>"), **hosts)
    assert "not a whole JPEG" in refused.text
    assert "A Bakery" in refused.text
    save(client, tournament, "hosts", picture=SimpleUploadedFile("a.png", picture()), **hosts)
    printed = ("projector", "standings", "prizes", "certificates", "regulations", "table_cards")
    for name in ("public:tournament", *(f"wall:{each}" for each in printed)):
        text = page(client, name, tournament)
        assert all(
            each in text for each in (tournament.logo_url, "City &lt;Union", "The Library", "A Bakery")
        ), name
    stored = client.get(tournament.logo_url).content
    assert (Image.open(io.BytesIO(stored)).size, b"<script>" in stored) == ((600, 150), False)
    save(client, tournament, "hosts", sponsor="")
    assert tournament.logo
    save(client, tournament, "hosts", remove_logo="on")
    assert 'event-logo" src' not in page(client, "public:tournament", tournament)


def test_the_api_sets_a_logo_and_a_copy_has_it(club, organiser):
    script = Script(issue_token(club, "tests", by=organiser))
    path = f"tournaments/{make_tournament(club, 0, slug='cup').slug}/"
    url = script.post(f"{path}logo/", image=base64.b64encode(picture()).decode())["logo_url"]
    assert url.endswith(".png")
    assert script.post("tournaments/", copy_of="cup")["logo_url"] == url
    assert script.refusal("post", f"{path}logo/", {"image": "AAAA"})[1] == "not_a_picture"
    assert script.refusal("post", f"{path}logo/", {"image": "图"})[0] == 400
    assert script.refusal("patch", path, {"logo": "0" * 32})[0] == 400
    assert script.patch(path, logo="")["logo_url"] is None


def test_a_replaced_logo_is_deleted_once_nothing_can_show_it(club, settings, tmp_path):
    def give(tournament, width):
        for file in tmp_path.glob("logos/*"):
            os.utime(file, (0, 0))
        return update_tournament(tournament, by=SYSTEM, logo=store_logo(io.BytesIO(picture((width, 9))))).logo

    settings.MEDIA_ROOT = tmp_path
    over, coming = make_tournament(club, 2, slug="over"), make_tournament(club, 2, slug="coming")
    in_template = give(over, 1)
    save_template(Tournament.objects.get(pk=over.pk), "Weekly", by=SYSTEM)
    _replaced, in_use = give(over, 2), give(over, 3)
    play_to_the_end(over)
    kept = {in_template, in_use, give(coming, 4), give(coming, 5), give(coming, 6)}
    assert {file.stem for file in tmp_path.glob("logos/*")} == kept


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_logo(tmp_path):
    digest = store_logo(io.BytesIO(picture()))
    call_command("backup", tmp_path / "copy.zip")
    assert any(
        name.endswith(f"logos/{digest}.png") for name in zipfile.ZipFile(tmp_path / "copy.zip").namelist()
    )


def test_club_totals_are_live_everywhere_once_they_are_asked_for(club, organiser, client):
    tournament = make_tournament(club, 2)
    table = open_tables(start_next_round(tournament))[0]
    assert "Club totals appear" in page(client, "public:clubs", tournament)
    record_result(table, win_for(0), by=SYSTEM)
    standings = reverse("api:standings", args=[tournament.slug])
    assert client.get(standings).json()["club_table"] is None
    assert 'data-kind="clubs"' not in page(client, "wall:projector", tournament)
    client.force_login(organiser)
    assert "none higher" in save(client, tournament, "club-totals", points="1 2").text
    save(client, tournament, "club-totals", is_live="on", points="１０，6.5")
    rows = [["1", "宿城区", "10", "1"], ["2", "宿豫区", "6.5", "2"]]
    assert client.get(standings).json()["club_table"]["rows"] == rows
    cells = "|".join(cell for row in rows for cell in row)
    for name in ("public:clubs", "wall:projector", "wall:prizes"):
        assert cells in re.sub(r"(\s*<[^>]*>\s*)+", "|", page(client, name, tournament)), name


@pytest.mark.parametrize(
    ("name", "shown"), [("迎春杯", "在“迎春杯”中"), ("“迎春杯”掼蛋赛", "在“迎春杯”掼蛋赛中")]
)
@pytest.mark.slow
def test_a_certificate_does_not_nest_quotation_marks(club, organiser, client, name, shown):
    tournament = play_to_the_end(make_tournament(club, 2, name=name))
    client.force_login(organiser)
    assert shown in page(client, "wall:certificates", tournament, accept_language="zh-hans")


def test_a_start_time_names_its_zone(club, organiser, client):
    tournament = make_tournament(club, 2, time_zone="Pacific/Auckland")
    schedule_round(draw_round(tournament, by=SYSTEM), timezone.now() + timedelta(hours=2), by=SYSTEM)
    client.force_login(organiser)
    for name in ("public:tournament", "wall:projector", "console:dashboard"):
        assert "Pacific/Auckland" in page(client, name, tournament), name
