"""A PostgreSQL and a Redis of a test's own, on loopback, which it may restart and freeze."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.browser import wait_until
from tests.support.needs import unavailable


class _Service:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.process = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="guandan-service-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def frozen(self):
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        children = parent.children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        try:
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()


class PostgreSQL(_Service):
    def __init__(self):
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        if not found:
            unavailable("PostgreSQL's programs are not installed")
        self.programs = found[-1].parent
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.getuid() == 0 else None

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        assert self._run("initdb", "-D.", "-Upostgres", "-Atrust", "-EUTF8", "--no-sync").wait() == 0

    def start(self):
        options = ["--listen_addresses=127.0.0.1", "--fsync=off", "--synchronous_commit=off"]
        self.process = self._run("postgres", "-D.", f"-p{self.port}", "-k", "", *options)
        wait_until(lambda: self._run("pg_isready", "-h127.0.0.1", f"-p{self.port}").wait() == 0, 60)

    def _run(self, program, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(
            [self.programs / program, *arguments], cwd=self.folder, user=self.user, **quiet
        )


class Redis(_Service):
    def __init__(self, *, self_signed=False):
        super().__init__()
        if not shutil.which("redis-server"):
            unavailable("redis-server is not installed")
        self.self_signed = self_signed
        self.url = f"{'rediss' if self_signed else 'redis'}://127.0.0.1:{self.port}/0"

    def prepare(self):
        if self.self_signed:
            command = (
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
                "-out cert.pem -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
            )
            subprocess.run(command.split(), cwd=self.folder, capture_output=True, check=True)

    def start(self):
        tls = "--port 0 --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no --tls-port"
        port = f"{tls if self.self_signed else '--port'} {self.port}"
        command = ["redis-server", "--bind", "127.0.0.1", "--save", "", *port.split()]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._is_listening, 60)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
