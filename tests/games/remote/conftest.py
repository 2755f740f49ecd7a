import threading

import pytest
from django.db import connection

from games.models import Match
from games.services import clocks
from tests.support.research_bot import ResearchBot


@pytest.fixture
def dial():
    clients = []

    def dial(address, **options):
        clients.append(ResearchBot(address, **options))
        return clients[-1]

    yield dial
    for client in clients:
        client.close()


@pytest.fixture
def connect_bot(server, dial):
    return lambda bot, **options: dial(f"{server.replace('http', 'ws')}/ws/bots/{bot.secret}/", **options)


@pytest.fixture
def brisk(server):
    """Built-in bots move without waiting for the server's sweep."""
    stopped = threading.Event()

    def sweep():
        while not stopped.wait(0.03):
            for match_id in Match.objects.filter(status="playing").values_list("pk", flat=True):
                clocks.advance(match_id)
        connection.close()

    thread = threading.Thread(target=sweep)
    thread.start()
    yield
    stopped.set()
    thread.join()
