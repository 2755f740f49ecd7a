"""Processes that think for this one, so that a search never holds its interpreter's lock.

They are plain subprocesses, since Celery's forked workers may not start `multiprocessing` children. Each
starts when it is first needed, and ends when its pipe closes, so none outlives this process.
"""

import atexit
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

_T = TypeVar("_T")


class ThinkerFailed(Exception):
    """The process died, took too long or could not start. The next question gets a new one."""


class Thinkers:
    def __init__(self, processes: int, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._threads = ThreadPoolExecutor(processes, thread_name_prefix="thinker")
        self._idle: list[subprocess.Popen[bytes]] = []
        atexit.register(self.close)

    def ask(self, question: Callable[[], _T]) -> Future[_T]:
        """Returns at once. The question and its answer must pickle."""
        return self._threads.submit(self._put, question)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            _end(self._idle.pop())

    def _put(self, question: Callable[[], _T]) -> _T:
        try:
            process = self._idle.pop()
        except IndexError:
            process = _start()
        assert process.stdin is not None
        assert process.stdout is not None
        watchdog = threading.Timer(self._most_seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(question))
            process.stdin.flush()
            answer: _T = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _end(process)
            raise ThinkerFailed(f"a thinker ended with status {process.returncode}") from error
        finally:
            watchdog.cancel()
        self._idle.append(process)
        return answer


def _start() -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).resolve().parents[2],
        )
    except OSError as error:
        raise ThinkerFailed(f"a thinker could not start: {error}") from error


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for the server
    with suppress(EOFError, BrokenPipeError):
        while True:
            question: Callable[[], Any] = pickle.load(sys.stdin.buffer)
            pickle.dump(question(), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
