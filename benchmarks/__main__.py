"""Runs the benchmarks one after another, each in a process of its own: python -m benchmarks [NAME ...]."""

import pkgutil
import subprocess
import sys

import benchmarks


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name[0] != "_"]
    names = sys.argv[1:] or known
    if unknown := sorted(set(names) - set(known)):
        print(f"No benchmark is called {unknown[0]}. Choose from {', '.join(known)}.", file=sys.stderr)
        return 2
    missed = []
    for name in names:
        print(f"== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            missed.append(name)
    print(f"Missed a target: {', '.join(missed)}." if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
