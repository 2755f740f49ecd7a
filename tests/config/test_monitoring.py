import socket

import pytest
from celery import Celery
from django.db import OperationalError, connection

from config import monitoring
from core import faults
from games.services import clocks


@pytest.fixture
def state(client, db, settings, fake_clock):
    """The status of /readyz, its answer, and the lines of /metrics."""
    settings.METRICS_TOKEN = "sesame"
    clocks.sweep()

    def state():
        ready, metrics = client.get("/readyz"), client.get("/metrics", HTTP_AUTHORIZATION="Bearer sesame")
        return ready.status_code, ready.json(), metrics.text.splitlines()

    return state


def test_a_sweep_that_has_stopped(state, fake_clock):
    assert state()[0] == 200
    fake_clock.advance(60)
    status, ready, metrics = state()
    assert (status, ready["database"], ready["broker"], ready["sweep_age"] >= 60) == (503, True, True, True)
    assert {"guandan_database_up 1.0", "guandan_broker_up 1.0"} <= set(metrics)


def test_a_database_that_is_down(state):
    def gone(*query):
        raise OperationalError("the connection is closed")

    with connection.execute_wrapper(gone):
        status, ready, metrics = state()
    assert (status, ready) == (503, {"database": False, "broker": True, "sweep_age": None})
    assert "guandan_database_up 0.0" in metrics
    assert any(line.startswith("guandan_sockets ") for line in metrics)


def test_a_broker_that_is_down(state, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        broker = f"redis://127.0.0.1:{closed.getsockname()[1]}/0"
        monkeypatch.setattr(monitoring, "celery_app", Celery(broker=broker, set_as_current=False))
        status, ready, metrics = state()
    assert (status, ready["database"], ready["broker"]) == (503, True, False)
    assert "guandan_broker_up 0.0" in metrics


def test_a_full_disk_under_sqlite(state, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has a disk of its own")
    assert state()[0] == 200
    monkeypatch.setattr(faults, "_LEAST_FREE_BYTES", 2**62)
    status, ready, _metrics = state()
    assert (status, ready["disk_full"]) == (503, True)
