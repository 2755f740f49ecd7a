"""Kills, restarts and freezes the site's parts and sets its clock while people play. Nothing may be lost."""

import argparse
import logging
import random
import sys
import time
from collections import Counter

import uvloop

from benchmarks._rig.fault_kinds import KINDS
from benchmarks._rig.shifted_clock import ShiftedClock
from benchmarks._rig.site import MODES, each_mode, temporary_site


def _trial(*, several: bool, faults: int, kinds: list[str], seed: int) -> int:
    with temporary_site(several=several) as site:
        from benchmarks._rig import fault_run

        # This process loses its database and Redis too, and would log many warnings.
        logging.disable(logging.WARNING)
        began = time.monotonic()
        time_of_day = ShiftedClock(site.folder) if "step" in kinds else None
        site.environment = time_of_day.environment if time_of_day else {}
        site.start_product(several=several, clock_workers=2)
        run = fault_run.FaultRun(site, time_of_day, random.Random(seed))
        uvloop.run(run.play_through(faults, kinds))
        found = run.found or fault_run.faults_in_the_store(run.players)
        moves = sum(len(player.acknowledged) for player in run.players)
        print(
            f"{'several processes' if several else 'one process'}: "
            f"{len(run.dealt)} faults {dict(Counter(fault.kind for fault in run.dealt))} "
            f"of {dict(Counter(fault.part for fault in run.dealt))}, "
            f"{moves} commands acknowledged, {len(run.players) // 4} matches, {len(found)} faults found, "
            f"{time.monotonic() - began:.0f} s"
        )
        if found or not moves:
            print(*found, site.logs(), sep="\n", file=sys.stderr)
        return 1 if found or not moves else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="both, one after the other, if not given")
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.mode:
        several = options.mode == "several"
        return _trial(several=several, faults=options.faults, kinds=options.kinds, seed=options.seed)
    return each_mode("benchmarks.faults")


if __name__ == "__main__":
    sys.exit(main())
