import io
import json
import re
import zipfile

import openpyxl
import pytest
from django.contrib.auth.models import AnonymousUser

from accounts.actors import SYSTEM
from accounts.anonymising import anonymise_self
from accounts.links import issue_links
from accounts.models import User
from accounts.people import update_profile
from games.engine.transcripts import judge, parse_transcript
from games.replay.proof import check_record
from tests.support.tables import get_ready, play_hand, play_moves
from tests.support.tournaments import make_tournament, play_round, start_next_round, win_for
from tournaments.models import Pairing
from tournaments.referee.services.calls import call_referee
from tournaments.scorekeeping import services as sheets
from tournaments.scorekeeping.selectors import Phone
from tournaments.services.draws import draw_round
from tournaments.services.penalties import penalise
from tournaments.services.tournaments import update_tournament

CUP = "tournaments/cup/"


def every_read(reader, tournament, person):
    """The reply to each GET in the schema, by path."""
    ids = {
        "entries": tournament.entries.first().pk,
        "matches": Pairing.objects.first().pk,
        "players": person.public_id,
        "members": person.public_id,
    }
    replies = {}
    for path, operations in reader.get("schema/")["paths"].items():
        if "get" in operations:
            path = path.replace("clubs/{slug}", "clubs/xichu").replace("{slug}", tournament.slug)
            path = re.sub(r"(\w+)/{\w+}", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", path)
            replies[path] = reader.client.get(path)
    return replies


def text_of(replies):
    return " ".join(_text_in(path, reply.content) for path, reply in replies.items())


def _text_in(name, content):
    file = io.BytesIO(content)
    if not zipfile.is_zipfile(file):
        return content.decode(errors="replace")
    if name.endswith("xlsx"):
        return str(list(openpyxl.load_workbook(file).active.values))
    with zipfile.ZipFile(file) as archive:
        return " ".join(_text_in(each, archive.read(each)) for each in archive.namelist())


def test_who_lists_and_reads_each_visibility(visitor, script, club, organiser):
    for visibility in ("public", "unlisted", "private"):
        make_tournament(club, 0, slug=visibility, name=visibility, visibility=visibility)
    visitor.client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    assert [row["slug"] for row in visitor.rows("tournaments/?club=xichu")] == ["public"]
    assert visitor.rows("tournaments/?search=private") == []
    assert len(script.rows("tournaments/")) == 3
    assert visitor.get("tournaments/unlisted/") == script.get("tournaments/unlisted/")
    assert "private" in script.send("get", "tournaments/private/")["Cache-Control"]
    assert (
        visitor.send("get", "tournaments/private/").content == visitor.send("get", "tournaments/no/").content
    )


@pytest.mark.slow
def test_a_tournament_that_turns_private_leaves_nothing_behind(visitor, script, club, players):
    tournament = make_tournament(club, 4, slug="cup", people=players, format="knockout")
    play_round(tournament)
    assert players[0].name in text_of(every_read(visitor, tournament, players[0]))
    update_tournament(tournament, by=SYSTEM, visibility="private")
    assert players[0].name in text_of(every_read(script, tournament, players[0]))
    replies = every_read(visitor, tournament, players[0])
    found = [path for path, reply in replies.items() if reply.status_code not in (401, 404)]
    assert found == ["/api/v1/clubs/", "/api/v1/signing-keys/", "/api/v1/tournaments/"]
    assert [replies[path].json()["count"] for path in found] == [0, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "knockout", "groups_knockout"])
def test_a_draft_changes_nothing_that_the_public_reads(visitor, script, club, players, format):
    tournament = make_tournament(club, 8, slug="cup", format=format)
    paths = [CUP + path for path in ("", "rounds/", "rounds/1/", "matches/", "standings/", "bracket/")]
    before = [visitor.send("get", path).json() for path in paths]
    match = draw_round(tournament, by=SYSTEM).pairings.first()
    assert [visitor.send("get", path).json() for path in paths] == before
    assert visitor.refusal("get", f"{CUP}matches/{match.pk}/") == (404, "not_found")
    assert visitor.refusal("get", f"{CUP}rounds/1/draw/") == (401, "not_authenticated")
    assert len(script.get(f"{CUP}rounds/1/draw/")["matches"]) == 4


def test_a_result_shows_only_once_it_is_confirmed(visitor, club):
    pairing = start_next_round(make_tournament(club, 4, slug="cup")).pairings.first()
    paths = [f"{CUP}matches/{pairing.pk}/", f"{CUP}standings/"]
    before = [visitor.get(path) for path in paths]
    sheets.submit(pairing, 0, Phone("east"), revision=0, final=win_for(0))
    # Or the kept replies would hide a leak.
    update_tournament(pairing.round.tournament, by=SYSTEM, venue="体育馆")
    assert [visitor.get(path) for path in paths] == before
    sheets.confirm(pairing, Phone("north"), revision=1)
    assert visitor.get(paths[0])["levels"] == ["K", "8"]


@pytest.mark.slow
def test_secrets_and_reasons_appear_nowhere(visitor, script, club, organiser, players):
    tournament = make_tournament(club, 4, slug="cup", people=players, seed=987654)
    players[0].email = "chen@example.org"
    players[0].save()
    link = issue_links(club, players, actor=organiser)[players[0].pk]
    pairing = start_next_round(tournament).pairings.first()
    call_referee(pairing, by=AnonymousUser(), topic="score", text="他们记错了")
    penalise(pairing.first, by=SYSTEM, reason="偷看", level_points=1)
    secrets = [
        link.path,
        link.code,
        pairing.token,
        "chen@",
        players[0].username,
        "他们记错了",
        "偷看",
        "987654",
    ]
    for reader in (visitor, script):
        text = text_of(every_read(reader, tournament, players[0]))
        assert [secret for secret in secrets if re.search(rf"(?<![\d.]){re.escape(secret)}", text)] == []


