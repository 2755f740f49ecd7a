"""What `npm run browsers` checks is what is served and promised."""

import json
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

PACKAGE = json.loads((settings.BASE_DIR / "package.json").read_text())
OLDER = """delete Element.prototype.replaceChildren;
Object.defineProperty(Element.prototype, "scrollHeight", {get: () => 0})"""


def test_the_players_guide_names_the_browsers_that_are_checked():
    browsers = ", ".join(query.replace(" >= ", " ") for query in PACKAGE["browserslist"])
    assert f"{browsers} and later" in " ".join((settings.BASE_DIR / "docs/playing.md").read_text().split())


def test_the_htmx_that_is_served_is_the_release_that_is_checked():
    served = Path(finders.find("django_htmx/htmx-2.min.js")).read_text()
    assert f'version:"{PACKAGE["devDependencies"]["htmx.org"]}"' in served


def test_a_browser_with_no_flex_gap_or_replace_children_gets_stand_ins(open_page):
    page = open_page("/login/")
    margins = "[...document.querySelectorAll('footer button')].map(e => getComputedStyle(e).marginRight)"
    assert page.evaluate(margins) == ["0px"] * 3
    page.add_init_script(OLDER)
    page.reload()
    assert page.evaluate(margins) == ["20.4px", "20.4px", "0px"]
    assert page.evaluate("document.body.replaceChildren('<b>', '!'), document.body.innerHTML") == "&lt;b&gt;!"
