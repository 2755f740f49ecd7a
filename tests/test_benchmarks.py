import os
import subprocess
import sys
from pathlib import Path

import pytest

IMPORT_ALL = """
import benchmarks, importlib, pkgutil
names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if each.name[0] != "_"]
print(len([importlib.import_module(f"benchmarks.{name}") for name in names]))
"""


@pytest.mark.slow
def test_every_benchmark_loads_before_it_has_set_django_up():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    root = Path(__file__).parent.parent
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_ALL], cwd=root, env=environment)
    assert int(loaded) == len(list(root.glob("benchmarks/[!_]*.py")))
