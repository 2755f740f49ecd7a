"""Reading an uploaded file, within a size limit."""

from typing import IO

from django.utils.translation import get_language
from django.utils.translation import gettext as _

_MEGABYTE = 1024 * 1024
# A match of a hundred hands takes under half of this.
MAX_BYTES = 10 * _MEGABYTE


class BadFile(Exception):
    """`message` is in the user's language. `detail` is the checker's own wording, if it says more."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message, detail)
        self.message, self.detail = message, detail

    def __str__(self) -> str:
        return f"{self.message} ({self.detail})" if self.detail else self.message

    @property
    def translated_detail(self) -> str:
        """Empty where there are only English words for it, such as a library's, and the user reads none."""
        translated = _(self.detail)
        return translated if translated != self.detail or get_language() == "en" else ""


def read_whole(file: IO[bytes]) -> bytes:
    content = file.read(MAX_BYTES + 1)
    check_size(len(content))
    if not content.strip():
        raise BadFile(_("The file is empty."))
    return content


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(
            _("The file is larger than the limit of %(size)s MB.") % {"size": MAX_BYTES // _MEGABYTE}
        )
