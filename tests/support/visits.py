"""Requests that leave no trace, and say what they would have changed."""

import io
import re
import zipfile
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.support.browser import session_cookie

_WRITE = re.compile(r'(?:^|AS \(|\) )(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# Written to whatever the answer is.
_BOOKKEEPING = {"django_session", "api_token"}


def routes(patterns=None, namespace="", arguments=()):
    """Every route of the site, as (name, the names of its arguments)."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner, names)
        else:
            yield f"{namespace}{each.name}", names


@dataclass(frozen=True)
class Reply:
    status: int
    is_let_in: bool
    text: str
    changed: set[str]


class Visitors:
    def __init__(self, world):
        self._client = Client(raise_request_exception=False)
        self._sessions = {role: session_cookie(user) for role, user in world.users.items() if user}
        self._api_tokens = world.api_tokens
        self._doors = tuple(
            f"{reverse(name)}?" for name in ("accounts:login", "accounts:guest", "admin:login")
        )

    def ask(self, role, method, path, data=""):
        self._client.cookies.clear()
        if role in self._sessions:
            self._client.cookies[settings.SESSION_COOKIE_NAME] = self._sessions[role]
        is_api, headers = path.startswith("/api/"), {}
        if is_api and role in self._api_tokens:
            headers["Authorization"] = f"Bearer {self._api_tokens[role]}"
        kind = "application/json" if is_api else "application/x-www-form-urlencoded"
        writes = _Writes()
        with transaction.atomic():
            with connection.execute_wrapper(writes):
                response = self._client.generic(method, path, data, kind, headers=headers)
                text = f"{response.headers} {_readable(response.getvalue())}"
            transaction.set_rollback(True)
        is_refused = response.status_code in (401, 403, 404) or response.get("Location", "").startswith(
            self._doors
        )
        return Reply(response.status_code, not is_refused, text, set(writes.tables) - _BOOKKEEPING)


class _Writes:
    """The tables written to, less the writes that were rolled back."""

    def __init__(self):
        self.tables, self._savepoints = [], {}

    def __call__(self, execute, sql, params, many, context):
        if written := _WRITE.findall(sql):
            self.tables += written
        elif sql.startswith("SAVEPOINT"):
            self._savepoints[sql.split()[-1]] = len(self.tables)
        elif sql.startswith("ROLLBACK TO"):
            del self.tables[self._savepoints[sql.split()[-1]] :]
        return execute(sql, params, many, context)


def _readable(content):
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return content.decode(errors="replace")
