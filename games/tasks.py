from celery import shared_task

from games.services import clocks


@shared_task(name="games.sweep")
def sweep() -> None:
    clocks.sweep()
