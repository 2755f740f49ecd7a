import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks._rig.report import Report

ROOT = Path(__file__).parent.parent
IMPORT_ALL = """
import benchmarks, benchmarks.hall, importlib, pkgutil
names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if each.name[0] != "_"]
names += [f"_hall.{part}" for part in benchmarks.hall.PARTS]
print(len([importlib.import_module(f"benchmarks.{name}") for name in names]))
"""


@pytest.mark.slow
def test_every_benchmark_loads_before_it_has_set_django_up():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_ALL], cwd=ROOT, env=environment)
    assert int(loaded) == len([*ROOT.glob("benchmarks/[!_]*.py"), *ROOT.glob("benchmarks/_hall/[!_]*.py")])


def test_a_figure_over_its_target_is_a_miss(capsys):
    report = Report()
    report.figure("p99", 100, "ms", at_most=100)
    report.figure("moves refused", 1, "", at_most=0)
    report.figure("start", 99, "s")
    assert report.missed == ["moves refused"]
    assert capsys.readouterr().out.splitlines() == [
        "p99: 100.00 ms (target: at most 100)",
        "moves refused: 1.00 (target: at most 0; MISSED)",
        "start: 99.00 s",
    ]


@pytest.mark.slow
def test_a_small_hall_plays_and_its_exit_code_follows_its_figures():
    command = [sys.executable, "-m", "benchmarks.hall", "move_cost", "--tables", "2", "--seconds", "1"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300, check=False)
    assert re.search(r"the product: \d+ moves.*\nbare consumer: \d+ moves", run.stdout), run.stderr
    assert run.returncode == ("MISSED" in run.stdout)
