"""The API's replies as files. A list is whole, and an address leads to another file of the site."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.urls import reverse

from tournaments.archive.services._fetching import ORIGIN, fetch
from tournaments.archive.services._site import Site, relative

_LARGEST_PAGE = 1000
_LISTS_OF_A_TOURNAMENT = (
    "entry-list",
    "round-list",
    "match-list",
    "announcement-list",
    "brackets",
    "fixtures",
    "cuts",
)
_OTHERS_OF_A_TOURNAMENT = ("tournament-detail", "prizes", "club-standings", "regulations", "bracket")


class JsonFiles:
    def __init__(self, write: Callable[[str, bytes], object], site: Site) -> None:
        self._write, self._site = write, site

    def save_tournament(self, slug: str) -> None:
        for route in _LISTS_OF_A_TOURNAMENT:
            self._save_list(route, slug)
        for route in _OTHERS_OF_A_TOURNAMENT:
            self._save(route, slug)
        standings = self._save("standings", slug)
        for number in range(1, standings["after_round"] + 1 if standings else 0):
            self._save("standings", slug, after_round=number)

    def save_club(self, slug: str) -> None:
        self._save("club-detail", slug)
        path = reverse("api:tournament-list")
        self._store(_file_of(path), _whole_list(path, {"club": slug}))
        for row in self._save_list("ladder", slug):
            self._save("player", slug, row["player"]["id"])
        for season in self._save_list("seasons", slug):
            self._save_list("ladder", slug, season=season["key"])
        for series in self._save_list("series-list", slug):
            self._save("series-detail", slug, series["slug"])
            self._save_list("series-standings", slug, series["slug"])

    def _save(self, route: str, *arguments: str, **query: object) -> Any:
        path = reverse(f"api:{route}", args=arguments)
        reply = _reply(f"{path}?{urlencode(query)}")
        self._store(_file_of(path, **query), reply)
        return reply

    def _save_list(self, route: str, *arguments: str, **query: object) -> list[Any]:
        path = reverse(f"api:{route}", args=arguments)
        reply = _whole_list(path, query)
        self._store(_file_of(path, **query), reply)
        return list(reply["results"]) if reply else []

    def _store(self, file: str, reply: Any) -> None:
        if reply is None:
            return
        for row in (reply, *reply.get("results", ())):
            if str(row.get("url")).startswith(ORIGIN):
                row["url"] = relative(_file_of(urlsplit(row["url"]).path), to=file)
            if row.get("logo_url"):
                logo = self._site.file_for(row["logo_url"])
                row["logo_url"] = logo and relative(logo, to=file)
        self._write(file, json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode())


def _file_of(path: str, **query: object) -> str:
    name = "-".join(f"{name}-{value}" for name, value in query.items()) or "index"
    return f"{path[1:]}{name}.json"


def _reply(address: str) -> Any:
    content = fetch(address)
    return None if content is None else json.loads(content)


def _whole_list(path: str, query: dict[str, object]) -> Any:
    whole = _reply(f"{path}?{urlencode(query | {'page_size': _LARGEST_PAGE})}")
    while whole and whole["next"]:
        page = _reply(whole["next"]) or {"results": [], "next": None}
        whole["results"] += page["results"]
        whole["next"] = page["next"]
    return whole
