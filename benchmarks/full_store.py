"""What a move costs with a million events stored, against what it costs with none."""

import argparse
import sys

from benchmarks._rig.site import MODES, each_mode, temporary_site

_TARGET = 1.1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="both, one after the other, if not given")
    mode = parser.parse_args().mode
    if not mode:
        return each_mode("benchmarks.full_store")
    with temporary_site(several=mode == "several"):
        from benchmarks._rig import store_run

        empty = store_run.move_ms()
        events = store_run.fill(1_000_000)
        full = store_run.move_ms()
    print(
        f"{'PostgreSQL' if mode == 'several' else 'SQLite'}: a move takes {empty:.3f} ms on an empty store, "
        f"{full:.3f} ms with {events:,} events: {full / empty:.2f} times (target: at most {_TARGET})"
    )
    return 0 if full <= _TARGET * empty else 1


if __name__ == "__main__":
    sys.exit(main())
