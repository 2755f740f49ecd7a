from celery import shared_task

from core.database import time_limit
from games.services import clocks

# How long a worker that freezes can keep hold of a table.
_TIME_LIMIT_SECONDS = 3


@shared_task(name="games.sweep")
def sweep() -> None:
    with time_limit(_TIME_LIMIT_SECONDS):
        clocks.sweep()
