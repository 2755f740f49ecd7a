"""Events' logos. A file is named by its content, so that copies and templates of an event can share it."""

import hashlib
import io
from contextlib import suppress
from datetime import timedelta
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image

from accounts.avatars import LARGEST_UPLOAD_MB
from accounts.pictures import clean_picture
from core.errors import Refused
from tournaments.models import ClubTemplate, Step, Tournament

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
    _delete_unused(keeping=digest)
    return digest


def _delete_unused(keeping: str) -> None:
    """Spares what an undo in an unfinished event can bring back, and what someone may be about to set."""
    used = {keeping, *Tournament.objects.values_list("logo", flat=True).distinct()}
    used.update(each.get("logo") for each in ClubTemplate.objects.values_list("settings", flat=True))
    steps = Step.objects.exclude(tournament__status=Tournament.Status.FINISHED)
    for step in steps.filter(undone_by=None, changes__icontains="logo"):
        used.update(before.get("logo", "") for _pk, before, _after in step.rows(Tournament) if before)
    for name in default_storage.listdir("logos")[1]:
        # Another request may be deleting it too.
        with suppress(OSError):
            is_old = default_storage.get_modified_time(f"logos/{name}") < timezone.now() - timedelta(days=1)
            if is_old and name.removesuffix(".png") not in used:
                default_storage.delete(f"logos/{name}")


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    image.thumbnail(size)
    return image
