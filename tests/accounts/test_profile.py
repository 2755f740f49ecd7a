import io
import random

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from PIL import Image

from accounts import anonymising, avatars, clubs, people
from accounts.models import Membership, User
from accounts.signals import person_anonymised
from core.errors import Refused


def served(client, person):
    return Image.open(io.BytesIO(client.get(avatars.avatar_url(person)).content))


def test_a_photo_is_turned_upright_and_stripped(client, players):
    photo, exif, file = Image.new("RGB", (600, 600), "blue"), Image.Exif(), io.BytesIO()
    photo.paste("red", (0, 0, 300, 600))
    exif.update({0x0112: 6, 0x010F: "Secret Camera"})
    photo.save(file, "JPEG", exif=exif, comment="Secret place")
    avatars.set_avatar(players[0], file)
    response = client.get(avatars.avatar_url(players[0]))
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")
    assert b"Secret" not in response.content
    image = served(client, players[0])
    assert image.size == (256, 256)
    assert [image.getpixel((200, y))[0] > 200 for y in (30, 220)] == [True, False]


@pytest.mark.parametrize(
    ("kind", "mode", "size"),
    [
        ("PNG", "LA", (1, 900)),
        ("GIF", "P", (9, 9)),
        ("WEBP", "RGBA", (300, 20)),
        ("JPEG", "CMYK", (50, 50)),
        ("JPEG", "L", (6000, 4000)),
    ],
)
def test_usual_pictures_are_taken(client, players, picture, kind, mode, size):
    avatars.set_avatar(players[0], picture(size, kind, mode, 0))
    assert served(client, players[0]).format == "JPEG"


def test_a_new_photo_gets_a_new_address_and_the_old_goes(
    client, players, picture, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for person in players[:2]:
            avatars.set_avatar(person, picture())
        old = avatars.avatar_url(players[0])
        for _ in range(2):
            avatars.set_avatar(players[0], picture(colour="blue"))
    addresses = [old, *map(avatars.avatar_url, players[:2])]
    assert [client.get(address).status_code for address in addresses] == [404, 200, 200]


def test_bad_uploads_name_the_cause_and_keep_the_old_photo(players, client_of, picture):
    client = client_of(players[0])
    client.post("/profile/avatar/", {"avatar": picture()})
    kept = User.objects.get(pk=players[0].pk).avatar.name
    for upload, cause in [
        (io.BytesIO(b"<svg onload='alert(1)'/>"), "not a whole"),
        (io.BytesIO(picture().read()[:200]), "not a whole"),
        (picture(kind="TIFF"), "not a whole"),
        (picture((5000, 5000), mode="1", colour=0), "too many pixels"),
        (io.BytesIO(bytes(31 * 2**20)), "at most 30 MB"),
        ("", "Choose a picture"),
    ]:
        assert cause in client.post("/profile/avatar/", {"avatar": upload}, follow=True).text
    assert User.objects.get(pk=players[0].pk).avatar.name == kept != ""
    client.post("/profile/avatar/", {"remove": ""})
    assert not User.objects.get(pk=players[0].pk).avatar


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_damaged_picture_is_taken_or_refused_but_never_a_crash(kind):
    chance, file, exif, refused = random.Random(1), io.BytesIO(), Image.Exif(), 0
    exif.update({0x0112: 6, 0x010F: "Camera", 0x011A: 72.0})
    Image.new("RGB", (20, 20)).save(file, kind, exif=exif)
    for _ in range(50):
        damaged = bytearray(file.getvalue())
        damaged[chance.randrange(min(150, len(damaged)))] = chance.randrange(256)
        try:
            avatars._reencoded(io.BytesIO(damaged))
        except Refused:
            refused += 1
    assert 0 < refused < 50


def test_an_upload_needs_the_csrf_token(players, picture):
    client = Client(enforce_csrf_checks=True)
    client.force_login(players[0])
    assert client.post("/profile/avatar/", {"avatar": picture()}).status_code == 403


def test_masking_hides_the_initial_and_the_photo(client, players, client_of, picture):
    person = players[0]
    assert ">陈<" in client.get(avatars.avatar_url(person)).text
    avatars.set_avatar(person, picture())
    client_of(person).post("/profile/", {"name": "张三丰", "is_masked": "on"})
    person.refresh_from_db()
    assert person.public_name == "张**"
    assert ">♠<" in client.get(avatars.avatar_url(person)).text


@pytest.mark.parametrize("name", ["8-65", "0-0", "0-55296", "0-1114112", f"0-{10**30}"])
def test_an_impossible_default_avatar_is_not_found(client, name):
    assert client.get(f"/avatars/{name}.svg").status_code == 404


def test_anonymising_leaves_the_name_nowhere(
    client, club, organiser, players, client_of, picture, who, django_capture_on_commit_callbacks
):
    person, public_id = players[0], players[0].public_id
    people.set_credentials(person, username="chendong", password="x")
    avatars.set_avatar(person, picture())
    photo, phone = person.avatar.name, client_of(person)
    client.post("/login/", {"username": "chendong", "password": "wrong"})
    LogEntry.objects.log_actions(organiser.pk, [person], CHANGE)
    with django_capture_on_commit_callbacks(execute=True):
        client_of(organiser).post(f"/clubs/{club.slug}/members/{public_id}/anonymise/")
    people.update_profile(person, name="陈东", is_masked=False)
    everything = serializers.serialize(
        "json", [row for m in apps.get_models() for row in m._base_manager.all()]
    )
    assert [word in everything for word in ("林北", "陈东", "chendong")] == [True, False, False]
    person.refresh_from_db()
    assert (person.public_id, person.has_password, who(phone)) == (public_id, False, None)
    assert str(person).startswith("Player ")
    assert not default_storage.exists(photo)


def test_a_player_anonymises_themselves(client, link):
    client.post(link.path)
    assert "cannot be undone" in client.get("/profile/anonymise/").text
    client.post("/profile/anonymise/")
    assert User.objects.get(pk=link.user_id).is_anonymised
    assert client.post(link.path).status_code == 404


def test_a_failure_in_another_app_undoes_it_all(players):
    def fail(person, **kwargs):
        raise OSError(person.is_anonymised)

    person_anonymised.connect(fail)
    try:
        with pytest.raises(OSError, match="True"):
            anonymising.anonymise_self(players[0])
    finally:
        person_anonymised.disconnect(fail)
    assert User.objects.get(pk=players[0].pk).name == "陈东"


def test_who_may_not_be_anonymised(club, organiser, referee, players):
    Membership.objects.create(club=clubs.create_club("Other", actor=organiser), user=players[0])
    for person in (referee, players[0]):
        with pytest.raises(Refused, match="by themselves"):
            anonymising.anonymise_member(club, person, actor=organiser)
    with pytest.raises(Refused, match="only owner"):
        anonymising.anonymise_self(User.objects.create_superuser("owner"))


@pytest.mark.parametrize(("typed", "kept"), [("陈小东", "陈小东"), (" ", "陈东")])
def test_a_photo_is_saved_with_the_name_beside_it(client_of, players, picture, typed, kept):
    data = {"name": typed, "avatar": picture()}
    page = client_of(players[0]).post(reverse("accounts:change_avatar"), data, follow=True)
    players[0].refresh_from_db()
    assert (players[0].name, bool(players[0].avatar)) == (kept, True)
    assert ("Your name was not changed" in page.text) == (typed != kept)
