"""The numbers in front of a list's lines."""

import re

_COUNT = r"(?:\d{1,4}|[一二三四五六七八九十]{1,3})"
NUMBERING = re.compile(
    rf"\s*(?:[(（\[【]{_COUNT}[)）\]】]|(?:第|no\.?\s*|#){_COUNT}(?:[组組队隊对對号號桌]|(?![\d\w]))"
    rf"|{_COUNT}\s*[.．、。)）:：,，](?!\d{{1,2}}(?!\d))"
    rf"|\d{{1,4}}[号號组組](?![种種])|(?:\d\ufe0f?\u20e3)+|🔟"
    r"|[①-⒛㉑-㉟㊱-㊿❶-➓㈠-㈩]|[-*•·●▪]\s"
    r"|(?!00)\d{1,3}(?:\s*[-–—]+|\s*$| +|(?=[^\W\da-z_年月日点點人元])))[\s.．、:：,，]*",
    re.I,
)


def is_numbered(line: str) -> bool:
    return bool(NUMBERING.match(line)) and not re.match(r"\s*\d+\s*[\t,;|]", line)


def split_chain(line: str) -> list[str]:
    """Some apps copy a whole numbered chain as one line."""
    pieces = re.split(r"(?<=[^\d\s.．:：#])[\s;；,，]+(?=\d{1,3}[.．、]\s*[^\d\s])", line)
    return pieces if len(pieces) > 1 and is_numbered(pieces[-2]) else [line]
