import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from websockets.exceptions import InvalidStatus

from tests.support.browser import wait_until
from tests.support.research_bot import all_play_until


@pytest.fixture
def start():
    """The command runs in a thread of a test that may not touch the database."""
    pool = ThreadPoolExecutor()

    def start(*arguments):
        out, err = StringIO(), StringIO()
        running = pool.submit(call_command, "bot_match", *arguments, stdout=out, stderr=err)
        count = 2 * arguments.count("remote")
        wait_until(lambda: err.getvalue().count("ws://") == count)

        def finish():
            running.result(60)
            return json.loads(out.getvalue()), err.getvalue()

        return re.findall(r"ws://127\.0\.0\.1:\S+", err.getvalue()), finish

    yield start
    pool.shutdown(wait=False)


@pytest.mark.slow
@pytest.mark.parametrize("names", [("remote", "basic"), ("random", "remote"), ("remote", "remote")])
def test_outside_bots_play_each_board_from_both_sides(start, dial, names):
    addresses, finish = start(*names, "--boards", "1")
    with pytest.raises(InvalidStatus):
        dial(addresses[0] + "0")
    clients = [dial(address) for address in addresses]
    result = all_play_until(clients, "gameResult")[0]
    totals, said = finish()
    seats = [frame["myPos"] for frame in clients[0].told("beginning")]
    winners = [frame["order"][0] for frame in clients[0].told("episodeOver")]
    won = sum(seat % 2 == winner % 2 for seat, winner in zip(seats, winners, strict=True))
    assert sorted(seats) == [0, 1]
    assert totals["hands"] == 2
    assert totals["firsts"][names.index("remote")] == won == result["victoryNum"][seats[-1]]
    assert "no usable answer" not in said


@pytest.mark.slow
def test_a_bot_may_reconnect_and_its_faults_are_counted(start, dial):
    (one, other), finish = start("remote", "basic", "--boards", "1", "--seconds", "1")
    example = subprocess.Popen(
        [sys.executable, settings.BASE_DIR / "examples/outside_bot.py", other], stdout=subprocess.PIPE
    )
    try:
        client = dial(one)
        client.until("act")
        client.socket.send("nonsense")
        client.until("act")
        client.close()
        client = dial(one)
        client.until("act")
        client.close()
        totals, said = finish()
        assert example.communicate(timeout=30)[0].count(b"finishing order") == totals["hands"] == 2
    finally:
        example.kill()
    assert re.search(r"a1 gave no usable answer in time for \d\d", said)


def test_unusable_options_are_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="Cannot listen"):
        call_command("bot_match", "remote", "basic", boards=1, port=taken.getsockname()[1])
    with pytest.raises(CommandError, match="--seconds"):
        call_command("bot_match", "remote", "basic", boards=1, seconds=0)
