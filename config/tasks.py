from celery import shared_task

from config.backups.automatic import back_up_if_due


@shared_task(name="config.back_up")
def back_up() -> None:
    back_up_if_due()
