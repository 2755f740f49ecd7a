import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from core.subprocesses import SubprocessFailed, SubprocessPool, run_in_subprocess


@pytest.fixture
def pool():
    with closing(SubprocessPool(processes=1, timeout=20)) as pool:
        yield pool


def test_one_other_process_runs_every_task(pool):
    first, second = pool.submit(os.getpid), pool.submit(os.getpid)
    assert first.result() == second.result() != os.getpid()


def test_a_process_that_dies_is_replaced(pool):
    with pytest.raises(SubprocessFailed, match="status 3"):
        pool.submit(partial(os._exit, 3)).result()
    assert pool.submit(partial(sum, [1, 2])).result() == 3


def test_a_task_may_print(pool):
    assert pool.submit(partial(print, "noise")).result() is None


def test_a_process_that_hangs_is_ended():
    with pytest.raises(SubprocessFailed):
        run_in_subprocess(partial(time.sleep, 600), timeout=0.2)


def test_only_the_expected_errors_are_raised_again():
    with pytest.raises(ValueError, match="ten"):
        run_in_subprocess(partial(int, "ten"), timeout=20, reraise=(ValueError,))
    with pytest.raises(SubprocessFailed):
        run_in_subprocess(partial(int, "ten"), timeout=20)


CRASHING_SERVER = """
import functools, os, time
from core.subprocesses import SubprocessPool
idle, busy = SubprocessPool(1, 90), SubprocessPool(1, 90)
idle.submit(int).result(), busy.submit(int).result()
busy.submit(functools.partial(time.sleep, 90))
time.sleep(0.2)
os._exit(7)
"""


def test_no_child_outlives_a_server_that_crashes():
    # The children share the server's standard error, so this returns only once all have ended.
    command = [sys.executable, "-c", CRASHING_SERVER]
    crashed = subprocess.run(command, stderr=subprocess.PIPE, timeout=60, check=False)
    assert (crashed.returncode, crashed.stderr) == (7, b"")
