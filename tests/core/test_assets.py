import gzip
import http.client
import re
from contextlib import closing

import pytest
from django.templatetags.static import static

from core import assets

FOR_EVER = "public, max-age=31536000, immutable"


def get(server, path, **headers):
    with closing(http.client.HTTPConnection(server.removeprefix("http://"), timeout=60)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): headers[name] for name in headers})
        response = connection.getresponse()
        return response, response.read()


def test_the_version_changes_with_any_file(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    versions = set()
    for text in ("one", "two", "two"):
        (tmp_path / "extra.js").write_text(text)
        versions.add(assets.assets_version.__wrapped__())
    assert len(versions) == 2


def test_a_browser_may_keep_all_that_a_page_loads(server):
    _, page = get(server, "/", Accept_Language="zh-TW")
    paths = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.decode())
    assert static("i18n/zh-hant.js") in paths
    assert {get(server, path)[0].getheader("Cache-Control") for path in paths} == {FOR_EVER}


def test_the_first_visitor_does_not_decide_what_later_ones_get(server, settings):
    path = static("api/embed.js")
    whole = (settings.BASE_DIR / "tournaments/api/static/api/embed.js").read_bytes()
    first, packed = get(server, path, Range="bytes=0-9", Accept_Encoding="gzip")
    second, plain = get(server, path)
    assert (first.getheader("Content-Encoding"), second.getheader("Content-Encoding")) == ("gzip", None)
    assert gzip.decompress(packed) == plain == whole
    assert second.getheader("Content-Type").startswith("text/javascript")


def test_the_address_alone_gives_the_language_of_the_scripts(server):
    catalogues = [
        get(server, static(f"i18n/{name}.js"), Accept_Language="zh-CN")[1] for name in ("en", "zh-hans")
    ]
    assert [b"django.catalog[key]" in catalogue for catalogue in catalogues] == [False, True]


def test_an_older_page_gets_the_file_but_not_to_keep(server):
    response, _ = get(server, "/static/0123456789ab/site/site.css")
    assert response.status == 200
    assert response.getheader("Cache-Control") != FOR_EVER


@pytest.mark.parametrize("name", ["site/none.css", "i18n/fr.js", "../../healthz"])
def test_what_is_no_asset_is_not_found(server, name):
    assert get(server, f"/static/{assets.assets_version()}/{name}")[0].status == 404
