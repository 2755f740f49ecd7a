"""A tournament as one HTML file. It has no script and no link, since a chat's preview may allow neither."""

import base64
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from django.template.loader import render_to_string
from django.urls import resolve, reverse

from tournaments.archive.services._fetching import fetch
from tournaments.archive.services._markup import (
    drop_link,
    saved_note,
    static_file,
    static_name,
    without_the_server,
)
from tournaments.models import Tournament
from tournaments.selectors.tournaments import rounds_of

# The chart needs a script, and an entry's page only repeats the rounds.
_TABS = ("tournament", "clubs", "prizes", "fixtures", "bracket", "cross_table", "about")


class _Section(NamedTuple):
    title: str
    html: str


def one_page(tournament: Tournament) -> bytes:
    first = _page_at(tournament.get_absolute_url())
    parts = []
    for tab in first.select(".event-tabs a"):
        route = resolve(str(tab["href"])).view_name
        if route == "public:pairings":
            parts += [
                (str(round), reverse("public:round", args=[tournament.slug, round.number]))
                for round in rounds_of(tournament)
            ]
        elif route == "duplicate:boards":
            parts += [
                (f"{tab.text} · {round}", reverse("duplicate:round", args=[tournament.slug, round.number]))
                for round in rounds_of(tournament)
                if round.has_started
            ]
        elif route.removeprefix("public:") in _TABS:
            parts.append((tab.text, str(tab["href"])))
    styles: dict[str | None, None] = {}
    sections = []
    for title, address in parts:
        page = _page_at(address)
        styles |= dict.fromkeys(
            static_name(str(link["href"])) for link in page.select("link[rel=stylesheet]")
        )
        sections.append(_Section(title, _region(page, "board")))
    context = {
        "tournament": tournament,
        "styles": [static_file(name).decode() for name in (*styles, "archive/one-page.css") if name],
        "heading": _region(first, "heading"),
        "sections": sections,
        "note": saved_note(),
    }
    return render_to_string("archive/one_page.html", context).encode()


def _page_at(address: str) -> BeautifulSoup:
    return without_the_server(fetch(address) or b"")


def _region(page: BeautifulSoup, name: str) -> str:
    region = page.find(id=name)
    if not isinstance(region, Tag):
        return ""
    for nav in region.find_all("nav"):
        nav.extract()
    for link in region.find_all("a", href=True):
        drop_link(link, is_a_name="/entries/" in link["href"])
    for logo in region.find_all("img"):
        logo["src"] = "data:image/png;base64," + base64.b64encode(fetch(str(logo["src"])) or b"").decode()
    return region.decode_contents()
