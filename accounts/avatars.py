"""Profile pictures. The picture at a URL never changes, so browsers can cache it forever."""

import functools
import hashlib
import io
import struct
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from accounts.models import User
from core.errors import Refused

LARGEST_UPLOAD_MB = 10
COLOURS = ("#1b7a57", "#17558f", "#a3402f", "#7a5200", "#6b3f94", "#0f6f7a", "#9c2f62", "#4d5f1c")

_SIZE_PIXELS = 256
_MAX_PIXELS = 64_000_000
_MAX_DECODED_PIXELS = 16_000_000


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
    too_large = Refused("too_many_pixels", _("That picture has too many pixels. Choose a smaller one."))
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            declared_pixels = image.width * image.height
            # A JPEG can be decoded at an eighth of its size, so a phone's photo fits the decoding limit.
            image.draft("RGB", (_SIZE_PIXELS, _SIZE_PIXELS))
            if declared_pixels > _MAX_PIXELS or image.width * image.height > _MAX_DECODED_PIXELS:
                raise too_large
            square = ImageOps.fit(image.convert("RGBA"), (_SIZE_PIXELS, _SIZE_PIXELS))
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, struct.error) as error:
        raise Refused(
            "not_a_picture", _("That file is not a whole JPEG, PNG, WebP or GIF picture.")
        ) from error
    # A new image carries none of the old one's metadata, such as where it was taken.
    clean = Image.new("RGB", square.size, "white")
    clean.paste(square, mask=square)
    # Copy only the orientation tag: Pillow fails on damaged EXIF tags when it rewrites them.
    clean.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(clean, in_place=True)
    output = io.BytesIO()
    clean.save(output, "JPEG", quality=85)
    return output.getvalue()
