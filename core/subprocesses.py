"""The one way to run work in another process, so that it does not hold this one's GIL and stall the tables.

These are plain subprocesses. `ProcessPoolExecutor` and Pebble build on `multiprocessing`, which may not start
children from Celery's forked workers. A task and its result must pickle. The child does not set Django up.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import psutil

_T = TypeVar("_T")
_Errors = tuple[type[Exception], ...]


class SubprocessFailed(Exception):
    """The process could not start, crashed or ran out of time."""


def run_in_subprocess(task: Callable[[], _T], *, timeout: float, reraise: _Errors = ()) -> _T:
    """Runs one task in a new process. An exception that is not in `reraise` counts as a crash."""
    with closing(_Worker()) as worker:
        return worker.run(task, timeout, reraise)


class SubprocessPool:
    """For many short tasks. A process starts when it is first needed, and is replaced if it fails."""

    def __init__(self, processes: int, timeout: float) -> None:
        self._timeout = timeout
        self._threads = ThreadPoolExecutor(processes, thread_name_prefix="subprocess")
        self._idle: list[_Worker] = []
        atexit.register(self.close)

    def submit(self, task: Callable[[], _T]) -> Future[_T]:
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().close()

    def _run(self, task: Callable[[], _T]) -> _T:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = _Worker()
        result = worker.run(task, self._timeout)
        self._idle.append(worker)
        return result


class _Worker:
    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).resolve().parent.parent,
            )
        except OSError as error:
            raise SubprocessFailed(f"a subprocess could not start: {error}") from error

    def run(self, task: Callable[[], _T], timeout: float, reraise: _Errors = ()) -> _T:
        process, request = self._process, pickle.dumps((task, reraise))
        assert process.stdin is not None
        assert process.stdout is not None
        watchdog = threading.Timer(timeout, process.kill)
        watchdog.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result: _T = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise SubprocessFailed(f"a subprocess ended with status {process.returncode}") from error
        finally:
            watchdog.cancel()
        if isinstance(result, reraise):
            raise result
        return result

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def _exit_with_parent(pid: int) -> None:
    """An idle child exits when its pipe closes. This stops a busy one, whose result nobody would read."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


def _serve(parent_pid: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for the server.
    threading.Thread(target=_exit_with_parent, args=(parent_pid,), daemon=True).start()
    # What a task prints must not get into the pipe of results.
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            task, reraise = pickle.load(sys.stdin.buffer)
            try:
                result = task()
            except reraise as error:
                result = error
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
