"""Real Celery workers and beat, in threads of the server's own process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat

from config.celery import app

_QUEUES = ("clock", "jobs", "backups")


@contextmanager
def celery_in_threads() -> Iterator[None]:
    app.loader.import_default_modules()
    for queue in _QUEUES:
        threading.Thread(target=_worker(queue).start, name=f"celery-{queue}", daemon=True).start()
    scheduler = beat.Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=scheduler.start, name="celery-beat", daemon=True).start()
    try:
        yield
    finally:
        # The workers end with the process: every task is a transaction that is safe to cut short.
        scheduler.stop()


def _worker(queue: str) -> Any:
    # A Celery app remembers one selection of queues, so each worker needs an app of its own.
    worker_app = type(app)(f"guandan-{queue}", set_as_current=False)
    worker_app.config_from_object("django.conf:settings", namespace="CELERY")
    return worker_app.WorkController(
        hostname=f"{queue}@guandan",
        queues=[queue],
        pool="solo",
        concurrency=1,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
