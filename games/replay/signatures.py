"""A record's Ed25519 signature. docs/records.md says what is signed."""

import json
import re
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.utils.translation import gettext as _

from games.replay.files import BadFile

ALGORITHM = "Ed25519"
PUBLIC_KEY = re.compile(r"[0-9a-f]{64}")
# It names no site: whose key it is must come from outside the record.
_FIELDS = {"algorithm": re.compile(ALGORITHM), "key": PUBLIC_KEY, "value": re.compile(r"[0-9a-f]{128}")}


def public_half(private: Ed25519PrivateKey) -> str:
    return private.public_key().public_bytes_raw().hex()


def signature_of(record: dict[str, Any], private: Ed25519PrivateKey) -> dict[str, str]:
    return {
        "algorithm": ALGORITHM,
        "key": public_half(private),
        "value": private.sign(_message(record)).hex(),
    }


def key_that_signed(record: dict[str, Any]) -> str | None:
    """None for an unsigned record. Raises BadFile if there is a signature and it does not match."""
    if "signature" not in record:
        return None
    signature = record["signature"]
    if not _is_well_formed(signature):
        raise BadFile(_("The signature is damaged, or comes from a newer release."))
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["key"]))
        key.verify(bytes.fromhex(signature["value"]), _message(record))
    except InvalidSignature:
        raise BadFile(_mismatch(record)) from None
    return str(signature["key"])


def _message(record: dict[str, Any]) -> bytes:
    """Values and not the file's bytes, so that it may be saved again. The rest follows from the events."""
    signed = {
        "format": record["format"],
        "version": record["version"],
        "names": record.get("names", {}),
        "events": [event["hash"] for event in record["events"]],
    }
    return json.dumps(signed, sort_keys=True, separators=(",", ":")).encode()


def _is_well_formed(signature: Any) -> bool:
    return (
        isinstance(signature, dict)
        and signature.keys() == _FIELDS.keys()
        and all(isinstance(text, str) and _FIELDS[name].fullmatch(text) for name, text in signature.items())
    )


def _mismatch(record: dict[str, Any]) -> str:
    if any("\N{REPLACEMENT CHARACTER}" in name for name in record.get("names", {}).values()):
        return _(
            "The signature does not match, and the names are unreadable. "
            "Save the file as UTF-8, or download it again."
        )
    return _("The signature does not match: the names or the events were changed after it was signed.")
