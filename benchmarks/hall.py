"""An evening in a full hall, as phones meet it. Each part is a module of `_hall`."""

import argparse
import importlib
import pkgutil
import sys
import traceback

from benchmarks import _hall
from benchmarks._hall import Size
from benchmarks._rig.machine import StolenTime
from benchmarks._rig.report import Report
from benchmarks._rig.site import in_new_process

PARTS = [module.name for module in pkgutil.iter_modules(_hall.__path__) if module.name[0] != "_"]


def _targets_missed_by(name: str, size: Size) -> list[str]:
    part = importlib.import_module(f"{_hall.__name__}.{name}")
    report, stolen = Report(), StolenTime()
    report.note(f"-- {name}: {str(part.__doc__).splitlines()[0]}")
    try:
        part.run(size, report)
    except Exception:
        # The other parts take minutes, and their figures are still wanted.
        traceback.print_exc()
        return [*report.missed, "it did not finish"]
    report.note(f"meanwhile {stolen}")
    return report.missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none is given")
    parser.add_argument("--tables", type=int, default=Size().tables, help="two parts take twice as many")
    parser.add_argument("--seconds", type=float, default=Size().seconds, help="of each measurement")
    options = parser.parse_args()
    if unknown := sorted(set(options.parts) - set(PARTS)):
        parser.error(f"no part is called {unknown[0]}. Choose from {', '.join(PARTS)}.")
    if options.tables < 1 or options.seconds <= 0:
        parser.error("--tables and --seconds must be above 0.")
    size = Size(options.tables, options.seconds)
    missed = [
        f"{name}: {target}"
        for name in options.parts or PARTS
        for target in in_new_process(_targets_missed_by, name, size)
    ]
    print("\n  ".join(["Missed:", *missed]) if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
