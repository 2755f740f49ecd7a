from celery import shared_task

from tournaments.services.schedule import run_due


@shared_task(name="tournaments.tick")
def tick() -> None:
    run_due()
