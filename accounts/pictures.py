"""Reading a picture that somebody has uploaded."""

import struct
import threading
from collections.abc import Callable
from typing import IO

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from core.errors import Refused

# A camera's "64 megapixels" are a few more: 9248 by 6936, or 9280 by 6944.
_MAX_PIXELS = 65_000_000
_MAX_DECODED_PIXELS = 16_000_000
# One picture at a time, so that memory does not grow with the number of people who upload at once.
_decoding = threading.Lock()


def clean_picture(
    upload: IO[bytes], pixels: int, resize: Callable[[Image.Image, tuple[int, int]], Image.Image]
) -> Image.Image:
    """Upright, on white and with no metadata. `resize` fits it to a square of so many `pixels` a side."""
    too_large = Refused("too_many_pixels", _("That picture has too many pixels. Choose a smaller one."))
    try:
        with _decoding, Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            declared_pixels = image.width * image.height
            # A JPEG can be decoded at an eighth of its size, so a phone's photo fits the decoding limit.
            image.draft("RGB", (pixels, pixels))
            if declared_pixels > _MAX_PIXELS or image.width * image.height > _MAX_DECODED_PIXELS:
                raise too_large
            small = resize(_in_rgba(image), (pixels, pixels))
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, struct.error) as error:
        raise Refused(
            "not_a_picture", _("That file is not a whole JPEG, PNG, WebP or GIF picture.")
        ) from error
    # A new image carries none of the old one's metadata, such as where it was taken.
    clean = Image.new("RGB", small.size, "white")
    clean.paste(small, mask=small)
    # Copy only the orientation tag: Pillow fails on damaged EXIF tags when it rewrites them.
    clean.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(clean, in_place=True)
    return clean


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode != "I;16":
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey at 255, which leaves nearly all of it white.
    grey = image.point(lambda level: level / 256).convert("L")
    if "transparency" in image.info:
        grey.info["transparency"] = image.info["transparency"] // 256
    return grey.convert("RGBA")
