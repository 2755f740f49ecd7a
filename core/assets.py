"""Scripts, styles and the scripts' translations, under URLs that change whenever any of them does.

Not the manifest storage: it would collect for over 2 seconds at each first start, still need this digest to
know when, and cannot hash the translations, which a view serves.
"""

import functools
import hashlib
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.encoding import filepath_to_uri
from django.views.i18n import JavaScriptCatalog

VERSION_LENGTH = 12


@functools.cache
def assets_version() -> str:
    """One hash for all files, because ES modules import each other by relative URLs."""
    files = [
        Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list([])
    ]
    for app in apps.get_app_configs():
        files += Path(app.path).glob("locale/zh_*/*/djangojs.mo")
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:VERSION_LENGTH]


class VersionedStorage(StaticFilesStorage):
    """Needs no collectstatic: `config.server.assets` takes the version out of the URL again."""

    def url(self, name: str | None) -> str:
        path = name if settings.DEBUG else f"{assets_version()}/{name}"
        # The base class joins with `urljoin`, which is slow for a page that names a dozen files.
        return f"{self.base_url}{filepath_to_uri(path)}"


def script_translations(request: HttpRequest, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view()(request)