@pytest.mark.slow
@pytest.mark.parametrize("hide", ["mask", "anonymise"])
def test_a_hidden_name_is_nowhere_and_cannot_be_searched(visitor, script, club, players, hide):
    person = players[0]
    update_profile(person, name="Zelda Quill", is_masked=False)
    tournament = make_tournament(club, 4, slug="cup", people=players, format="knockout")
    entry = tournament.entries.first()
    script.patch(f"{CUP}entries/{entry.pk}/", name="Zelda Quill队")
    play_round(tournament)
    assert "Quill" in text_of(every_read(visitor, tournament, person))
    assert len(visitor.rows(f"{CUP}entries/?search=quill")) == 1
    points = [row["match_points"] for row in visitor.rows(f"{CUP}standings/")]
    if hide == "mask":
        update_profile(person, name=person.name, is_masked=True)
    else:
        anonymise_self(person)
    for reader in (visitor, script):
        assert "Quill" not in text_of(every_read(reader, tournament, person))
        assert reader.rows(f"{CUP}entries/?search=quill") == []
    assert [row["match_points"] for row in visitor.rows(f"{CUP}standings/")] == points
    # By its real name it would come after this one.
    script.patch(f"{CUP}entries/{tournament.entries.last().pk}/", name="Za")
    assert visitor.rows(f"{CUP}entries/?ordering=name")[0]["id"] == entry.pk


@pytest.mark.slow
def test_a_masked_player_who_was_replaced_stays_masked_in_the_entrys_name(visitor, script, club, players):
    for person, name in zip(players, ["张三", "张三丰"], strict=False):
        update_profile(person, name=name, is_masked=name == "张三")
    tournament = make_tournament(club, 2, slug="cup", people=players, format="knockout")
    start_next_round(tournament)
    entry = f"{CUP}entries/{tournament.entries.first().pk}/"
    script.patch(entry, name="张三丰和张三")
    substitution = ("post", f"{entry}substitute/", {"position": 1, "player": "王五"})
    script.call(*substitution, Idempotency_Key="a")
    update_profile(players[1], name="张三丰", is_masked=True)
    assert visitor.get(entry)["name"] == "张**和张**"
    assert "丰" not in text_of(every_read(visitor, tournament, players[0]))
    assert "丰" not in visitor.client.get("/t/cup/").text
    assert script.refusal(*substitution, Idempotency_Key="a") == (409, "already_done")


def test_a_private_tournaments_page_gives_its_club_the_files(client, club, players):
    update_profile(players[0], name="Zelda Quill", is_masked=True)
    play_round(make_tournament(club, 2, slug="cup", people=players, visibility="private"))
    client.force_login(players[1], "django.contrib.auth.backends.ModelBackend")
    links = re.findall(r'href="([^"]*standings\.\w+)"', client.get("/t/cup/").text)
    text = text_of({link: client.get(link) for link in links})
    assert (len(links), text.count("Z**"), "Quill" in text) == (2, 2, False)
    client.force_login(User.objects.create(username="stranger"), "django.contrib.auth.backends.ModelBackend")
    assert [client.get(link).status_code for link in links] == [404, 404]


@pytest.mark.slow
def test_hands_show_once_finished_and_allowed_and_never_live(visitor, script, club, players):
    tournament = make_tournament(club, 2, slug="cup", people=players, is_online=True, match_hands=1)
    pairing = start_next_round(tournament).pairings.get()
    match = f"{CUP}matches/{pairing.pk}/"
    get_ready(pairing.match)
    play_moves(pairing.match, 3)

    def assert_withheld(*paths):
        refusals = {reader.refusal("get", match + path) for reader in (visitor, script) for path in paths}
        assert refusals == {(403, "cards_withheld")}

    update_tournament(tournament, by=SYSTEM, public_hands=True)
    assert_withheld("hands/1/", "record/")
    assert script.rows(f"{match}hands/") == []
    play_hand(pairing.match)
    (hand,) = visitor.rows(f"{match}hands/")
    assert [hand["order"]] == visitor.get(match)["result"]["hands"]
    verdict = judge(parse_transcript(json.dumps(visitor.get(f"{match}hands/1/")["transcript"])))
    assert verdict.as_dict() == {"ok": True, "finished": True, "order": hand["order"]}
    proof = check_record(json.dumps(visitor.get(f"{match}record/")).encode())
    assert [proof.key] == [row["key"] for row in visitor.rows("signing-keys/")]
    assert visitor.refusal("get", f"{match}hands/2/") == (404, "not_found")
    update_tournament(tournament, by=SYSTEM, public_hands=False)
    assert_withheld("hands/", "hands/1/", "record/")


def test_a_refusal_masks_the_entry_that_it_names(script, club, players):
    update_profile(players[0], name="Zelda Quill", is_masked=True)
    plan = [{"system": "swiss", "groups": 2, "rounds": 1}]
    tournament = make_tournament(club, 4, slug="cup", people=players, plan=plan)
    own, other = tournament.entries.values_list("pk", flat=True)[:2]

    def assert_masked(path, **body):
        message = script.send("post", CUP + path, body).json()["error"]["message"]
        assert ("No. 1 (Z**" in message, "Quill" in message) == (True, False), message

    assert_masked("stages/1/groups/", groups=[[own], [own]])
    assert_masked("stages/1/groups/", paper="A: 1\nB: 1")
    assert_masked("rounds/", tables=[[own, own]])
    start_next_round(tournament)
    assert_masked("rounds/1/tables/", sides=[own, other])
