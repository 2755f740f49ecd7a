import io
import json
import posixpath
import re
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from django.urls import reverse

from core.errors import Refused
from tests.support.tournaments import make_tournament, start_next_round
from tests.support.world import World
from tournaments.api.tokens import issue_token
from tournaments.archive import services
from tournaments.archive.services import _json, _saving
from tournaments.models import Tournament

pytestmark = pytest.mark.slow


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as files:
        assert len(set(files.namelist())) == len(files.namelist())
        return {name: files.read(name) for name in files.namelist()}


def text_of(files):
    return b"".join(files.values()).decode(errors="replace")


def beside(file, address):
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), address.partition("#")[0] or "."))


def assert_stands_alone(files):
    for name in (name for name in files if name.endswith(".html")):
        page = BeautifulSoup(files[name], "html.parser")
        assert not page.select("form, button, script[type=module]"), name
        for tag in page.select("[href]:not([href^='#']), [src]"):
            assert beside(name, tag.get("href") or tag["src"]) in files, (name, tag)
    assert not re.findall(r"/ws/|localhost|testserver|(?i:csrf)", text_of(files))


def test_a_club_has_the_json_of_the_api_and_only_what_is_public(client, club, season, organiser, monkeypatch):
    monkeypatch.setattr(_json, "_LARGEST_PAGE", 3)
    client.force_login(organiser)
    files = unzipped(client.get(reverse("archive:club", args=[club.slug])).content)
    assert_stands_alone(files)
    assert not re.findall("陈东|内部赛|unlisted", text_of(files))
    assert "陈**" in files["t/cup/index.html"].decode()
    home, api = f"clubs/{club.slug}", f"api/v1/clubs/{club.slug}"
    assert {
        *("t/cup/after-1.html", "t/cup/rounds/1/index.html", "t/cup/entries/4/index.html"),
        *("t/cup/bracket/index.html", "t/cup/prizes/index.html", "api/v1/tournaments/cup/standings.xlsx"),
        *(f"{home}/ladder/index.html", f"{home}/series/league/index.html", "index.html"),
        *(f"{api}/ladder/index.json", f"{api}/series/league/standings/index.json"),
        *(f"api/v1/tournaments/cup/{name}/index.json" for name in ("standings", "matches", "entries")),
        "api/v1/tournaments/cup/standings/after_round-2.json",
    } <= set(files)
    assert [
        sum(name.startswith(each) for name in files) for each in (f"{home}/ladder/players", f"{api}/players")
    ] == [8, 8]

    client.logout()
    for name in (name for name in files if name.endswith(".json")):
        folder, _, query = name.removesuffix(".json").rpartition("/")
        saved = json.loads(files[name])
        live = client.get(f"/{folder}/?{'' if query == 'index' else query.replace('-', '=')}").json()
        for row in (saved, *saved.get("results", ())):
            if "url" in row:
                target = beside(name, row["url"])
                assert target in files
                row["url"] = f"http://testserver/{target.removesuffix('index.json')}"
        assert saved == live, name


def test_a_busy_day_gives_no_secret_away(club):
    world = World(club)
    files = unzipped(services.club_site(club).content)
    assert_stands_alone(files)
    assert "t/cup/boards/1/index.html" in files
    for slug in ("online", "cup"):
        files[slug] = services.tournament_page(Tournament.objects.get(slug=slug)).content
    assert world.secrets_in(text_of(files)) == {}
    assert world.live.match.key not in b"".join(files[name] for name in files if ".json" not in name).decode(
        errors="replace"
    )


def test_an_unlisted_tournament_is_saved_alone_in_the_organisers_language(client, club, organiser):
    make_tournament(club, 2, slug="other")
    start_next_round(
        make_tournament(club, 2, slug="own", name="<b>杯</b>", visibility="unlisted", match_minutes=60)
    )
    client.force_login(organiser)
    files = unzipped(client.get("/manage/own/archive.zip", headers={"Accept-Language": "zh-TW"}).content)
    assert_stands_alone(files)
    assert not [name for name in files if "other" in name or name.startswith("clubs")]
    for content in (files["index.html"], client.get("/manage/own/archive.html").content):
        page = BeautifulSoup(content, "html.parser")
        assert page.h1.text == "<b>杯</b>"
        # The round's clock would be a label with no time.
        assert [tag.get("class") for tag in page.select(".event-state span")] == [["badge", "success"]]
        assert page.select_one("meta[name=robots]")["content"] == "noindex, nofollow"
    assert b'lang="zh-hant"' in files["index.html"]


def test_refusals_say_why(client, club, organiser, monkeypatch):
    tournament = make_tournament(club, 3, slug="own", visibility="private")
    client.force_login(organiser)
    for kind in ("zip", "html"):
        assert (
            "for club members only. To save it" in client.get(f"/manage/own/archive.{kind}", follow=True).text
        )
    assert "no public tournament" in client.get(f"/clubs/{club.slug}/archive.zip", follow=True).text
    tournament = make_tournament(club, 3)
    with _saving._one_at_a_time, pytest.raises(Refused, match="Another copy"):
        services.tournament_site(tournament)
    monkeypatch.setattr(_saving, "MAX_ENTRIES", 2)
    with pytest.raises(Refused, match=r"at most 2 entries .* would have 3"):
        services.club_site(club)


def test_the_api_saves_whatever_its_limit_on_requests(client, club, organiser, settings):
    make_tournament(club, 2, slug="own")
    rates = {"address": "1/minute", "token": "100/minute"}
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"DEFAULT_THROTTLE_RATES": rates}
    headers = {"Authorization": f"Bearer {issue_token(club, 'script', by=organiser)}"}
    for path in ("tournaments/own", f"clubs/{club.slug}"):
        files = unzipped(client.get(f"/api/v1/{path}/archive.zip", headers=headers).content)
        assert json.loads(files["api/v1/tournaments/own/entries/index.json"])["count"] == 2
    assert "迎春杯" in client.get("/api/v1/tournaments/own/archive.html", headers=headers).text


def test_the_command_writes_a_new_file(club, tmp_path):
    make_tournament(club, 2, slug="own")
    call_command("archive", tmp_path / "own.html", "--tournament=own", "--language=zh-hans")
    assert 'lang="zh-hans"' in (tmp_path / "own.html").read_text(encoding="utf-8")
    call_command("archive", tmp_path / "club.zip", f"--club={club.slug}", "--language=en")
    assert b"Standings" in unzipped((tmp_path / "club.zip").read_bytes())["t/own/index.html"]
    for name, which, complaint in [
        ("own.html", "--tournament=own", "exists already"),
        ("club.html", f"--club={club.slug}", "end in .zip"),
        ("new.zip", "--tournament=none", "no tournament none"),
        ("missing/new.html", "--tournament=own", "could not be written"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            call_command("archive", tmp_path / name, which)
