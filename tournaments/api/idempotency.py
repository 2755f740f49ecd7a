"""Carrying out a write once, however often it is sent with the same `Idempotency-Key`."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.errors import Refused
from core.late_transaction import begin_writing, late_transaction
from tournaments.api.models import KeyedRequest, Token

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]{1,255}$"

_KEPT_FOR = timedelta(hours=24)

# In memory, so that nothing is left of them when the process is killed.
_running: dict[tuple[int, str], object] = {}


def run_once(request: Request, token: Token, write: Callable[[], Response], *, slow: bool) -> Response:
    """The key and the reply are stored in the write's own transaction: all three are kept, or none.

    A duplicate waits and gets the same reply, and a write that is refused or cut short leaves its key free.
    A `slow` write's transaction begins only when it has finished computing.
    """
    key = request.headers.get(HEADER)
    if key is None:
        with nullcontext() if slow else transaction.atomic():
            return write()
    if not re.fullmatch(KEY_PATTERN, key):
        raise ValidationError({HEADER: _("Use 1 to 255 ASCII characters, without spaces.")})
    fingerprint, stored = _fingerprint(request), token.requests.filter(key=key)
    _delete_expired_keys()
    if record := stored.first():
        return _stored_response(record, fingerprint)

    def store_key() -> None:
        token.requests.create(key=key, fingerprint=fingerprint)

    try:
        with _not_already_running(token, key) if slow else nullcontext(), late_transaction(store_key):
            if not slow:
                begin_writing()
            response = write()
            begin_writing()
            stored.update(status=response.status_code, reply=JSONRenderer().render(response.data).decode())
            return response
    except Exception:
        # A duplicate that finished first has taken the key, or has done what this one was refused.
        if record := stored.first():
            return _stored_response(record, fingerprint)
        raise


@contextmanager
def _not_already_running(token: Token, key: str) -> Iterator[None]:
    """Spares this process a second copy of a long draw."""
    mine = object()
    if _running.setdefault((token.pk, key), mine) is not mine:
        raise Refused("in_progress", _("This request is still being carried out. Send it again in a moment."))
    try:
        yield
    finally:
        del _running[token.pk, key]


def _fingerprint(request: Request) -> str:
    asked = json.dumps([request.method, request.path, request.data], sort_keys=True)
    return hashlib.sha256(asked.encode()).hexdigest()


def _delete_expired_keys() -> None:
    # A stored key with no status is one that an earlier release left when it was killed.
    KeyedRequest.objects.filter(Q(at__lt=timezone.now() - _KEPT_FOR) | Q(status=None)).delete()


def _stored_response(record: KeyedRequest, fingerprint: str) -> Response:
    if record.fingerprint != fingerprint:
        raise Refused("key_reused", _("This Idempotency-Key was used for another request."))
    if record.is_reply_dropped:
        raise Refused("already_done", _("This request was carried out, but its reply is no longer kept."))
    data = json.loads(record.reply) if record.reply else None
    return Response(data, record.status, headers={"Idempotent-Replayed": "true"})
