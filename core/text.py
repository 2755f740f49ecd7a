"""The rules for typed text, by whichever path it comes in."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.errors import Refused

_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
# Letters and symbols by category, which fonts draw as nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def without_escapes(text: str) -> str:
    """Drops a terminal's colour codes whole. Without its first character, one would leave `[32m` behind."""
    return _ESCAPE_SEQUENCE.sub("", text)


def clean_name(text: str) -> str:
    """One line of visible text: invisible characters could blank a name, or reverse the text round it."""
    line = " ".join(without_escapes(text).split())
    visible = (c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs") and c not in _BLANKS)
    return " ".join("".join(visible).split())


def checked_text(text: str, longest: int) -> str:
    text = text.replace("\0", "").strip()
    if len(text) > longest:
        message = _("“%(start)s…” is too long: at most %(longest)s characters fit.")
        raise Refused("too_long", message % {"start": text[:12], "longest": longest})
    return text
