from unicodedata import east_asian_width


def truncated(text: str, ems: float) -> str:
    """SVG cannot shorten a line by itself. A Chinese character takes one em, and others about half."""
    width = 0.0
    for index, character in enumerate(text):
        width += 1 if east_asian_width(character) in "WF" else 0.55
        if width > ems:
            return text[: index - 1] + "…"
    return text
