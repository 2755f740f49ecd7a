"""Standings for 1,024 entries after 9 rounds, without the database."""

from statistics import median

from benchmarks._swiss_event import cpu_seconds, play
from tournaments.formats.presets import STANDARD
from tournaments.formats.standings import standings

TARGET_MS = 200


def main() -> int:
    fixtures = play(1024, 9)
    ms = 1000 * median(cpu_seconds(lambda: standings(STANDARD, range(1024), fixtures)) for _ in range(9))
    print(f"standings, 1,024 entries, 9 rounds: {ms:.0f} ms of CPU (target: at most {TARGET_MS})")
    return int(ms > TARGET_MS)


if __name__ == "__main__":
    raise SystemExit(main())
