"""Whose key signed a record, going only by keys that the checker knows from elsewhere."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from django.utils.translation import gettext as _

from games.replay.files import BadFile
from games.replay.models import SigningKey
from games.replay.signatures import ALGORITHM, PUBLIC_KEY

# The status of each public key.
Keys: TypeAlias = Mapping[str, str]

_FINGERPRINT_DIGITS = 32


@dataclass(frozen=True)
class Signer:
    kind: Literal["this_site", "earlier_key", "named_key", "unknown_key", "revoked_key", "unsigned"]
    fingerprint: str = ""

    @property
    def is_trusted(self) -> bool:
        return self.kind in ("this_site", "earlier_key", "named_key")


def signer_of(key: str | None, own: Keys, named: Collection[str] | None = None) -> Signer:
    """Whoever names fingerprints trusts those alone, and any other record raises BadFile."""
    signer = _known_as(key, own)
    if named is None:
        return signer
    if key is None:
        raise BadFile(
            _("The record is not signed, so it cannot be shown to come from the key that you gave.")
        )
    values = {"fingerprint": signer.fingerprint}
    if signer.kind == "revoked_key":
        raise BadFile(_("The record is signed by the key %(fingerprint)s, which has been revoked.") % values)
    if signer.fingerprint not in named:
        raise BadFile(
            _("The record is signed by the key %(fingerprint)s, not by one that you trust.") % values
        )
    return signer if signer.is_trusted else Signer("named_key", signer.fingerprint)


def _known_as(key: str | None, own: Keys) -> Signer:
    if key is None:
        return Signer("unsigned")
    match own.get(key):
        case SigningKey.Status.CURRENT:
            return Signer("this_site", fingerprint_of(key))
        case SigningKey.Status.EARLIER:
            return Signer("earlier_key", fingerprint_of(key))
        case SigningKey.Status.REVOKED:
            return Signer("revoked_key", fingerprint_of(key))
    return Signer("unknown_key", fingerprint_of(key))


def fingerprint_of(key: str) -> str:
    return _grouped(hashlib.sha256(bytes.fromhex(key)).hexdigest()[:_FINGERPRINT_DIGITS])


def clean_fingerprint(typed: str) -> str:
    """Takes a fingerprint or a whole public key. Raises ValueError, with a message for the user."""
    digits = re.sub(r"[\s:-]", "", typed).lower()
    if PUBLIC_KEY.fullmatch(digits):
        return fingerprint_of(digits)
    if not re.fullmatch(f"[0-9a-f]{{{_FINGERPRINT_DIGITS}}}", digits):
        raise ValueError(_("A fingerprint is 32 digits and letters from a to f, and a public key is 64."))
    return _grouped(digits)


def _grouped(digits: str) -> str:
    return "-".join(re.findall("....", digits))


def key_list(keys: Keys) -> dict[str, Any]:
    """The keys as a site publishes them."""
    rows = [
        {"algorithm": ALGORITHM, "key": key, "fingerprint": fingerprint_of(key), "status": status}
        for key, status in keys.items()
    ]
    return {"results": rows, "next": None}


def read_key_list(content: bytes) -> Keys:
    """Raises BadFile. Fingerprints are worked out from the keys, never taken from the file."""
    complaint = BadFile(_("This is not a site's list of signing keys."))
    try:
        keys = {row["key"]: SigningKey.Status(row["status"]).value for row in json.loads(content)["results"]}
        if not all(map(PUBLIC_KEY.fullmatch, keys)):
            raise complaint
    except (ValueError, LookupError, TypeError, RecursionError):
        raise complaint from None
    return keys
