"""The public pages as files that link to each other, found by following links from the first."""

import functools
import posixpath
import zlib
from collections import deque
from collections.abc import Callable, Collection, Mapping
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from django.urls import Resolver404, resolve

from tournaments.archive.services._fetching import fetch
from tournaments.archive.services._markup import (
    drop_link,
    saved_note,
    static_file,
    static_name,
    without_the_server,
)

# By route, the parameters that give a page of its own. A route that is not listed is left out.
_Routes = Mapping[str, tuple[str, ...]]
_OF_A_TOURNAMENT: _Routes = {
    "public:tournament": ("after",),
    "public:pairings": (),
    "public:round": (),
    "public:entry": (),
    "public:fixtures": (),
    "public:bracket": (),
    "public:cross_table": (),
    "public:chart": (),
    "public:clubs": (),
    "public:prizes": (),
    "public:about": (),
    "duplicate:boards": (),
    "duplicate:round": (),
    "duplicate:board": (),
    "api:standings-csv": (),
    "api:standings-xlsx": (),
}
_OF_A_CLUB: _Routes = {
    "clubs:home": ("page",),
    "ladder:club": ("season", "page"),
    # Not by season: there would be a page for every player in every season, most of them empty.
    "ladder:player": ("page",),
    "series:index": (),
    "series:table": ("page",),
    "series:row": (),
    "series:csv": (),
    "series:xlsx": (),
}
_PICTURES = ("public:logo", "accounts:avatar")
_FIRST_PAGE = "index.html"


def relative(file: str, *, to: str) -> str:
    return posixpath.relpath(f"/{file}", posixpath.dirname(f"/{to}"))


class Site:
    """Has the pages of these tournaments and this club, by their slugs. `write` takes each file once."""

    def __init__(
        self,
        write: Callable[[str, bytes], object],
        tournaments: Collection[str],
        club: str | None = None,
        *,
        is_unlisted: bool = False,
    ) -> None:
        self._write, self._tournaments, self._club = write, set(tournaments), club
        self._is_unlisted, self._note = is_unlisted, saved_note()
        # By address. None is for what the public cannot have.
        self._files: dict[str, str | None] = {}
        # Compressed, because a large ladder puts every player's page here at once.
        self._unwritten: deque[tuple[str, bytes]] = deque()

    def save_from(self, first: str) -> None:
        self._take(first, _FIRST_PAGE)
        while self._unwritten:
            address, packed = self._unwritten.popleft()
            self._save_page(address, without_the_server(zlib.decompress(packed)))

    def file_for(self, address: str) -> str | None:
        """Adds what is at the address to the site, if it belongs there."""
        if name := static_name(address):
            if address not in self._files:
                self._files[address] = f"static/{name}"
                self._write(f"static/{name}", static_file(name))
            return self._files[address]
        parts = urlsplit(address)
        if (parameters := self._parameters_of(parts.path)) is None:
            return None
        given = dict(parse_qsl(parts.query))
        query = [(name, given[name]) for name in parameters if name in given]
        query = [pair for pair in query if pair != ("page", "1")]
        address = f"{parts.path}?{urlencode(query)}" if query else parts.path
        if address not in self._files:
            page = "-".join(word for pair in query for word in pair) or "index"
            self._take(address, parts.path[1:] + (f"{page}.html" if parts.path.endswith("/") else ""))
        return self._files[address]

    def _parameters_of(self, path: str) -> tuple[str, ...] | None:
        route, slug = _route_of(path)
        if route in _PICTURES:
            return ()
        if route in _OF_A_TOURNAMENT and slug in self._tournaments:
            return _OF_A_TOURNAMENT[route]
        return _OF_A_CLUB.get(route) if slug == self._club else None

    def _take(self, address: str, file: str) -> None:
        content = fetch(address)
        self._files[address] = None if content is None else file
        if content is None:
            return
        if file.endswith(".html"):
            self._unwritten.append((address, zlib.compress(content, 1)))
        else:
            self._write(file, content)

    def _save_page(self, address: str, page: BeautifulSoup) -> None:
        file = self._files[address]
        assert file is not None
        for tag in page.find_all(["a", "link", "img", "script"]):
            self._relink(tag, address, file)
        for footer in page.find_all("footer"):
            footer.append(BeautifulSoup(self._note, "html.parser"))
        if self._is_unlisted and page.head:
            page.head.append(page.new_tag("meta", attrs={"name": "robots", "content": "noindex, nofollow"}))
        self._write(file, page.encode())

    def _relink(self, tag: Tag, address: str, file: str) -> None:
        attribute = "src" if tag.has_attr("src") else "href"
        written = str(tag.get(attribute, "#"))
        if written.startswith("#") or urlsplit(written).scheme:
            return
        # A lone "?" drops the query, which urljoin would keep.
        target = urljoin(urlsplit(address).path, written)
        found = _FIRST_PAGE if target == "/" else self.file_for(target)
        # Such as a season's tab on a player's page, which would lead nowhere new.
        is_idle = found == file and bool(urlsplit(target).query) and not tag.has_attr("aria-current")
        if found is None or is_idle:
            route = _route_of(urlsplit(target).path)[0]
            drop_link(tag, is_a_name=route in _OF_A_TOURNAMENT or route in _OF_A_CLUB)
        else:
            fragment = urlsplit(written).fragment
            tag[attribute] = relative(found, to=file) + (f"#{fragment}" if fragment else "")


@functools.lru_cache(maxsize=1024)
def _route_of(path: str) -> tuple[str, str]:
    """Its name, and the slug of the tournament or the club. Cached, as every page has the same tabs."""
    try:
        route = resolve(path)
    except Resolver404:
        return "", ""
    return route.view_name, route.kwargs.get("slug", "")
