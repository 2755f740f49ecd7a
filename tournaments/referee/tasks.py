from celery import shared_task

from tournaments.referee.services.calls import restart_overdue_clocks


@shared_task(name="referee.restart_clocks")
def restart_clocks() -> None:
    restart_overdue_clocks()
