import io
import stat
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.models import Club
from core.errors import Refused
from tournaments.archive.services._json import JsonFiles
from tournaments.archive.services._one_page import one_page
from tournaments.archive.services._site import Site
from tournaments.models import Entry, Pairing, Tournament

MAX_ENTRIES = 5000
MAX_MATCHES = 30_000

# Each keeps a thread busy, so several would slow the tables.
_one_at_a_time = threading.Lock()


class Archive(NamedTuple):
    """It is sent on under its `name`, so that is the one that people know."""

    name: str
    content_type: str
    content: bytes

    def as_download(self) -> HttpResponse:
        response = HttpResponse(self.content, content_type=self.content_type)
        response["Content-Disposition"] = content_disposition_header(True, self.name) or ""
        return response


def tournament_site(tournament: Tournament) -> Archive:
    _require_not_private(tournament)
    with _saving(Tournament.objects.filter(pk=tournament.pk)), timezone.override(tournament.zone):
        is_unlisted = tournament.visibility == Tournament.Visibility.UNLISTED
        content = _zipped(tournament.get_absolute_url(), [tournament.slug], is_unlisted=is_unlisted)
    return Archive(f"{tournament.name}.zip", "application/zip", content)


def tournament_page(tournament: Tournament) -> Archive:
    _require_not_private(tournament)
    with _saving(Tournament.objects.filter(pk=tournament.pk)), timezone.override(tournament.zone):
        return Archive(f"{tournament.name}.html", "text/html; charset=utf-8", one_page(tournament))


def club_site(club: Club) -> Archive:
    public = Tournament.objects.filter(club=club, visibility=Tournament.Visibility.PUBLIC)
    if not (slugs := list(public.values_list("slug", flat=True))):
        raise Refused("nothing_public", _("This club has no public tournament, so there is nothing to save."))
    with _saving(public):
        content = _zipped(reverse("clubs:home", args=[club.slug]), slugs, club.slug)
    return Archive(f"{club.name}.zip", "application/zip", content)


def _require_not_private(tournament: Tournament) -> None:
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        message = _(
            "Anyone who gets the file can read it, and this tournament is for club members only. "
            "To save it, first choose “%(choice)s” in its settings."
        )
        raise Refused("private", message % {"choice": Tournament.Visibility.UNLISTED.label})


@contextmanager
def _saving(tournaments: QuerySet[Tournament]) -> Iterator[None]:
    entries = Entry.objects.filter(tournament__in=tournaments).count()
    matches = Pairing.objects.filter(round__tournament__in=tournaments).count()
    if entries > MAX_ENTRIES or matches > MAX_MATCHES:
        message = _(
            "One file holds at most %(most_entries)d entries and %(most_matches)d matches, and this would "
            "have %(entries)d and %(matches)d. Save tournaments one by one, or as workbooks."
        )
        sizes = {"entries": entries, "matches": matches}
        raise Refused(
            "too_large", message % {"most_entries": MAX_ENTRIES, "most_matches": MAX_MATCHES, **sizes}
        )
    if not _one_at_a_time.acquire(blocking=False):
        raise Refused("busy", _("Another copy of the results is being made. Try again in a minute."))
    try:
        yield
    finally:
        _one_at_a_time.release()


def _zipped(
    first: str, tournaments: list[str], club: str | None = None, *, is_unlisted: bool = False
) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as files:

        def write(name: str, content: bytes) -> None:
            # A web host runs as another user, who must be able to read the file.
            entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            files.writestr(entry, content, zipfile.ZIP_DEFLATED)

        site = Site(write, tournaments, club, is_unlisted=is_unlisted)
        site.save_from(first)
        json = JsonFiles(write, site)
        for slug in tournaments:
            json.save_tournament(slug)
        if club:
            json.save_club(club)
    return output.getvalue()
