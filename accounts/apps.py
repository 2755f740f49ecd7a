from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        pre_save.connect(_forget_what_was_typed, sender="axes.AccessAttempt")


def _forget_what_was_typed(instance: Any, **_signal: Any) -> None:
    """django-axes stores the form of a failed attempt, and masks only the fields that it knows by name."""
    instance.get_data = instance.post_data = ""
