import os
import subprocess
import sys
import time
from functools import partial

import pytest

from games.bots.thinkers import ThinkerFailed, Thinkers


@pytest.fixture
def thinkers():
    thinkers = Thinkers(processes=1, most_seconds=20)
    yield thinkers
    thinkers.close()


def test_one_other_process_answers_every_question(thinkers):
    first, second = thinkers.ask(os.getpid), thinkers.ask(os.getpid)
    assert first.result() == second.result() != os.getpid()


def test_a_thinker_that_dies_is_replaced(thinkers):
    with pytest.raises(ThinkerFailed, match="status 3"):
        thinkers.ask(partial(os._exit, 3)).result()
    assert thinkers.ask(partial(sum, [1, 2])).result() == 3


def test_a_thinker_that_hangs_is_ended():
    thinkers = Thinkers(processes=1, most_seconds=0.2)
    assert isinstance(thinkers.ask(partial(time.sleep, 600)).exception(timeout=20), ThinkerFailed)
    thinkers.close()


def test_a_thinker_does_not_outlive_a_server_that_crashes():
    server = "import os; from games.bots.thinkers import *; Thinkers(1, 20).ask(int).result(); os._exit(7)"
    # The thinker shares the server's standard error, so this returns only once both have ended.
    crashed = subprocess.run([sys.executable, "-c", server], stderr=subprocess.PIPE, timeout=60, check=False)
    assert (crashed.returncode, crashed.stderr) == (7, b"")
