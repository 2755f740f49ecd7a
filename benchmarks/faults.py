"""Kills the product's processes at random while people play, and checks that nothing was lost."""

import argparse
import asyncio
import logging
import random
import sys
import time

from benchmarks._rig.site import MODES, each_mode, temporary_site


def _trial(*, several: bool, faults: int, seed: int) -> int:
    with temporary_site(several=several) as site:
        from benchmarks._rig import fault_run

        # This process loses its database and Redis too, and would log many warnings.
        logging.disable(logging.WARNING)
        began = time.monotonic()
        site.start_product(several=several)
        players, killed = asyncio.run(fault_run.play_through_faults(site, faults, random.Random(seed)))
        found = fault_run.faults_in_the_store(players)
        moves = sum(len(player.acknowledged) for player in players)
        print(
            f"{'several processes' if several else 'one process'}: {killed.total()} kills {dict(killed)}, "
            f"{moves} commands acknowledged, {len(players) // 4} matches, {len(found)} faults found, "
            f"{time.monotonic() - began:.0f} s"
        )
        if found or not moves:
            print(*found, site.logs(), sep="\n", file=sys.stderr)
        return 1 if found or not moves else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="both, one after the other, if not given")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.mode:
        return _trial(several=options.mode == "several", faults=options.faults, seed=options.seed)
    return each_mode("benchmarks.faults")


if __name__ == "__main__":
    sys.exit(main())
