"""The threads on which sockets use the database."""

import asyncio
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

_P = ParamSpec("_P")
_R = TypeVar("_R")


async def in_database_thread(function: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    call = functools.partial(function, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_executor(), _with_connection, call)


@functools.cache
def _executor() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(settings.SOCKET_DATABASE_THREADS, thread_name_prefix="database")


def _with_connection(call: Callable[[], _R]) -> _R:
    try:
        return call()
    except Error:
        connection.close()
        raise
    finally:
        if connection.vendor == "postgresql":
            connection.close()  # Back to the pool.
