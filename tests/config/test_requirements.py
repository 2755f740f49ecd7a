import re
import subprocess
import sys
import tomllib
from importlib import metadata

import pytest
from django.conf import settings
from packaging.requirements import Requirement

from scripts.portable import windows_pins

# The last three load only when DATABASE_URL or REDIS_URL is set.
LOAD_EVERYTHING = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import config.asgi, config.urls, config.management.commands.serve
import kombu.transport.redis, core.realtime.redis_layer, psycopg_pool
"""


def canonical(name):
    return re.sub(r"[-_.]+", "-", name).lower()


@pytest.mark.slow
def test_the_product_loads_without_what_only_developers_install():
    pins = (settings.BASE_DIR / "requirements.txt").read_text(encoding="utf-8")
    shipped = {"guandan", *map(canonical, re.findall(r"^([\w.-]+)==", pins, re.MULTILINE))}
    absent = [
        module
        for module, distributions in metadata.packages_distributions().items()
        if shipped.isdisjoint(map(canonical, distributions)) and module.isidentifier()
    ]
    assert "pytest" in absent
    command = [sys.executable, "-c", LOAD_EVERYTHING, *absent]
    done = subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")],
)
def test_each_claimed_python_has_one_pin_inside_each_range(system, machine):
    project = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (settings.BASE_DIR / "requirements.txt").read_text(encoding="utf-8").splitlines()

    def on(python, texts):
        target = {"python_version": python, "sys_platform": system, "platform_machine": machine}
        found = [Requirement(text) for line in texts if (text := line.partition("#")[0].strip())]
        return [each for each in found if not each.marker or each.marker.evaluate(target)]

    for python in (classifier.split()[-1] for classifier in project["classifiers"]):
        pins = on(python, lines)
        for wanted in on(python, project["dependencies"]):
            (pin,) = (pin for pin in pins if pin.name == wanted.name)
            assert str(pin.specifier).removeprefix("==") in wanted.specifier, (python, wanted)


def test_the_portable_folder_gets_windows_own_packages_whichever_system_builds_it():
    names = [Requirement(pin).name for pin in windows_pins()]
    assert len(names) == len(set(names))
    assert {"winloop", "uvloop", "numpy", "psycopg-binary"} - set(names) == {"uvloop"}


def test_the_portable_folder_lacks_nothing_that_a_package_needs():
    """It is installed from the pins alone."""
    pinned = {Requirement(pin).name for pin in windows_pins()}
    windows = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "extra": ""}
    needed = {
        canonical(need.name)
        for package in metadata.distributions()
        if canonical(package.name) in pinned
        for need in map(Requirement, package.requires or ())
        if not need.marker or need.marker.evaluate(windows)
    }
    assert "kombu" in needed
    assert needed - pinned == set()
