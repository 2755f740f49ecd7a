"""Sending to a group of sockets from synchronous code."""

import functools
from typing import Any

from django.db import transaction

from core.realtime.layer import site_layer


def push(group: str, message: dict[str, Any]) -> None:
    """Never blocks or raises. A push may be lost, and clients then fetch what they missed."""
    site_layer().send_from_any_thread(group, message)


def push_on_commit(group: str, message: dict[str, Any]) -> None:
    transaction.on_commit(functools.partial(push, group, message))
