"""What `npm run browsers` checks is what is served and promised."""

import json
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

PACKAGE = json.loads((settings.BASE_DIR / "package.json").read_text())


def test_the_players_guide_names_the_browsers_that_are_checked():
    browsers = ", ".join(query.replace(" >= ", " ") for query in PACKAGE["browserslist"])
    assert f"{browsers} and later" in " ".join((settings.BASE_DIR / "docs/playing.md").read_text().split())


def test_the_htmx_that_is_served_is_the_release_that_is_checked():
    served = Path(finders.find("django_htmx/htmx-2.min.js")).read_text()
    assert f'version:"{PACKAGE["devDependencies"]["htmx.org"]}"' in served
