"""Signed addresses. They need no database, so they can be checked before a request's body is read."""

from dataclasses import dataclass

from django.core import signing

RESTORE_PATH = "owner/restore/"


@dataclass(frozen=True)
class Token:
    purpose: str
    seconds: int

    def make(self) -> str:
        return self._signer().sign("go")

    def is_valid(self, token: str) -> bool:
        try:
            self._signer().unsign(token, max_age=self.seconds)
        except signing.BadSignature:
            return False
        return True

    def _signer(self) -> signing.TimestampSigner:
        return signing.TimestampSigner(salt=f"owner.{self.purpose}", sep=".")


# Only who can read the data folder's key can make one, and `start` does.
AT_THE_COMPUTER = Token("at the computer", 10 * 60)
# Shown only on the first-run page.
RESTORE = Token("restore", 24 * 60 * 60)


def is_restore_upload(path: str) -> bool:
    """A backup is the one upload that may be of any size."""
    return path.startswith(f"/{RESTORE_PATH}") and RESTORE.is_valid(path.split("/")[3])
