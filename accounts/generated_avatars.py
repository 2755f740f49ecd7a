"""The picture of someone who has uploaded none: an initial on a colour."""

import functools
from urllib.parse import quote

from django.template.loader import render_to_string
from django.urls import resolve

from accounts.avatars import COLOURS


def svg_of(colour: int, glyph: int) -> str:
    return render_to_string("accounts/avatar.svg", {"colour": COLOURS[colour], "glyph": chr(glyph)})


@functools.lru_cache(maxsize=4096)
def inlined(avatar_url: str) -> str:
    """A generated picture as a `data:` URL, which spares a whole hall a request each. A photo's URL stays."""
    found = resolve(avatar_url)
    if found.url_name != "default_avatar":
        return avatar_url
    return "data:image/svg+xml," + quote(svg_of(**found.kwargs).strip(), safe=' =/:"')
