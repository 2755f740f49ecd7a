"""Events' logos. A file is named by its content, so that copies and templates of an event can share it."""

import hashlib
import io
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from PIL import Image

from accounts.avatars import LARGEST_UPLOAD_MB
from accounts.pictures import clean_picture
from core.errors import Refused

_PIXELS = 600


def logo_file(digest: str) -> str:
    return f"logos/{digest}.png"


def store_logo(upload: IO[bytes]) -> str:
    """Returns the value for a tournament's `logo`. Nothing shows the picture until that is set."""
    if upload.seek(0, io.SEEK_END) > LARGEST_UPLOAD_MB * 2**20:
        raise Refused("too_large", _("A picture may be at most %(size)d MB.") % {"size": LARGEST_UPLOAD_MB})
    upload.seek(0)
    output = io.BytesIO()
    clean_picture(upload, _PIXELS, _shrunk).save(output, "PNG", optimize=True)
    digest = hashlib.sha256(output.getvalue()).hexdigest()[:32]
    if not default_storage.exists(logo_file(digest)):
        default_storage.save(logo_file(digest), ContentFile(output.getvalue()))
    return digest


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    image.thumbnail(size)
    return image
