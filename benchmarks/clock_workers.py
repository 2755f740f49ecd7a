"""Two clock workers share tables that only time out. Each is frozen, then killed, while it holds a table."""

import argparse
import sys

from benchmarks._rig.site import temporary_site


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    options = parser.parse_args()
    with temporary_site(several=True) as site:
        from benchmarks._rig import workers_run

        site.start_product(several=True, clock_workers=2)
        found = workers_run.time_out_through_faults(site, options.tables)
        if found:
            print(*found, site.logs(), sep="\n", file=sys.stderr)
        return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
