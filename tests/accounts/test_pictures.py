"""What cameras and scanners make, as an avatar and as a logo."""

import io

import pytest
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from accounts import avatars
from accounts.pictures import clean_picture
from core.errors import Refused
from tournaments.services.logos import logo_file, store_logo


def halves(mode, size, left, right, kind, **options):
    image, file = Image.new(mode, size, right), io.BytesIO()
    image.paste(Image.new(mode, (size[0] // 2, size[1]), left))
    image.save(file, kind, **options)
    return file


@pytest.fixture
def greys_stored(players):
    """The grey of the left and the right half, first in the avatar and then in the logo."""

    def greys_stored(file):
        avatars.set_avatar(players[0], file)
        for name in (str(players[0].avatar), logo_file(store_logo(file))):
            with default_storage.open(name) as stored:
                image = Image.open(stored).convert("L")
            yield from (image.getpixel((image.width * n // 4, image.height // 2)) for n in (1, 3))

    return lambda file: list(greys_stored(file))


@pytest.mark.slow
def test_a_64_megapixel_photo_is_taken_and_never_decoded_whole(greys_stored):
    photo, decoded = halves("L", (9248, 6936), 40, 200, "JPEG"), []
    photo.write(bytes(22 * 2**20))  # As large as a real one.
    assert greys_stored(photo) == pytest.approx([40, 200, 40, 200], abs=2)
    clean_picture(photo, 256, lambda image, size: decoded.append(image.size) or ImageOps.fit(image, size))
    assert decoded == [(9248 // 8, 6936 // 8)]


def test_a_jpeg_past_the_limit_is_refused_by_its_header():
    header = halves("L", (258, 258), 0, 0, "JPEG").getvalue().replace(b"\1\2\1\2", (8100).to_bytes(2) * 2, 1)
    with pytest.raises(Refused, match="too many pixels"):
        clean_picture(io.BytesIO(header), 256, ImageOps.fit)


@pytest.mark.parametrize(("options", "left"), [({}, 40), ({"transparency": 40 * 257}, 255)])
def test_16_bit_grey_keeps_its_shades(greys_stored, options, left):
    scan = halves("I;16", (400, 400), 40 * 257, 200 * 257, "PNG", **options)
    assert greys_stored(scan) == pytest.approx([left, 200, left, 200], abs=2)
