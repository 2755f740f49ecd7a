import re

import pytest
from django.core import serializers

from accounts.clubs import assign_role, create_club
from accounts.models import Role
from tests.support.api import Script
from tests.support.people import member
from tests.support.tournaments import make_tournament, start_next_round
from tournaments.api.models import Token

PAGE = "/clubs/xichu/api/"


def test_a_token_is_shown_once_kept_hashed_and_revoked(client, organiser):
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    (secret,) = re.findall(r"gd_\w+", client.post(PAGE, {"name": "website"}).text)
    assert secret[3:-4] not in client.get(PAGE).text + serializers.serialize("json", Token.objects.all())
    assert Script(secret).get("token/")["club"]["slug"] == "xichu"
    assert Token.objects.get().last_used_at
    client.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    assert Script(secret).refusal("get", "tournaments/") == (401, "bad_token")


def test_only_the_clubs_organisers_manage_tokens(client, referee, secret):
    assert client.get(PAGE).status_code == 302
    referee.is_superuser = True
    referee.save()
    other = create_club("Other", actor=referee)
    client.force_login(referee, "django.contrib.auth.backends.ModelBackend")
    revoke = f"{Token.objects.get().pk}/revoke/"
    assert [client.post(path, {"name": "x"}).status_code for path in (PAGE, PAGE + revoke)] == [403, 403]
    client.post(f"/clubs/{other.slug}/api/{revoke}")
    assert Token.objects.count() == 1


@pytest.mark.parametrize("role", [Role.REFEREE, None])
def test_a_token_dies_with_the_role_for_good(script, club, organiser, role):
    successor = member(club, "successor", Role.ORGANISER)
    assign_role(club, organiser, role, actor=successor)
    assign_role(club, organiser, Role.ORGANISER, actor=successor)
    assert script.refusal("get", "token/") == (401, "bad_token")


def test_a_token_is_limited_to_its_club_though_its_maker_runs_another(script, organiser):
    other = create_club("Other", actor=organiser)
    tournament = make_tournament(other, 4, slug="theirs")
    make_tournament(other, 0, slug="hidden", visibility="private")
    match = start_next_round(tournament).pairings.first()
    assert script.get("tournaments/theirs/")["club"]["slug"] == "other"
    for method, path in [
        ("patch", "tournaments/theirs/"),
        ("post", f"tournaments/theirs/matches/{match.pk}/result/"),
        ("get", "tournaments/theirs/rounds/1/draw/"),
        ("get", "tournaments/theirs/penalties/"),
        ("get", "clubs/other/members/"),
    ]:
        assert script.refusal(method, path) == (403, "forbidden")
    assert script.refusal("get", "tournaments/hidden/") == (404, "not_found")
    script.post("tournaments/", name="Ours", slug="ours")
    assert script.refusal("post", f"tournaments/ours/matches/{match.pk}/result/") == (404, "not_found")
    stranger = {"id": str(match.first.members[0].user.public_id)}
    assert script.refusal("post", "tournaments/ours/entries/", {"players": [stranger, "甲"]}) == (
        400,
        "invalid",
    )


def test_no_write_works_with_only_a_session(visitor, club, organiser):
    make_tournament(club, 0, slug="cup")
    visitor.client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    ids = {"members/{id}": f"members/{organiser.public_id}", "clubs/{slug}": "clubs/xichu", "{slug}": "cup"}
    writes = [
        (
            method,
            re.sub(r"(members/|clubs/)?{\w+}", lambda found: ids.get(found[0], "1"), path).removeprefix(
                "/api/v1/"
            ),
        )
        for path, operations in visitor.get("schema/")["paths"].items()
        for method in operations.keys() - {"get"}
    ]
    assert len(writes) > 30
    assert {visitor.refusal(*write) for write in writes} == {(401, "not_authenticated")}
    assert visitor.send("post", "tournaments/")["WWW-Authenticate"] == "Bearer"
