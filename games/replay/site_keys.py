"""The site's signing keys.

The private key is derived from the secret key and a salt in the database. So every process has the same one,
a backup keeps it, and neither a copy of the database nor a guess at the secret key is enough to sign.
"""

import json
import logging
import secrets
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.datadir import atomic_write
from core.errors import Refused
from games.replay.files import BadFile
from games.replay.models import SigningKey
from games.replay.signatures import public_half
from games.replay.trust import Keys, fingerprint_of, key_list, read_key_list

logger = logging.getLogger(__name__)

Status = SigningKey.Status


def site_keys() -> Keys:
    """Newest first."""
    return dict(SigningKey.objects.order_by("-pk").values_list("public_key", "status"))


def published_keys() -> Keys:
    current_key()
    return site_keys()


def current_key() -> SigningKey:
    """Made on first use. Of several processes that try together, the first one's stays."""
    return SigningKey.objects.get_or_create(status=Status.CURRENT, defaults=_new_key())[0]


def private_key() -> Ed25519PrivateKey:
    """Refuses, and makes no other, if the secret key is no longer the one that the key was made with."""
    current = current_key()
    copy_to_folder()
    private = _derived(current.salt)
    if public_half(private) != current.public_key:
        message = _(
            "Records cannot be signed, because the site's secret key has changed. Whoever runs the site must "
            "put the old one back, or make a new signing key with: guandan signing_key --new"
        )
        raise Refused("signing_key_lost", message)
    return private


def made_with(secret_key: str) -> bool:
    """Whether the site has a current key, and it was derived from this secret key."""
    current = SigningKey.objects.filter(status=Status.CURRENT).first()
    return current is not None and public_half(_derived(current.salt, secret_key)) == current.public_key


@transaction.atomic
def replace_key() -> None:
    SigningKey.objects.filter(status=Status.CURRENT).update(status=Status.EARLIER, salt="")
    current_key()


@transaction.atomic
def revoke_key(fingerprint: str) -> None:
    """For a key that others may hold. The current one is replaced first."""
    key = next((key for key in site_keys() if fingerprint_of(key) == fingerprint), None)
    if key is None:
        raise Refused("unknown_key", f"This site has no key {fingerprint}.")
    SigningKey.objects.filter(public_key=key).update(status=Status.REVOKED, salt="")
    current_key()


@transaction.atomic
def recognise_keys(keys: Keys) -> None:
    """Takes them as the site's own earlier keys. What either list has revoked stays revoked."""
    for key, status in keys.items():
        SigningKey.objects.get_or_create(public_key=key, defaults={"status": Status.EARLIER})
        if status == Status.REVOKED:
            revoke_key(fingerprint_of(key))


def folder_copy() -> Path:
    """The public keys, for `verify_record`, which opens no database."""
    return Path(settings.DATA_DIR) / "signing_keys.json"


def keys_in_folder() -> Keys:
    """Raises BadFile or OSError if the copy is there and cannot be read."""
    try:
        return read_key_list(folder_copy().read_bytes())
    except FileNotFoundError:
        return {}


def copy_to_folder() -> None:
    """A failure is only logged: a full disk must not keep anyone from their record."""
    try:
        _write_copy(folder_copy())
    except OSError as error:
        logger.warning("Cannot update %s: %s", folder_copy(), error.strerror)


def _write_copy(path: Path) -> None:
    # Read before the database, so that a key which another process makes meanwhile does not seem lost.
    try:
        copied = keys_in_folder()
    except BadFile:
        copied = {}
    keys = site_keys()
    if copied == keys:
        return
    if any(key not in keys or status == Status.REVOKED != keys[key] for key, status in copied.items()):
        kept = path.replace(path.with_stem(f"{path.stem}-before-{timezone.localtime():%Y%m%d-%H%M%S}"))
        logger.warning(
            "The data folder knew of signing keys or revocations that this database lacks. "
            "If they were this site's, run: guandan signing_key --recognise %s",
            kept,
        )
    with atomic_write(path) as partial:
        partial.write_text(json.dumps(key_list(keys), indent=1), encoding="utf-8")


def _new_key() -> dict[str, str]:
    salt = secrets.token_hex(32)
    return {"salt": salt, "public_key": public_half(_derived(salt))}


def _derived(salt: str, secret_key: str | None = None) -> Ed25519PrivateKey:
    seed = salted_hmac("guandan.signing-key", salt, secret_key, algorithm="sha256").digest()
    return Ed25519PrivateKey.from_private_bytes(seed)
