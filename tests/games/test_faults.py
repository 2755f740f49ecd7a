import os
import shutil
import subprocess
import sys

import psutil
import pytest
from django.conf import settings
from django.db import connection

from benchmarks._rig.site import find_postgres
from games import store
from tests.support.needs import unavailable
from tests.support.tables import get_ready, make_match


@pytest.mark.slow
@pytest.mark.database
def test_a_short_run_of_faults_loses_nothing():
    several = connection.vendor == "postgresql"
    if several and find_postgres() is None:
        unavailable("PostgreSQL's initdb and redis-server are not both installed")
    if sys.platform != "linux" or not shutil.which("cc"):
        unavailable("setting a process's time of day needs Linux and a C compiler")
    # One pack, which has every kind.
    options = ["--mode", "several" if several else "one", "--faults", "9"]
    command = [sys.executable, "-m", "benchmarks.faults", *options]
    done = subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 0 faults found" in done.stdout


def test_a_move_that_cannot_be_written_is_not_acknowledged(open_socket, players):
    if connection.vendor != "sqlite" or not hasattr(psutil.Process, "rlimit"):
        pytest.skip("the disk is made full by a limit on the server's own process, on Linux")
    match = make_match(players)
    get_ready(match)
    client = open_socket(match, players[store.load(match.pk).awaited[0]])
    move = {"id": "the-move", "cards": client.until(bool)["you"]["holding"][:1]}
    before = store.load(match.pk)
    (server,) = [child for child in psutil.Process(os.getpid()).children() if "serve" in child.cmdline()]
    unlimited = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited[1]))
    try:
        assert client.ask("play", **move)["code"] == "unavailable"
        assert (store.load(match.pk), client.state["seq"]) == (before, before.seq)
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert client.ask("play", **move) == {"type": "ack", "id": "the-move", "seq": before.seq + 1}
