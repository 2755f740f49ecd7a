"""Reads environment variables. An empty one counts as unset, and an error names the variable.

django-environ parses the values but does not look them up: it takes one that starts with `$`, as a secret key
may, for the name of another variable, and silently returns the default.
"""

import os
import secrets
import zoneinfo
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def string(name: str, default: str = "") -> str:
    # In Windows' `set NAME=value && guandan`, the space before && is part of the value.
    return os.environ.get(name, "").strip() or default


def boolean(name: str) -> bool:
    return bool(environ.Env.parse_value(string(name), bool))


def string_list(name: str) -> list[str]:
    return string(name).replace(",", " ").split()


def integer(name: str, default: int, *, least: int = 0) -> int:
    value = string(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number such as {default}, unlike {value}.")
    return int(value)


def time_zone(name: str, default: str) -> str:
    value = string(name, default)
    try:
        zoneinfo.ZoneInfo(value)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(f"{name} must be a time zone such as {default}, unlike {value}.") from None
    return value


def site_url(name: str) -> str:
    value = _url(name, "https://guandan.example", "http", "https").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or value != f"{parts.scheme}://{parts.netloc}"):
        raise ImproperlyConfigured(f"{name} must be a host with nothing after it, unlike {value}.")
    return value


def redis_url(name: str) -> str:
    return _url(name, "redis://HOST:6379/0", "redis", "rediss")


def postgresql(name: str, timeout: int) -> dict[str, Any] | None:
    """An entry for DATABASES, or None if the variable is unset."""
    example = "postgres://USER:PASSWORD@HOST/DATABASE"
    if not (url := _url(name, example, "postgres", "postgresql")):
        return None
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if not database["NAME"]:
        raise ImproperlyConfigured(f"{name} names no database. It must look like {example}.")
    database["ENGINE"] = "core.postgresql"
    # Keepalives notice a machine that has restarted without closing its connections.
    network = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2, "keepalives_count": 5}
    # Only `core.sql` is prepared: the ORM's cursors bind their values themselves.
    database["OPTIONS"] = network | {"prepare_threshold": 2} | database.get("OPTIONS", {})
    database["OPTIONS"] |= {
        # Lets `restore` tell its own connections from those of a server that is still running.
        "application_name": f"guandan {secrets.token_hex(4)}",
        # The pool backs off exponentially. A short timeout lets the next request reconnect at once.
        "pool": {"min_size": 2, "max_size": 20, "timeout": timeout, "reconnect_timeout": 5},
    }
    return database


def _url(name: str, example: str, *schemes: str) -> str:
    """The value is never quoted in an error, since it may hold a password."""
    value = string(name)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must look like {example}, or be left unset.")
    try:
        _port = urlsplit(value).port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a port that is not a number, or a password with a /, ? or # that is not %-encoded."
        ) from None
    return value
