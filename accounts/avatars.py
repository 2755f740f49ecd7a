"""Profile pictures. The picture at a URL never changes, so browsers can cache it forever."""

import functools
import hashlib
import io
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.urls import reverse
from PIL import ImageOps

from accounts.models import User
from accounts.pictures import clean_picture

LARGEST_UPLOAD_MB = 30  # A phone's 64-megapixel photo can be over 20 MB.
COLOURS = ("#1b7a57", "#17558f", "#a3402f", "#7a5200", "#6b3f94", "#0f6f7a", "#9c2f62", "#4d5f1c")

_SIZE_PIXELS = 256


def avatar_url(user: User) -> str:
    """Safe to show to anyone, and costs no query: a masked person gets neither photo nor initial."""
    if user.avatar and not user.is_masked:
        return photo_url(user)
    initial = "" if user.is_masked or user.is_anonymised else user.name[:1].upper()[:1]
    glyph = initial if initial.isalnum() else "♠"
    return _default_url(user.public_id.int % len(COLOURS), glyph)


@functools.lru_cache(maxsize=4096)
def _default_url(colour: int, glyph: str) -> str:
    return reverse("accounts:default_avatar", args=[colour, ord(glyph)])


def photo_url(user: User) -> str:
    """The uploaded picture, masked or not."""
    return reverse("accounts:avatar", args=[str(user.avatar).removeprefix("avatars/").removesuffix(".jpg")])


def set_avatar(person: User, upload: IO[bytes]) -> None:
    picture = _reencoded(upload)
    # With the person in the hash, no two people share a file that one of them may delete.
    name = f"avatars/{hashlib.sha256(person.public_id.bytes + picture).hexdigest()[:32]}.jpg"
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(picture))
    _replace(person, name)


def remove_avatar(person: User) -> None:
    _replace(person, "")


@transaction.atomic
def _replace(person: User, name: str) -> None:
    row = User.objects.select_for_update(no_key=True).filter(pk=person.pk)
    old, is_anonymised = row.values_list("avatar", "is_anonymised").get()
    stored = "" if is_anonymised else name
    row.update(avatar=stored)
    person.avatar = stored
    for unused in {old, name} - {stored, ""}:
        transaction.on_commit(functools.partial(default_storage.delete, unused), robust=True)


def _reencoded(upload: IO[bytes]) -> bytes:
    output = io.BytesIO()
    clean_picture(upload, _SIZE_PIXELS, ImageOps.fit).save(output, "JPEG", quality=85)
    return output.getvalue()
