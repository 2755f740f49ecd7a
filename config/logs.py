import asyncio
import logging
import re

_CARD = r"\b(?:[SHCD][2-9TJQKA]|SB|HR)\b"
_SECRET = r"\b[0-9a-f]{32,}\b"
_HIDDEN = re.compile(f"{_CARD}|{_SECRET}")


class RedactingFormatter(logging.Formatter):
    """Removes cards, secrets and URLs, because an exception can quote anything and logs get shared."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if path := getattr(request, "path", None):
            match = getattr(request, "resolver_match", None)
            text = text.replace(path, f"/{match.route}" if match else "(an address)") if path != "/" else text
        return _HIDDEN.sub("…", text)


def is_not_shutdown_noise(record: logging.LogRecord) -> bool:
    """Uvicorn reports each request that Ctrl-C cuts short as a crash, and a volunteer would believe it."""
    was_cancelled = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not (was_cancelled or "graceful shutdown exceeded" in str(record.msg))
