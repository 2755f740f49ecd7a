import graphlib

import pytest
from django.contrib.staticfiles import finders

from config.server import bundles


@pytest.fixture
def scripts(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text + "\n", encoding="utf-8")

    return write


def test_every_module_of_the_site_can_be_bundled():
    names = [name for finder in finders.get_finders() for name, _ in finder.list([])]
    joined = {name: bundles.bundle(name) for name in names if bundles.is_module(name)}
    assert '"cards/shapes.js"() {' in joined["screen/screen.js"]
    assert not joined.keys() & {"api/embed.js", "django_htmx/htmx-2.min.js"}


@pytest.mark.slow
def test_in_a_browser_bundles_behave_as_their_modules_do(scripts, open_page):
    scripts(
        {
            "a/log.js": 'window.log = ["日志"];\nexport const note = (text) => window.log.push(text);',
            "a/late.js": "export class Late {}",
            "a/work.js": (
                'import {\n  note as say,\n} from "./log.js";\nconst own = "work";\nsay(own);\n'
                'export async function late() {\n  return (await import("./late.js")).Late.name;\n}'
            ),
            "b/one.js": 'import { late } from "../a/work.js";\nconst own = 1;\nexport const name = late();',
            "b/two.js": 'import "../a/work.js";\nimport { note } from "../a/log.js";\nnote("two");',
        }
    )
    page, asked = open_page("/healthz"), []

    def serve(route):
        asked.append(name := route.request.url.partition("/static/")[2])
        route.fulfill(body=bundles.bundle(name), content_type="text/javascript")

    page.route("**/static/**", serve)
    seen = page.evaluate(
        """async () => {
          const one = await import("/static/b/one.js");
          const name = await one.name;
          await import("/static/b/two.js");
          return [Object.keys(one), name, window.log];
        }"""
    )
    assert seen == [["name"], "Late", ["日志", "work", "two"]]
    assert asked == ["b/one.js", "a/late.js", "b/two.js"]


@pytest.mark.parametrize(
    ("other", "error", "words"),
    [
        ("export default 1;", ValueError, "other.js cannot be bundled, because of: export default"),
        ("export let count = 0;", ValueError, "because of: export let"),
        ('import * as all from "./entry.js";', ValueError, r"because of: import \*"),
        ("window.run();", ValueError, "other.js is imported, so it needs an export"),
        ('import "./gone.js";', FileNotFoundError, "gone.js is imported"),
        ('import "./entry.js";', graphlib.CycleError, "cycle"),
    ],
)
def test_what_would_change_its_meaning_is_refused(scripts, other, error, words):
    scripts({"entry.js": 'import "./other.js";', "other.js": other})
    with pytest.raises(error, match=words):
        bundles.bundle("entry.js")
