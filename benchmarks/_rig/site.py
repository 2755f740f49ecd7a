"""The product's processes on loopback, in a folder that is thrown away, in either way of running."""

import json
import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeVar

import django
import psutil

MODES = ("one", "several")

_T = TypeVar("_T")
_ROOT = Path(__file__).resolve().parents[2]
_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def find_postgres() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).parent if found and shutil.which("redis-server") else None


class ManagedProcess:
    """One process, which can be frozen, or ended and started again."""

    def __init__(self, command: list[str], log: Path, **options: Any) -> None:
        self._command, self._log, self._options = command, log, options
        self.start()

    def start(self) -> None:
        with self._log.open("a") as output:
            self._child = subprocess.Popen(self._command, stdout=output, stderr=output, **self._options)
        self.process = psutil.Process(self._child.pid)

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def process_tree(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.process.suspend()
        tree = self.process_tree()
        for process in tree:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        try:
            yield
        finally:
            for process in tree:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def stop(self) -> None:
        """As a service manager does. On SIGTERM, PostgreSQL would wait for its clients to leave."""
        self._child.send_signal(signal.SIGINT if self._log.stem == "postgres" else signal.SIGTERM)
        try:
            self._child.wait(60)
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"{self._log.stem} did not stop when it was asked to") from None

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            # Stopped first, so that it starts no child that the list would miss.
            self.process.suspend()
            for process in self.process_tree():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._child.wait()


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: dict[str, ManagedProcess] = {}
        self.ports: list[int] = []
        # More variables for the product's own processes.
        self.environment: dict[str, str] = {}
        self.product: list[ManagedProcess] = []

    def start(self, name: str, *command: object, **options: Any) -> ManagedProcess:
        log = self.folder / f"{name}.log"
        self.processes[name] = ManagedProcess(
            [str(word) for word in command], log, **{"cwd": _ROOT, **options}
        )
        return self.processes[name]

    def start_python(self, name: str, *arguments: object) -> ManagedProcess:
        return self.start(name, sys.executable, "-m", *arguments, env=os.environ | self.environment)

    def start_product(self, *, several: bool, clock_workers: int = 1) -> None:
        self.ports = [free_port() for _ in range(2 if several else 1)]
        others = set(self.processes)
        for number, port in enumerate(self.ports, 1):
            self.start_python(f"web{number}", "config", "serve", "--port", port, *["--web-only"] * several)
        if several:
            worker = ("celery", "-A", "config", "worker", "-Q")
            for number in range(1, clock_workers + 1):
                self.start_python(f"clock{number}", *worker, "clock", "--pool", "solo")
            self.start_python("jobs", *worker, "jobs,backups", "--pool", "threads", "--concurrency", 2)
            self.start_python("beat", "celery", "-A", "config", "beat")
        self.product = [process for name, process in self.processes.items() if name not in others]
        self.wait_until_ready()

    def megabytes(self) -> float:
        return float(sum(each.process.memory_info().rss for each in self.product) / 1e6)

    def wait_until_ready(self) -> None:
        give_up = time.monotonic() + 120
        for port in self.ports:
            while not readiness(port):
                if time.monotonic() > give_up:
                    raise TimeoutError(f"The site did not become ready.\n{self.logs()}")
                # A process that is started before its database accepts connections gives up, as it should.
                for process in self.processes.values():
                    if not process.is_running:
                        process.start()
                time.sleep(0.2)

    def wait_until_listening(self, ports: list[int]) -> None:
        for port in ports:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)

    def call_api(self, token: str, method: str, path: str, body: object) -> None:
        url = f"http://127.0.0.1:{self.ports[0]}/api/v1/{path}"
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = urllib.request.Request(url, json.dumps(body).encode(), headers, method=method)
        _direct.open(request, timeout=120).close()

    def logs(self) -> str:
        return "\n".join(
            f"-- {log.stem}\n{log.read_text()[-3000:]}" for log in sorted(self.folder.glob("*.log"))
        )


def readiness(port: int) -> Any:
    """What /readyz says, or None unless it is ready."""
    try:
        with _direct.open(f"http://127.0.0.1:{port}/readyz", timeout=15) as answer:
            return json.load(answer)
    except (OSError, HTTPException):
        return None


@contextmanager
def temporary_site(*, several: bool) -> Iterator[Site]:
    """Starts PostgreSQL and Redis if `several`, and sets Django up in this process on the site's database."""
    with tempfile.TemporaryDirectory(prefix="guandan-") as folder:
        site = Site(Path(folder))
        for name in [
            name for name in os.environ if name.startswith(("GUANDAN_", "DATABASE_URL", "REDIS_URL"))
        ]:
            del os.environ[name]
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "GUANDAN_DATA_DIR": f"{folder}/data"}
        try:
            if several:
                _start_services(site)
            django.setup()
            from core.database import prepare_database

            prepare_database()
            yield site
        finally:
            for process in reversed(site.processes.values()):
                process.kill()


def in_new_process(function: Callable[..., _T], *arguments: object) -> _T:
    """For a function that makes a site: a process can set Django up only once."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def each_mode(module: str) -> int:
    """Runs the benchmark once for each way of running: a process can set Django up only once."""
    command = [sys.executable, "-m", module, *sys.argv[1:], "--mode"]
    return max(subprocess.run([*command, mode], check=False).returncode for mode in MODES)


def _start_services(site: Site) -> None:
    binaries = find_postgres()
    if binaries is None:
        raise SystemExit("This needs PostgreSQL's initdb and redis-server.")
    data, redis_port, postgres_port = site.folder / "postgres", free_port(), free_port()
    data.mkdir()
    # PostgreSQL refuses to run as root.
    owner: dict[str, Any] = {"user": "postgres", "cwd": "/"} if _IS_ROOT else {}
    if _IS_ROOT:
        site.folder.chmod(0o755)
        shutil.chown(data, "postgres")
    initdb = [str(binaries / "initdb"), "-D", str(data), "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
    subprocess.run([*initdb, "--no-locale"], check=True, capture_output=True, **owner)
    site.start(
        "postgres",
        binaries / "postgres",
        "-D",
        data,
        "-h",
        "127.0.0.1",
        "-p",
        postgres_port,
        "-k",
        "",
        **owner,
    )
    site.start(
        "redis", "redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", "", cwd=site.folder
    )
    ready = [
        str(binaries / "pg_isready"),
        "-q",
        "-U",
        "postgres",
        "-h",
        "127.0.0.1",
        "-p",
        str(postgres_port),
    ]
    for _ in range(300):
        if subprocess.run(ready, check=False).returncode == 0:
            break
        time.sleep(0.1)
    os.environ["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{postgres_port}/postgres"
    os.environ["REDIS_URL"] = f"redis://127.0.0.1:{redis_port}/0"
