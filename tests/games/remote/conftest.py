import pytest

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
