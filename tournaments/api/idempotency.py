"""Carrying out a write once, however often it is sent with the same `Idempotency-Key`."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import nullcontext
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
from tournaments.api.models import KeyedRequest, Token

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]{1,255}$"

_KEPT_FOR = timedelta(hours=24)
_ABANDONED_AFTER = timedelta(minutes=5)


def run_once(request: Request, token: Token, write: Callable[[], Response], *, slow: bool) -> Response:
    """The key is stored in the write's own transaction, so a duplicate waits and gets the same reply.

    A `slow` write must not hold a transaction, so its key is claimed first and a duplicate is told to retry.
    A write that is refused leaves its key free.
    """
    key = request.headers.get(HEADER)
    if key is None:
        with nullcontext() if slow else transaction.atomic():
            return write()
    if not re.fullmatch(KEY_PATTERN, key):
        raise ValidationError({HEADER: _("Use 1 to 255 ASCII characters, without spaces.")})
    fingerprint = _fingerprint(request)
    _delete_expired_keys()
    with nullcontext() if slow else transaction.atomic():
        record, is_new = token.requests.get_or_create(key=key, defaults={"fingerprint": fingerprint})
        if not is_new:
            return _stored_response(record, fingerprint)
        try:
            response = write()
        except Exception:
            if slow:
                record.delete()
            raise
        reply = JSONRenderer().render(response.data).decode()
        token.requests.filter(pk=record.pk).update(status=response.status_code, reply=reply)
        return response


def _fingerprint(request: Request) -> str:
    asked = json.dumps([request.method, request.path, request.data], sort_keys=True)
    return hashlib.sha256(asked.encode()).hexdigest()


def _delete_expired_keys() -> None:
    now = timezone.now()
    old = KeyedRequest.objects.filter(
        Q(at__lt=now - _KEPT_FOR) | Q(at__lt=now - _ABANDONED_AFTER, status=None)
    )
    old.delete()


def _stored_response(record: KeyedRequest, fingerprint: str) -> Response:
    if record.fingerprint != fingerprint:
        raise Refused("key_reused", _("This Idempotency-Key was used for another request."))
    if record.status is None:
        raise Refused("in_progress", _("This request is still being carried out. Send it again in a moment."))
    if record.is_reply_dropped:
        raise Refused("already_done", _("This request was carried out, but its reply is no longer kept."))
    data = json.loads(record.reply) if record.reply else None
    return Response(data, record.status, headers={"Idempotent-Replayed": "true"})
