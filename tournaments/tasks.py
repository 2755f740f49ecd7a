from celery import shared_task

from tournaments.services.schedule import run_due
from tournaments.services.warming import warm_caches


@shared_task(name="tournaments.tick")
def tick() -> None:
    run_due()


@shared_task(name="tournaments.warm")
def warm() -> None:
    warm_caches()
