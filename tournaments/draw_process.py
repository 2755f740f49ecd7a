"""Runs a large draw in a process of its own, because the matcher holds the GIL and would stall every table.

A plain subprocess, since Celery's forked workers may not start `multiprocessing` children.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tournaments.formats.draws import Pairing
from tournaments.formats.errors import CompetitionError


def draw_elsewhere(draw: Callable[[], list[Pairing]]) -> list[Pairing]:
    """Calls `draw`, which must pickle, and returns or raises what it does."""
    finished = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(draw),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).resolve().parent.parent,
        check=True,
    )
    answer: list[Pairing] | CompetitionError = pickle.loads(finished.stdout)
    if isinstance(answer, CompetitionError):
        raise answer
    return answer


def _main() -> None:
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except CompetitionError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
