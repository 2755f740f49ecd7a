"""Taking out of a page whatever needs the server."""

from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone

_NEEDS_THE_SERVER = (
    "form, button, meta[name=htmx-config], .site-header nav, .site-footer > *, .share, #pushes,"
    " .for-entrants, span:has(> [data-countdown]), span:has(> [data-ends-at])"
)
# Finds a name and follows a line on the chart. It imports nothing, as file:// allows no modules.
_STANDALONE_SCRIPT = "public/public.js"
# Any other may hold a token or a socket's address.
_KEPT_DATA = {"data-entry", "data-findable", "data-mine"}


def without_the_server(html: bytes) -> BeautifulSoup:
    page = BeautifulSoup(html.decode(), "html.parser")
    for tag in page.select(_NEEDS_THE_SERVER):
        tag.extract()
    for tag in page.find_all(True):
        tag.attrs = {
            name: value
            for name, value in tag.attrs.items()
            if name in _KEPT_DATA or not name.startswith(("data-", "hx-"))
        }
        if tag.name == "script":
            if static_name(str(tag.get("src", ""))) == _STANDALONE_SCRIPT:
                tag.attrs = {"src": tag["src"], "defer": ""}
            else:
                tag.extract()
    return page


def drop_link(link: Tag, *, is_a_name: bool) -> None:
    """A name stays as plain text. A tab, a button or an offer to print goes."""
    if is_a_name and "button" not in link.get_attribute_list("class") and not link.find_parent("nav"):
        link.name = "g" if link.find_parent("svg") else "span"
        del link["href"]
    else:
        link.extract()


def saved_note() -> str:
    return render_to_string("archive/saved.html", {"now": timezone.now()})


def static_name(address: str) -> str | None:
    path, prefix = urlsplit(address).path, static("")
    return path.removeprefix(prefix) if path.startswith(prefix) else None


def static_file(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
